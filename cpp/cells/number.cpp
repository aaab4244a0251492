#include "cells/number.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>
#include <limits>
#include <string>

#include "cells/text.hpp"

namespace infogain::cells {
namespace {

constexpr std::array<std::string_view, 4> dashes{"-", "\u2212", "\u2013", "\u2014"};
constexpr std::array<std::string_view, 6> groupSeparators{" ",      "'",      "\u00a0",
                                                          "\u2009", "\u202f", "\u2019"};
/// "US$" comes before "$". A code in letters needs a space before its number: "USD 5".
constexpr std::array<std::string_view, 28> currencies{
    "US$", "CA$", "AU$", "NZ$", "HK$", "R$", "A$", "C$", "$",  "€",   "£",   "¥",   "￥",  "₹",
    "₩",   "₽",   "₺",   "₪",   "₫",   "₱",  "฿",  "zł", "Kč", "USD", "EUR", "GBP", "CHF", "kr"};

/// By byte, whether a sign of any kind starts with it.
constexpr auto startsAffix = [] {
  std::array<bool, 256> starts{};
  for (const char c : {'+', '(', '%'}) starts[c] = true;
  for (const std::string_view dash : dashes) starts[static_cast<std::uint8_t>(dash[0])] = true;
  for (const std::string_view sign : currencies) starts[static_cast<std::uint8_t>(sign[0])] = true;
  return starts;
}();

template <std::size_t Count>
bool takeAny(std::string_view& text, const std::array<std::string_view, Count>& prefixes) {
  if (text.empty()) return false;
  return std::ranges::any_of(prefixes, [&, first = text[0]](const std::string_view& prefix) {
    return prefix[0] == first && take(text, prefix);
  });
}

std::string_view takeDigits(std::string_view& text) {
  const auto digits = text.substr(0, std::ranges::find_if_not(text, isDigit) - text.begin());
  text.remove_prefix(digits.size());
  return digits;
}

/// The signs around a number's digits.
struct Affixes {
  bool negative = false;
  bool hasSign = false;
  Marks marks = 0;

  /// Removes the sign that the text starts with. False if there is none, or it is a second one.
  bool takeNext(std::string_view& text, bool isSuffix) {
    if (!hasSign && takeAny(text, dashes)) return hasSign = negative = true;
    if (!hasSign && !isSuffix && take(text, "+")) return hasSign = true;
    if (!isSuffix && !hasSign && text.starts_with('(') && text.ends_with(')')) {
      text = text.substr(1, text.size() - 2);
      marks |= marks::brackets;
      return hasSign = negative = true;
    }
    if (marks & ~marks::brackets) return false;
    if (isSuffix && take(text, "%")) return marks |= marks::percent;
    for (std::size_t i = 0; i < currencies.size(); ++i) {
      if (text[0] != currencies[i][0]) continue;
      std::string_view rest = text;
      if (!take(rest, currencies[i])) continue;
      if (!isSuffix && isLetter(currencies[i].back()) && rest.size() == trimmed(rest).size())
        return false;
      text = rest;
      return (marks |= marks::firstCurrency << i) != 0;
    }
    return false;
  }

  [[gnu::always_inline]] void takeAll(std::string_view& text, bool isSuffix) {
    trim(text);
    while (!text.empty() && startsAffix[static_cast<std::uint8_t>(text[0])] &&
           takeNext(text, isSuffix))
      trim(text);
  }
};

/// A number's digits without their separators.
class Digits {
 public:
  void add(std::string_view digits) {
    for (const char c : digits) whole_ = (10 * whole_) + (c - '0');
    size_ += digits.size();
  }
  [[nodiscard]] std::size_t size() const { return size_; }

  /// If the digits overflow 64 bits, they are read again from the start of `number`.
  [[nodiscard]] double times10To(int exponent, const std::string_view& number) const {
    if (size_ <= std::numeric_limits<std::uint64_t>::digits10)
      return fast_float::integer_times_pow10(whole_, exponent);
    std::string text;
    std::ranges::copy_if(number, std::back_inserter(text), isDigit);
    text = text.substr(0, size_) + 'e' + std::to_string(exponent);
    double value = 0;
    fast_float::from_chars(text.data(), text.data() + text.size(), value);
    return value;
  }

