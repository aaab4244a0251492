#include "rank/fingerprint.hpp"

#include <numeric>
#include <vector>

#include "core/random.hpp"

namespace infogain {
namespace {

/// A row's key is the step between two of these, so the keys of all rows sum to the last of them.
std::uint64_t milestone(std::uint64_t row) { return scramble(row); }

}  // namespace

std::uint64_t fingerprintOf(const Codes& codes) {
  std::vector<std::uint64_t> keySums(codes.levels);
  std::uint64_t* const sums = keySums.data();
  std::visit(
      [&](const auto& values) {
        if (codes.sparse) {
          for (std::size_t i = 0; i < values.size(); ++i) {
            const std::uint32_t row = codes.sparse->rows[i];
            sums[values[i]] += milestone(row + 1) - milestone(row);
          }
          sums[codes.sparse->rest] +=
              milestone(codes.rows) - std::reduce(keySums.begin(), keySums.end());
          return;
        }
        std::uint64_t row = 0;
        std::uint64_t previous = 0;
        for (const auto code : values) {
          const std::uint64_t next = milestone(++row);
          sums[code] += next - previous;
          previous = next;
        }
      },
      codes.values);
  // An empty level adds nothing, for zero scrambles to zero.
  std::uint64_t fingerprint = 0;
  for (const std::uint64_t sum : keySums) fingerprint += scramble(sum);
  return fingerprint;
}

}  // namespace infogain
