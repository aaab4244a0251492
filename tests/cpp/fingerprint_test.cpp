#include "rank/fingerprint.hpp"

#include <gtest/gtest.h>

#include <cstdint>
#include <set>
#include <vector>

#include "core/random.hpp"
#include "run.hpp"

namespace infogain {
namespace {

constexpr std::uint32_t rows = 300;

/// Of the grouping with its levels renamed, some left empty, and stored in either form.
std::uint64_t fingerprint(const std::vector<std::uint32_t>& groups, std::uint32_t levels,
                          std::uint32_t spacing, bool sparse) {
  std::vector<std::uint32_t> listed;
  std::vector<std::uint32_t> values;
  for (std::uint32_t row = 0; row < rows; ++row) {
    const std::uint32_t code = (groups[row] + spacing) % levels * spacing;
    if (sparse && code == 0) continue;
    listed.push_back(row);
    values.push_back(code);
  }
  Codes codes{.rows = rows};
  codes.resize(values.size(), levels * spacing);
  std::visit([&](auto& narrow) { narrow.assign(values.begin(), values.end()); }, codes.values);
  if (sparse) codes.sparse = {listed, 0};
  Fingerprinter fingerprinter;
  return runOn(fingerprinter, &Fingerprinter::of, codes, runOn(codes, &Codes::levelCounts));
}

TEST(Fingerprint, DependsOnEveryRowAndOnNoName) {
  for (const bool sparse : {false, true}) {
    for (const std::uint32_t levels : {2, 5, 60}) {
      Random random(levels);
      std::vector<std::uint32_t> groups(rows);
      for (std::uint32_t row = 0; row < rows; ++row) groups[row] = row % levels;
      random.sample(std::span(groups), rows);
      std::set<std::uint64_t> seen;
      for (const std::uint32_t spacing : {1, 3, 301, 40'001})
        seen.insert(fingerprint(groups, levels, spacing, sparse));
      EXPECT_EQ(seen.size(), 1);

      for (std::uint32_t row = 0; row < rows; ++row) {
        std::vector<std::uint32_t> changed = groups;
        changed[row] = (changed[row] + 1) % levels;
        seen.insert(fingerprint(changed, levels, 1, sparse));
      }
      EXPECT_EQ(seen.size(), rows + 1);
    }
  }
}

}  // namespace
}  // namespace infogain
