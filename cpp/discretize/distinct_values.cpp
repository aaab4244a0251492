#include "discretize/distinct_values.hpp"

#include <tsl/robin_map.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "core/random.hpp"
#include "core/simd.hpp"
#include "table/column.hpp"

namespace infogain {
namespace {

constexpr std::uint32_t smallBound = 256;

void renumber(std::span<std::uint32_t> codes, std::span<const std::uint32_t> places) {
  for (std::uint32_t& code : codes) code = code == missingCode ? code : places[code];
}

/// Writes each value as its own code. False if one is neither missing nor small and whole.
bool copyIfSmall(std::span<const double> values, std::uint32_t* codes) {
  using simd::Doubles;
  simd::Ints allFit = ~simd::Ints{};
  const auto codesOf = [&](const double* four) {
    const auto first = simd::load<Doubles>(four);
    const auto second = simd::load<Doubles>(four + 2);
    // Adding 2^52 leaves a whole number in the low bits.
    const simd::Ints wholes = simd::lowHalves(first + 0x1p52, second + 0x1p52) &
                              static_cast<std::int32_t>(smallBound - 1);
    const auto back = [](auto pair) { return __builtin_convertvector(pair, Doubles); };
    const simd::Ints fits =
        simd::lowHalves(back(__builtin_shufflevector(wholes, wholes, 0, 1)) == first,
                        back(__builtin_shufflevector(wholes, wholes, 2, 3)) == second);
    const simd::Ints isNaN =
        simd::lowHalves(first != first, second != second);  // NOLINT(misc-redundant-expression)
    allFit &= fits | isNaN;
    return wholes | isNaN;
  };
  simd::mapByFours(values, codes, codesOf);
  return __builtin_reduce_and(allFit) != 0;
}

/// Small whole numbers, which most targets and coded columns are, need no hashing.
bool numberSmall(std::span<const double> values, bool withZero, DistinctValues& distinct) {
  constexpr std::size_t block = 2048;
  std::array<std::uint8_t, smallBound + 1> seen{};
  seen[1] = withZero ? 1 : 0;
  for (std::size_t begin = 0; begin < values.size(); begin += block) {
    const auto some = values.subspan(begin, std::min(block, values.size() - begin));
    std::uint32_t* const codes = &distinct.codes[begin];
    if (!copyIfSmall(some, codes)) return false;
    // Adding one wraps `missingCode` to the first place.
#pragma unroll 8
    for (std::size_t i = 0; i < some.size(); ++i) seen[codes[i] + 1U] = 1;
  }
  std::array<std::uint32_t, smallBound> places;
  for (std::uint32_t value = 0; value < smallBound; ++value) {
    if (seen[value + 1] == 0) continue;
    places[value] = distinct.values.size();
    distinct.values.push_back(value);
  }
  const bool runsFromZero = distinct.values.empty() ||
                            distinct.values.back() < static_cast<double>(distinct.values.size());
  if (!runsFromZero) renumber(distinct.codes, places);
  return true;
}

/// It stops once it has more than `most`.
void numberByHash(std::span<const double> values, std::size_t most, bool withZero,
                  DistinctValues& distinct) {
  struct Hash {
    std::size_t operator()(std::uint64_t bits) const { return scramble(bits); }
  };
  tsl::robin_map<std::uint64_t, std::uint32_t, Hash> known;
  const auto codeOf = [&](double value) {
    // Adding zero turns -0 into 0.
    const auto [entry, isNew] =
        known.try_emplace(std::bit_cast<std::uint64_t>(value + 0.0), distinct.values.size());
    if (isNew) distinct.values.push_back(value + 0.0);
    return entry->second;
  };
  if (withZero) codeOf(0);
  for (std::size_t i = 0; i < values.size(); ++i) {
    distinct.codes[i] = std::isnan(values[i]) ? missingCode : codeOf(values[i]);
    if (distinct.values.size() > most) return;
  }
  std::ranges::sort(distinct.values);
  std::vector<std::uint32_t> places(distinct.values.size());
  for (std::uint32_t place = 0; place < places.size(); ++place)
    places[codeOf(distinct.values[place])] = place;
  renumber(distinct.codes, places);
}

}  // namespace

std::optional<DistinctValues> distinctValues(std::span<const double> values, std::size_t most,
                                             bool withZero) {
  DistinctValues distinct{.codes = std::vector<std::uint32_t>(values.size())};
  if (!numberSmall(values, withZero, distinct)) numberByHash(values, most, withZero, distinct);
  if (distinct.values.size() > most) return std::nullopt;
  return distinct;
}

}  // namespace infogain