 private:
  std::uint64_t whole_ = 0;
  std::size_t size_ = 0;
};

/// Consumes the whole part: "1234", "1,234,567", or "12,34,567" as in India.
bool takeWholePart(std::string_view& text, char thousands, Digits& digits) {
  std::string_view group = takeDigits(text);
  digits.add(group);
  if (group.empty() || group.size() > 3 || group[0] == '0') return true;
  for (bool first = true;; first = false) {
    std::string_view rest = text;
    const bool separated = take(rest, {&thousands, 1}) || takeAny(rest, groupSeparators);
    if (!separated || rest.empty() || !isDigit(rest[0])) return first || group.size() == 3;
    group = takeDigits(rest);
    if (group.size() != 3 && (group.size() != 2 || text[0] != ',')) return false;
    digits.add(group);
    text = rest;
  }
}

bool takeExponent(std::string_view& text, int& exponent) {
  std::string_view rest = text;
  if (!take(rest, "e") && !take(rest, "E")) return false;
  const bool negative = takeAny(rest, dashes);
  if (!negative) take(rest, "+");
  const std::string_view digits = takeDigits(rest);
  if (digits.empty()) return false;
  for (const char c : digits) exponent = std::min(exponent * 10 + c - '0', 99'999);
  if (negative) exponent = -exponent;
  text = rest;
  return true;
}

/// The value of what follows the prefixes, or NaN if it is no number with this decimal mark.
double valueWith(char decimal, std::string_view number, Affixes& affixes) {
  std::string_view text = number;
  Digits digits;
  if (!takeWholePart(text, decimal == '.' ? ',' : '.', digits)) return missingNumber;
  const bool isGrouped = digits.size() != number.size() - text.size();
  const std::string_view fraction = take(text, {&decimal, 1}) ? takeDigits(text) : "";
  digits.add(fraction);
  if (digits.size() == 0) return missingNumber;
  int exponent = 0;
  // No one writes thousands in a number that has an exponent.
  if (takeExponent(text, exponent) && isGrouped) return missingNumber;
  affixes.takeAll(text, true);
  if (!text.empty()) return missingNumber;

  // Shifting the exponent rounds once, so 7% is exactly 0.07.
  exponent -= static_cast<int>(fraction.size()) + (affixes.marks & marks::percent ? 2 : 0);
  const double value = digits.times10To(exponent, number);
  return affixes.negative ? -value : value;
}

/// "02134", or a whole number that a double cannot hold exactly.
bool isCode(std::string_view digits, bool hasSign) {
  constexpr std::string_view largestExact = "9007199254740992";
  if (!std::ranges::all_of(digits, isDigit)) return false;
  if (digits[0] == '0') return digits.size() > 1 && !hasSign;
  return digits.size() > largestExact.size() ||
         (digits.size() == largestExact.size() && digits > largestExact);
}

/// Such as 192.168.100.200, which would pass for thousands.
bool isAddress(std::string_view text) {
  for (int part = 0; part < 4; ++part) {
    const std::string_view digits = part == 0 || take(text, ".") ? takeDigits(text) : "";
    if (digits.empty() || (digits.size() >= 3 && digits > "255")) return false;
  }
  return text.empty();
}

/// The first two bytes of full-width digits and signs, as in "１２％".
constexpr std::string_view wideLead = "\xef\xbc";

bool hasWideEdge(const std::string_view& text) {
  const auto isWideAt = [&](std::size_t at) {
    return text[at] == wideLead[0] && text[at + 1] == wideLead[1];
  };
  return text.size() >= 3 && (isWideAt(0) || isWideAt(text.size() - 3));
}

/// The text with full-width characters as ASCII.
std::string narrowed(std::string_view text) {
  std::string narrow;
  for (; !text.empty(); text.remove_prefix(1))
    narrow += text.size() > 2 && take(text, wideLead) ? static_cast<char>(text[0] - 0x60) : text[0];
  return narrow;
}

std::optional<Cell> readExact(std::string_view text) {
  double value = 0;
  const auto read = fast_float::from_chars(text.data(), text.data() + text.size(), value);
  if (text.empty() || read.ptr != text.data() + text.size() || std::isnan(value))
    return std::nullopt;
  return Cell{Shape::Exact, marks::bare, {value, value}};
}

}  // namespace

bool isDash(std::string_view text) { return takeAny(text, dashes) && text.empty(); }

std::optional<Cell> readNumber(std::string_view text) {
  if (text.empty() || text.size() > maxValueBytes) return std::nullopt;
  // Reject most labels early. "USD 5" and "kr 5" have no letter in the fourth place.
  if (text.size() > 3 && isLetter(text[0]) && isLetter(text[1]) && isLetter(text[3]) &&
      !equalsAnyCase(text, "infinity"))
    return std::nullopt;
  if (text[0] == exactPrefix) return readExact(text.substr(1));
  if (hasWideEdge(text)) return readNumber(narrowed(text));

  Affixes before;
  before.takeAll(text, false);
  if (text.empty()) {
    // Accountants write zero as "$ -".
    if (!before.negative || !(before.marks & marks::currencies)) return std::nullopt;
    return Cell{Shape::Whole, before.marks, {0, 0}};
  }
  if (equalsAnyCase(text, "inf") || equalsAnyCase(text, "infinity") || text == "∞") {
    const double value = (before.negative ? -1 : 1) * std::numeric_limits<double>::infinity();
    return Cell{Shape::Whole, before.marks, {value, value}};
  }
  // Reject IDs such as "3f2a" early: a letter must start an exponent or a currency.
  const auto isMark = [](char c) { return c == '.' || c == ','; };
  const auto stop = std::ranges::find_if(text, [&](char c) { return isMark(c) || isLetter(c); });
  const char next = stop == text.end() ? '\0' : *stop;
  if (isLetter(next) && lowered(next) != 'e' && !startsAffix[next]) return std::nullopt;

  std::array<Affixes, 2> affixes{before, before};
  const double point = valueWith('.', text, affixes[0]);
  const double comma = isMark(next) ? valueWith(',', text, affixes[1]) : point;
  if (std::isnan(point) && std::isnan(comma)) return std::nullopt;
  Cell number{Shape::Whole, affixes[std::isnan(point) ? 1 : 0].marks, {point, comma}};
  if (number.marks == 0) {
    number.marks = marks::bare;
    if (isAddress(text)) return Cell{Shape::Code, marks::bare, {comma, comma}};
    if (isCode(text, before.hasSign)) number.shape = Shape::Code;
  }
  if (std::isnan(comma)) {
    number.shape = Shape::PointNumber;
  } else if (std::isnan(point)) {
    number.shape = Shape::CommaNumber;
  } else if (point != comma) {
    number.shape = text.find(',') == npos ? Shape::AmbiguousPoint : Shape::AmbiguousComma;
  }
  return number;
}

}  // namespace infogain::cells
