#include "cells/plain_number.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <array>
#include <bit>

#include "cells/byte_block.hpp"
#include "core/simd.hpp"

namespace infogain::cells {
namespace {

/// Up to this many digits are exact in a double, so that one division rounds correctly.
constexpr std::uint32_t exactDigits = 15;
constexpr std::size_t batchSize = ByteBlock::size;

/// What a number is divided by: a power of ten, or from 16 on its negative.
constexpr auto divisors = [] {
  std::array<double, 32> powers{1};
  for (std::size_t i = 1; i < powers.size(); ++i)
    powers[i] = i < 16 ? 10 * powers[i - 1] : -powers[i - 16];
  return powers;
}();

constexpr Shape shapeOf(std::size_t wholeDigits, bool hasMark, bool hasThreeDecimals,
                        bool startsWithZero) {
  if (hasMark) {
    const bool couldBeThousands = hasThreeDecimals && wholeDigits - 1 < 3 && !startsWithZero;
    return couldBeThousands ? Shape::AmbiguousPoint : Shape::PointNumber;
  }
  const bool mayBeCode = wholeDigits > exactDigits || (startsWithZero && wholeDigits > 1);
  return mayBeCode ? Shape::Code : Shape::Whole;
}

/// `shapeOf` as a table: by size, by decimals (16 if there is no mark), and by a leading zero.
constexpr auto shortShapes = [] {
  std::array<std::array<std::array<Shape, 2>, 32>, 17> shapes{};
  for (std::size_t size = 0; size <= 16; ++size) {
    for (std::size_t after = 0; after <= 16; ++after) {
      const bool hasMark = after < 16;
      for (const bool zero : {false, true}) {
        shapes[size][after][zero] =
            size <= hasMark ? Shape::Text
                            : shapeOf(hasMark ? size - after - 1 : size, hasMark, after == 3, zero);
      }
    }
  }
  return shapes;
}();

std::uint32_t spellingOf(std::uint32_t decimals, const char* end) {
  return 1U << (decimals + (end[-1] == '0' ? 16 : 0));
}

/// A number as if its mark were a point. Its value is `digits / divisors[divisor]`.
struct Plain {
  Shape shape = Shape::Text;
  double digits = 0;
  std::uint8_t divisor = 0;
};

/// Parses up to 16 bytes such as "1234.5" with SIMD. It loads the 16 bytes before `end`.
Plain readShort(const char* end, std::uint32_t size, bool negative, char mark) {
  using Digits = std::uint8_t __attribute__((vector_size(16)));
  using Pairs = std::uint16_t __attribute__((vector_size(16)));
  using Fours = std::uint32_t __attribute__((vector_size(16)));

  Digits digits = (simd::load<Digits>(end - 16) ^ '0') & ~Digits(firstLanes(16 - size));
  const std::uint32_t others = bitsOf(Bytes(digits > 9));
  const auto after = static_cast<std::uint32_t>(std::countl_zero(others << 16U | 0x8000U));
  if (others != bitsOf(Bytes(digits == static_cast<std::uint8_t>(mark ^ '0'))) ||
      (others & (others - 1)) != 0)
    return {};

  // The digits before the mark move up into its place.
  const Digits moved = __builtin_shufflevector(Digits{}, digits, 15, 16, 17, 18, 19, 20, 21, 22, 23,
                                               24, 25, 26, 27, 28, 29, 30);
  const auto moves = Digits(firstLanes(16 - after));
  digits = (moved & moves) | (digits & ~moves);
  const Pairs pairs = (Pairs(digits) * (10 * 256 + 1)) >> 8;
  const Fours fours = (Fours(pairs) * (100 * 65536 + 1)) >> 16;
  const auto eights =
      simd::Ints(fours * 10'000 + __builtin_shufflevector(fours, fours, 1, 0, 3, 2));
  return {shortShapes[size][after][*(end - size) == '0'], (eights[0] * 1e8) + eights[2],
          static_cast<std::uint8_t>(after % 16 + (negative ? 16 : 0))};
}

Plain readLong(std::string_view text, char mark, std::uint32_t& spellings) {
  const fast_float::parse_options options(fast_float::chars_format::general, mark);
  const char* end = text.data() + text.size();
  auto parts = fast_float::parse_number_string<false>(end - text.size(), end, options);
  if (!parts.valid || parts.lastmatch != end || text.size() > maxValueBytes) return {};
  const bool hasMark = parts.fraction.ptr != nullptr;
  Plain plain{shapeOf(parts.integer.len(), hasMark,
                      parts.fraction.len() == 3 && parts.fraction.ptr + 3 == end,
                      *parts.integer.ptr == '0')};
  fast_float::from_chars_advanced(parts, plain.digits);
  const char* const digitsEnd =
      hasMark ? parts.fraction.ptr + parts.fraction.len() : parts.integer.ptr + parts.integer.len();
  if (digitsEnd == end) {
    spellings |= spellingOf(std::min<std::size_t>(parts.fraction.len(), 14), end);
  } else if (!hasMark && isDigit(digitsEnd[1])) {
    spellings |= Spellings::exponent;
  }
  return plain;
}

/// Reads texts into `values` and `shapes` up to the first that is not plain, and counts them.
std::size_t readBatch(const Texts& texts, char mark, double* values, Shape* shapes,
                      Spellings& spellings) {
  const auto floor = std::bit_cast<std::uintptr_t>(texts.buffer.data()) + 16;
  const std::size_t room = std::max<std::size_t>(texts.buffer.size(), 15) - 15;
  std::array<std::uint8_t, batchSize> divisor;
  std::size_t read = 0;
  std::uint32_t spelled = 0;
  for (const std::string_view text : texts) {
    Plain plain{Shape::Empty, missingNumber};
    if (!text.empty()) {
      const char* end = text.data() + text.size();
      const bool negative = text[0] == '-';
      const std::uint32_t size = text.size() - negative;
      const bool isShort = size - 1 < 16 && std::bit_cast<std::uintptr_t>(end) - floor < room;
      plain = isShort ? readShort(end, size, negative, mark) : Plain{};
      if (plain.shape >= Shape::Code) [[unlikely]] {
        plain = readLong(text, mark, spellings.bits);
        if (plain.shape >= Shape::Code) break;
      } else {
        spelled |= spellingOf(plain.divisor % 16, end);
      }
    }
    shapes[read] = plain.shape;
    divisor[read] = plain.divisor;
    values[read++] = plain.digits;
  }
  spellings.bits |= spelled & ~Spellings::exponent;
  // In a loop of their own, the divisions overlap.
  for (std::size_t i = 0; i < read; ++i) values[i] /= divisors[divisor[i]];
  return read;
}

}  // namespace

PlainRun readPlainNumbers(const Texts& texts, bool decimalComma, double* values,
                          ShapeCounts& counts) {
  const auto count = [&](Shape shape) -> auto& { return counts[static_cast<std::size_t>(shape)]; };
  PlainRun run;
  std::array<Shape, batchSize> shapes;
  for (std::size_t read = batchSize; read == batchSize; run.size += read) {
    const auto batch = texts.subspan(run.size, std::min(batchSize, texts.size() - run.size));
    shapes.fill(Shape::Text);
    read = readBatch({batch, texts.buffer}, decimalComma ? ',' : '.', values + run.size,
                     shapes.data(), run.spellings);
    if (read == 0) break;
    const ByteBlock all({reinterpret_cast<const char*>(shapes.data()), batchSize}, 0);
    const auto placesOf = [&](Shape shape) { return all.find(static_cast<char>(shape)); };
    const std::uint64_t ambiguous = placesOf(Shape::AmbiguousPoint);
    const auto empty = static_cast<std::size_t>(std::popcount(placesOf(Shape::Empty)));
    count(Shape::Empty) += empty;
    count(Shape::Whole) += std::popcount(placesOf(Shape::Whole));
    count(decimalComma ? Shape::CommaNumber : Shape::PointNumber) +=
        std::popcount(placesOf(Shape::PointNumber));
    count(decimalComma ? Shape::AmbiguousComma : Shape::AmbiguousPoint) += std::popcount(ambiguous);
    run.hasNumbers |= read > empty;
    if (ambiguous != 0)
      run.firstAmbiguous =
          std::min<std::uint32_t>(run.firstAmbiguous, run.size + std::countr_zero(ambiguous));
  }
  return run;
}

}  // namespace infogain::cells
