#include "discretize/distinct_values.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <utility>

#include "core/hash_index.hpp"
#include "core/random.hpp"
#include "core/simd.hpp"
#include "core/sort.hpp"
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

/// Writes whole numbers below 256 as bytes, with 255 for a missing one, and notes which there are.
class SmallNumbers {
 public:
  /// False if one is not such a number.
  bool add(std::span<const double> values, std::uint8_t* bytes) {
    std::array<std::uint32_t, 256> wholes;
    for (std::size_t first = 0; first < values.size(); first += wholes.size()) {
      const std::size_t count = std::min(wholes.size(), values.size() - first);
      if (!copyIfSmall(values.subspan(first, count), wholes.data())) return false;
      std::uint32_t bound = bound_;
      std::uint32_t gaps = 0;
#pragma clang loop vectorize_width(16)
      for (std::size_t i = 0; i < count; ++i) {
        bytes[first + i] = wholes[i];
        // Adding one wraps `missingCode` to the least.
        bound = std::max(bound, wholes[i] + 1);
        gaps += wholes[i] >> 31U;
      }
      bound_ = bound;
      missing += gaps;
      // Most columns soon show every number up to their greatest.
      for (std::size_t i = 0; i < count && present_ < bound_; ++i) {
        if (wholes[i] != missingCode) mark(wholes[i]);
      }
    }
    return missing == 0 || bound_ < smallBound;
  }

  void mark(std::uint32_t value) {
    present_ += std::exchange(seen_[value], 1) ^ 1U;
    bound_ = std::max(bound_, value + 1);
  }

  [[nodiscard]] RawVector<double> values() const {
    RawVector<double> list;
    list.reserve(present_);
    for (std::uint32_t value = 0; value < bound_; ++value) {
      if (seen_[value] != 0) list.push_back(value);
    }
    return list;
  }

  [[nodiscard]] bool runFromZero() const { return present_ == bound_; }

  std::uint32_t missing = 0;

 private:
  std::array<std::uint8_t, smallBound> seen_{};
  std::uint32_t present_ = 0;
  /// Above every number so far.
  std::uint32_t bound_ = 0;
};

/// Small whole numbers, which most targets and coded columns are, need no hashing.
Task<std::optional<Levels>> codeSmall(Context& context, std::span<const double> values,
                                      bool withZero, Codes& codes) {
  codes.resize(values.size(), smallBound);
  const std::span bytes = std::get<RawVector<std::uint8_t>>(codes.values);
  SmallNumbers small;
  if (withZero) small.mark(0);
  const auto add = [&](Block block) { return small.add(block.of(values), &bytes[block.first]); };
  if (!co_await context.inEveryBlock(values.size(), add)) co_return std::nullopt;

  Levels levels{small.missing, small.values()};
  codes.levels = levels.values.size() + (levels.missing > 0 ? 1 : 0);
  if (small.runFromZero() && levels.missing == 0) co_return levels;
  std::array<std::uint8_t, smallBound> places;
  places.back() = codes.levels - 1;
  for (std::size_t place = 0; place < levels.values.size(); ++place)
    places[static_cast<std::size_t>(levels.values[place])] = place;
#pragma unroll 8
  for (std::uint8_t& byte : bytes) byte = places[byte];
  co_return levels;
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

  RawVector<double> values;

 private:
  HashIndex index_;
};

Task<std::optional<Levels>> codeByHash(Context& context, std::span<const double> values,
                                       std::size_t most, bool withZero, Codes& codes) {
  Numbering numbering;
  if (withZero) numbering.codeOf(0);
  Levels levels;
  RawVector<std::uint32_t> wide(values.size());
  const auto number = [&](Block block) {
    for (const std::size_t i : block) {
      wide[i] = numbering.codeOf(values[i]);
      if (numbering.values.size() > most) return false;
    }
    levels.missing += std::ranges::count(block.of(wide), missingCode);
    return true;
  };
  if (!co_await context.inEveryBlock(values.size(), number)) co_return std::nullopt;

  const std::size_t count = numbering.values.size();
  levels.values = numbering.values;
  co_await sort(context, levels.values);
  RawVector<std::uint32_t> places(count);
  co_await context.inBlocks(count, [&](Block block) {
    for (const std::size_t place : block) places[numbering.codeOf(levels.values[place])] = place;
  });
  co_await context.inBlocks(wide.size(),
                            [&](Block block) { renumber(block.of(wide), places, block.of(wide)); });
  codes.assign(wide, count + (levels.missing > 0 ? 1 : 0));
  co_return levels;
}

}  // namespace

Task<std::optional<Levels>> codeDistinct(Context& context, std::span<const double> values,
                                         std::size_t most, bool withZero, Codes& codes) {
  auto levels = co_await codeSmall(context, values, withZero, codes);
  if (!levels) co_return co_await codeByHash(context, values, most, withZero, codes);
  if (levels->values.size() > most) levels.reset();
  co_return levels;
}

}  // namespace infogain
