#include "discretize/distinct_values.hpp"

#include <tsl/robin_map.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "core/random.hpp"
#include "table/column.hpp"

namespace infogain {
namespace {

/// Numbers each value as it is first seen.
class Numbering {
 public:
  Numbering() { small_.fill(missingCode); }

  std::uint32_t codeOf(double value) {
    // Small whole numbers, which most targets are, need no hashing. Adding 2^52 leaves a whole
    // number in the low bits.
    const double shifted = value + 0x1p52;
    const std::uint64_t whole =
        std::bit_cast<std::uint64_t>(shifted) - std::bit_cast<std::uint64_t>(0x1p52);
    if (whole >= small_.size() || shifted - 0x1p52 != value) return codeByHash(value);
    if (small_[whole] == missingCode) small_[whole] = add(value + 0.0);
    return small_[whole];
  }

  std::vector<double> seen;

 private:
  struct Hash {
    std::size_t operator()(std::uint64_t bits) const { return scramble(bits); }
  };

  [[gnu::noinline]] std::uint32_t codeByHash(double value) {
    if (std::isnan(value)) return missingCode;
    const auto [entry, isNew] = others_.try_emplace(std::bit_cast<std::uint64_t>(value), seen.size());
    if (isNew) add(value);
    return entry->second;
  }

  [[gnu::noinline]] std::uint32_t add(double value) {
    seen.push_back(value);
    return static_cast<std::uint32_t>(seen.size() - 1);
  }

  std::array<std::uint32_t, 256> small_{};
  tsl::robin_map<std::uint64_t, std::uint32_t, Hash> others_;
};

}  // namespace

std::optional<DistinctValues> distinctValues(std::span<const double> values, std::size_t most,
                                             bool withZero) {
  Numbering numbering;
  if (withZero) numbering.codeOf(0);
  DistinctValues distinct{.codes = std::vector<std::uint32_t>(values.size())};
  for (std::size_t i = 0; i < values.size(); ++i) {
    distinct.codes[i] = numbering.codeOf(values[i]);
    if (numbering.seen.size() > most) return std::nullopt;
  }

  distinct.values = numbering.seen;
  if (std::ranges::is_sorted(distinct.values)) return distinct;
  std::ranges::sort(distinct.values);
  std::vector<std::uint32_t> places(distinct.values.size());
  for (std::uint32_t place = 0; place < places.size(); ++place)
    places[numbering.codeOf(distinct.values[place])] = place;
  for (std::uint32_t& code : distinct.codes) code = code == missingCode ? code : places[code];
  return distinct;
}

}  // namespace infogain
