#include "cells/cell.hpp"

#include <algorithm>
#include <array>
#include <cassert>

#include "cells/date.hpp"
#include "cells/number.hpp"
#include "cells/text.hpp"
#include "core/simd.hpp"

namespace infogain::cells {
namespace {

/// The kind of missing marker that the text is, or else `Text`.
Shape markerShape(std::string_view text) {
  static constexpr std::array<std::string_view, 10> certain{"N/A",  "n/a",  "NaN",  "nan", "null",
                                                            "NULL", "#N/A", "<NA>", "NaT", "\\N"};
  constexpr std::string_view initials = "Nn#<\\-?\xe2";
  if (text.size() > 4 || std::ranges::count(initials, text[0]) == 0) return Shape::Text;
  if (text == "NA") return Shape::Na;
  if (text == "?") return Shape::QuestionMark;
  if (isDash(text)) return Shape::Dash;
  if (std::ranges::find(certain, text) != certain.end()) return Shape::Missing;
  return isAmong(text, "na|n/a|nan|-nan|null|#n/a") ? Shape::LooseMissing : Shape::Text;
}

Shape textShape(std::string_view text) {
  if (text.size() > 5) return Shape::Text;
  if (equalsAnyCase(text, "true") || equalsAnyCase(text, "false")) return Shape::Boolean;
  if (text.size() > 1 && std::ranges::all_of(text, isCapital))
    // Beside "YES" or "LOW", "NA" is no code.
    return isAmong(text, "yes|low|high|male|good|bad|pass|fail") ? Shape::Text : Shape::Capitals;
  const auto isSymbol = [](char c) { return isAscii(c) && !isLetter(c) && !isDigit(c); };
  return std::ranges::all_of(text, isSymbol) || text == "±" ? Shape::Symbols : Shape::Text;
}

/// For a text of 8 to 24 bytes, which three 64-bit loads cover.
bool hasDigit(std::string_view text) {
  assert(text.size() >= 8 && text.size() <= 24);
  const auto wordAt = [&](std::size_t at) { return simd::load<std::int64_t>(&text[at]); };
  const auto digitsIn = [](simd::Longs words) {
    const auto bytes = __builtin_bit_cast(simd::Bytes, words);
    return (bytes >= '0') & (bytes <= '9');
  };
  const std::size_t last = text.size() - 8;
  return simd::any(digitsIn(simd::Longs{wordAt(0), wordAt(last)}) |
                   digitsIn(simd::Longs{wordAt(last / 2)}));
}

}  // namespace

bool isListedMissing(std::string_view text, const CellRules& rules) {
  return rules.missing && std::ranges::find(*rules.missing, text) != rules.missing->end();
}

Cell readCell(const std::string_view& text, const CellRules& rules, bool declaredDate) {
  if (text.empty() || isListedMissing(text, rules)) return {Shape::Missing};
  if (const Shape marker = markerShape(text); marker != Shape::Text) {
    // Once the user has listed the markers, "NA" stays missing only among numbers and dates.
    return {rules.missing && marker != Shape::Dash ? Shape::LooseMissing : marker};
  }

  // Reject free text early. Even "Wednesday, September 3" has a digit in its first 24 bytes.
  const bool isWords = text.size() > 8 && isLetter(text[0]) && !hasDigit(text.substr(0, 24));
  if (isWords || text.size() > maxValueBytes) return {};
  // Only bare digits, such as "20240131", can be both a number and a date.
  const auto cell = readNumber(text);
  if (cell && !declaredDate) return *cell;
  const auto date = readDate(text, rules.dateOrder == DateOrder::YearFirst, declaredDate);
  return date ? *date : cell ? *cell : Cell{textShape(text)};
}

}  // namespace infogain::cells
