#include "cells/cell.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>

#include "cells/date.hpp"
#include "cells/number.hpp"
#include "cells/qualifiers.hpp"
#include "cells/text.hpp"
#include "core/simd.hpp"

namespace infogain::cells {
namespace {

/// SAS, Stata and the World Bank write dots, Eurostat a colon, and Excel an error.
bool isPlaceholder(std::string_view text) {
  if (text[0] == '#')
    return isAmong(text, "#div/0!|#null!|#num!|#value!|#ref!|#name?|#spill!|#calc!|#error!");
  if (text[0] == ':') return text.size() == 1 || (text[1] == ' ' && isFlag(text.substr(2)));
  return text == "." || text == ".." || text == "..." || text == "…" ||
         (text.size() == 2 && text[0] == '.' && isLetter(text[1]));
}

/// The kind of missing marker that the text is, or else `Text`.
Shape markerShape(std::string_view text) {
  static constexpr std::array<std::string_view, 10> certain{"N/A",  "n/a",  "NaN",  "nan", "null",
                                                            "NULL", "#N/A", "<NA>", "NaT", "\\N"};
  constexpr std::string_view initials = "Nn#<\\-?.:\xe2";
  if (text.size() > 7 || isDigit(text[0]) || std::ranges::count(initials, text[0]) == 0)
    return Shape::Text;
  if (isPlaceholder(text)) return Shape::Placeholder;
  if (text.size() > 4) return Shape::Text;
  if (text == "NA") return Shape::Na;
  if (text == "?") return Shape::QuestionMark;
  if (isDash(text)) return Shape::Dash;
  if (std::ranges::find(certain, text) != certain.end()) return Shape::Missing;
  return isAmong(text, "na|n/a|nan|-nan|null|#n/a") ? Shape::LooseMissing : Shape::Text;
}

/// "+", "+++" or "2+", as a test strip or a stain is graded.
bool isPlusGrade(std::string_view text) {
  return text.find_first_not_of('+') == npos ||
         (text.size() == 2 && text[0] >= '1' && text[0] <= '4' && text[1] == '+');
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

/// Whether the first 24 bytes show that a text of 9 or more is no number or date. Even "Wednesday,
/// September 3" has a digit there, and not even "Tue01FEB20" has three after letters of
/// hexadecimal.
bool isWordsOrId(std::string_view text) {
  assert(text.size() > 8);
  const auto wordAt = [&](std::size_t at) { return simd::load<std::int64_t>(&text[at]); };
  const auto within = [](simd::Bytes bytes, char first, char last) {
    return simd::bitsOf((bytes >= first) & (bytes <= last));
  };
  const std::size_t last = std::min<std::size_t>(text.size(), 24) - 8;
  const auto front = __builtin_bit_cast(
      simd::Bytes, simd::Longs{wordAt(0), wordAt(std::min<std::size_t>(last, 8))});
  const auto back = __builtin_bit_cast(simd::Bytes, simd::Longs{wordAt(last)});
  const std::uint32_t digits = within(front, '0', '9') | within(back, '0', '9') << 16U;
  if (digits == 0) return isLetter(text[0]);
  const std::uint32_t letters = within(front | ' ', 'a', 'f') | within(back | ' ', 'a', 'f') << 16U;
  return last == 16 && std::popcount(letters << 1U & digits) > 2;
}

}  // namespace

CellRules CellRules::with(const Format& format) const {
  CellRules rules = *this;
  rules.saved = format;
  if (!dateOrder && format.dateOrder == DateOrder::YearFirst) rules.dateOrder = format.dateOrder;
  if (format.missing && !missing) rules.missing.emplace();
  for (const auto& list : {format.missing.value_or(std::vector<std::string>()), format.alsoMissing})
    rules.alsoMissing.insert(rules.alsoMissing.end(), list.begin(), list.end());
  return rules;
}

bool isListedMissing(std::string_view text, const CellRules& rules) {
  if (!rules.listsMarkers()) return false;
  if (text.starts_with(exactPrefix)) text.remove_prefix(1);
  return std::ranges::count(rules.alsoMissing, text) > 0 ||
         (rules.missing && std::ranges::count(*rules.missing, text) > 0);
}

Cell readCell(const std::string_view& text, const CellRules& rules, std::optional<Kind> declared,
              Kind likely) {
  if (text.empty()) return {Shape::Empty};
  if (isListedMissing(text, rules)) return {Shape::Missing};
  if (const Shape marker = markerShape(text); marker != Shape::Text) {
    if (marker == Shape::QuestionMark && rules.marksByQuestionMark) return {Shape::Missing};
    // Once the user has listed the markers, "NA" stays missing only among numbers and dates.
    return {rules.replacesMarkers() && marker != Shape::Dash && marker != Shape::Placeholder
                ? Shape::LooseMissing
                : marker};
  }

  if (text.size() > maxValueBytes || (text.size() > 8 && isWordsOrId(text))) return {};
  // Only bare digits, such as "20240131", can be both a number and a date.
  const bool digitDates =
      declared == Kind::Date && (!rules.saved || !rules.saved->strict || rules.saved->digitDates);
  const bool triesDateFirst = digitDates || likely == Kind::Date;
  for (const bool asDate : {triesDateFirst, !triesDateFirst}) {
    const auto cell = asDate ? readDate(text, rules.dateOrder == DateOrder::YearFirst, digitDates)
                             : readNumber(text);
    // Field by field: a whole copy would stall on the fields just stored.
    if (cell)
      return {cell->shape, cell->marks, {cell->values[0], cell->values[1]}, cell->shortYear};
  }
  return {textShape(text), isPlusGrade(text) ? marks::plusGrade : 0};
}

}  // namespace infogain::cells
