#include "csv/plain_number.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <array>
#include <bit>

#include "core/simd.hpp"
#include "csv/bytes.hpp"

namespace infogain::csv {
namespace {

/// Up to this many digits are exact in a double, so that one division rounds correctly.
constexpr std::uint32_t exactDigits = 15;

struct Plain {
  bool isNumber = false;
  bool hasMark = false;
  std::uint32_t wholeDigits = 0;
  /// The digits after the mark, or 0 if there is an exponent.
  std::uint32_t decimals = 0;
  double value = 0;
};

/// Reads digits with at most one mark from the 16 bytes that they end, all at once and with no
/// branch that depends on their number.
Plain readShort(const char* end, std::uint32_t size, bool negative, char mark) {
  using Pairs = std::uint16_t __attribute__((vector_size(16)));
  using Fours = std::uint32_t __attribute__((vector_size(16)));
  using Eights = std::uint64_t __attribute__((vector_size(16)));
  using Digits = std::uint8_t __attribute__((vector_size(16)));
  static constexpr std::array<double, 16> powers{1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
  constexpr Bytes fromEnd{15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0};

  const Bytes inside = fromEnd < static_cast<signed char>(size);
  const auto text = simd::load<Bytes>(end - 16);
  Digits digits = (Digits(text) - '0') & Digits(inside);
  const std::uint32_t marks = bitsOf((text == static_cast<signed char>(mark)) & inside);
  const bool hasMark = marks != 0;
  if (bitsOf(Bytes(digits > 9)) != marks || (marks & (marks - 1)) != 0 || size == hasMark)
    return {};

  // The digits before the mark move up into its place.
  const auto fixed = static_cast<std::uint32_t>(std::countl_zero(marks << 16U | 0x8000U));
  const Digits moved = __builtin_shufflevector(Digits{}, digits, 15, 16, 17, 18, 19, 20, 21, 22, 23,
                                               24, 25, 26, 27, 28, 29, 30);
  const auto stays = Digits(fromEnd < static_cast<signed char>(fixed));
  digits = (digits & stays) | (moved & ~stays);

  const Pairs pairs = (Pairs(digits) * (10 * 256 + 1)) >> 8;
  const Fours fours = (Fours(pairs) * (100 * 65536 + 1)) >> 16;
  const auto eight = [&](int half) { return Eights(fours)[half] * ((10000ULL << 32U) + 1) >> 32U; };
  const auto whole = static_cast<std::int64_t>(eight(0) * 100'000'000 + eight(1));
  const std::uint32_t decimals = fixed % 16;
  const auto magnitude =
      std::bit_cast<std::uint64_t>(static_cast<double>(whole) / powers[decimals]);
  return {true, hasMark, size - decimals - hasMark, decimals,
          std::bit_cast<double>(magnitude | std::uint64_t{negative} << 63U)};
}

Plain readLong(std::string_view text, char mark) {
  const fast_float::parse_options options(fast_float::chars_format::general, mark);
  const char* end = text.data() + text.size();
  auto parts = fast_float::parse_number_string<false>(text.data(), end, options);
  if (!parts.valid || parts.lastmatch != end || text.size() > longestValue) return {};
  const bool hasMark = parts.fraction.ptr != nullptr;
  const bool endsInFraction = hasMark && parts.fraction.ptr + parts.fraction.len() == end;
  Plain plain{true, hasMark, static_cast<std::uint32_t>(parts.integer.len()),
              static_cast<std::uint32_t>(endsInFraction ? parts.fraction.len() : 0)};
  fast_float::from_chars_advanced(parts, plain.value);
  return plain;
}

}  // namespace

PlainRun readPlainNumbers(const Texts& texts, bool decimalComma, double* values,
                          ShapeCounts& counts) {
  const char mark = decimalComma ? ',' : '.';
  const auto floor = std::bit_cast<std::uintptr_t>(texts.surroundings.data()) + 16;
  const std::size_t room = std::max<std::size_t>(texts.surroundings.size(), 15) - 15;
  std::uint32_t read = 0;
  std::uint32_t empty = 0;
  std::uint32_t marked = 0;
  std::uint32_t doubtful = 0;
  std::uint32_t firstDoubtful = missingCode;
  for (const std::string_view text : texts) {
    if (text.empty()) {
      values[read++] = missingNumber;
      ++empty;
      continue;
    }
    const char* end = text.data() + text.size();
    const bool negative = text[0] == '-';
    const std::uint32_t size = text.size() - negative;
    Plain plain;
    if (size <= 16 && std::bit_cast<std::uintptr_t>(end) - floor < room)
      plain = readShort(end, size, negative, mark);
    if (!plain.isNumber) [[unlikely]] {
      plain = readLong(text, mark);
      if (!plain.isNumber) break;
    }
    // Bitwise logic, for these differ from cell to cell in no order.
    const bool startsWithZero = text[negative ? 1 : 0] == '0';
    const bool mayBeCode =
        (plain.wholeDigits > exactDigits) | (startsWithZero & (plain.wholeDigits > 1));
    if (mayBeCode && !plain.hasMark) break;
    const bool isDoubtful = (plain.decimals == 3) & (plain.wholeDigits - 1 < 3) & !startsWithZero;
    firstDoubtful = std::min(firstDoubtful, read | (isDoubtful - 1U));
    doubtful += isDoubtful;
    marked += plain.hasMark;
    values[read++] = plain.value;
  }
  const auto count = [&](Shape shape) -> auto& { return counts[static_cast<std::size_t>(shape)]; };
  count(Shape::Missing) += empty;
  count(Shape::Whole) += read - empty - marked;
  count(decimalComma ? Shape::CommaNumber : Shape::PointNumber) += marked - doubtful;
  count(decimalComma ? Shape::DoubtfulComma : Shape::DoubtfulPoint) += doubtful;
  return {read, firstDoubtful, read > empty};
}

}  // namespace infogain::csv
