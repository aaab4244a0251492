#include "discretize/distinct_values.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "core/hash_index.hpp"
#include "core/random.hpp"
#include "core/simd.hpp"
#include "table/column.hpp"

namespace infogain {
namespace {

constexpr std::uint32_t smallBound = 256;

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
Task<bool> numberSmall(Context& context, std::span<const double> values, bool withZero,
                       DistinctValues& distinct) {
  std::array<std::uint8_t, smallBound + 1> seen{};
  seen[1] = withZero ? 1 : 0;
  const bool allFit = co_await context.inEveryBlock(values.size(), [&](Block block) {
    const auto codes = block.of(distinct.codes);
    if (!copyIfSmall(block.of(values), codes.data())) return false;
    std::uint8_t* const marks = seen.data();
    // Adding one wraps `missingCode` to the first place.
#pragma unroll 8
    for (const std::uint32_t code : codes) marks[code + 1U] = 1;
    return true;
  });
  if (!allFit) co_return false;
  std::array<std::uint32_t, smallBound> places;
  for (std::uint32_t value = 0; value < smallBound; ++value) {
    if (seen[value + 1] == 0) continue;
    places[value] = distinct.values.size();
    distinct.values.push_back(value);
  }
  const bool runsFromZero = distinct.values.empty() ||
                            distinct.values.back() < static_cast<double>(distinct.values.size());
  if (!runsFromZero) co_await renumber(context, distinct.codes, places, distinct.codes);
  co_return true;
}

/// Numbers values in the order in which they first come.
class Numbering {
 public:
  std::uint32_t codeOf(double value) {
    if (std::isnan(value)) return missingCode;
    // Adding zero turns -0 into 0.
    const std::uint32_t code =
        index_.numberOf(scramble(std::bit_cast<std::uint64_t>(value + 0.0)),
                        [&](std::uint32_t known) { return values[known] == value; });
    if (code == values.size()) values.push_back(value + 0.0);
    return code;
  }

  /// Await it before each block.
  Task<> keepRoom(Context& context) {
    co_await index_.keepRoom(context);
    co_await infogain::keepRoom(context, values, 2);
  }

  RawVector<double> values;

 private:
  HashIndex index_;
};

/// False once there are more than `most`.
Task<bool> numberByHash(Context& context, std::span<const double> values, std::size_t most,
                        bool withZero, DistinctValues& distinct) {
  Numbering numbering;
  if (withZero) numbering.codeOf(0);
  for (Block block{}; Steps(values.size()).advance(block);) {
    co_await numbering.keepRoom(context);
    for (const std::size_t i : block) {
      distinct.codes[i] = numbering.codeOf(values[i]);
      if (numbering.values.size() > most) co_return false;
    }
    co_await context.checkpoint(block.size());
  }
  const std::size_t count = numbering.values.size();
  distinct.values.resize(count);
  co_await context.inBlocks(count, [&](Block block) {
    std::ranges::copy(block.of(numbering.values), block.of(distinct.values).begin());
  });
  co_await sort(context, distinct.values);
  RawVector<std::uint32_t> places(count);
  co_await context.inBlocks(count, [&](Block block) {
    for (const std::size_t place : block) places[numbering.codeOf(distinct.values[place])] = place;
  });
  co_await renumber(context, distinct.codes, places, distinct.codes);
  co_return true;
}

}  // namespace

Task<std::optional<DistinctValues>> distinctValues(Context& context, std::span<const double> values,
                                                   std::size_t most, bool withZero) {
  DistinctValues distinct{.codes = RawVector<std::uint32_t>(values.size())};
  bool numbered = co_await numberSmall(context, values, withZero, distinct);
  if (!numbered) numbered = co_await numberByHash(context, values, most, withZero, distinct);
  if (!numbered || distinct.values.size() > most) co_return std::nullopt;
  co_return distinct;
}

}  // namespace infogain
