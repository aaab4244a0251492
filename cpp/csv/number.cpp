#include "csv/number.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <limits>
#include <string>

#include "csv/plain_number.hpp"
#include "csv/text.hpp"

namespace infogain::csv {
namespace {

constexpr std::array<std::string_view, 4> dashes{"-", "\u2212", "\u2013", "\u2014"};
constexpr std::array<std::string_view, 6> groupSeparators{" ",      "'",      "\u00a0",
                                                          "\u2009", "\u202f", "\u2019"};
/// Longer signs come before those that they end with. A code must be a space from its number.
constexpr std::array<std::string_view, 28> currencies{
    "US$", "CA$", "AU$", "NZ$", "HK$", "R$", "A$", "C$", "$",  "€",   "£",   "¥",   "￥",  "₹",
    "₩",   "₽",   "₺",   "₪",   "₫",   "₱",  "฿",  "zł", "Kč", "USD", "EUR", "GBP", "CHF", "kr"};

template <std::size_t Count>
bool takeAny(std::string_view& text, const std::array<std::string_view, Count>& prefixes) {
  return std::ranges::any_of(prefixes, [&](std::string_view prefix) { return take(text, prefix); });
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
  std::uint32_t marks = 0;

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
      if (!isSuffix && isLetter(currencies[i].back()) && rest == trimmed(rest)) return false;
      text = rest;
      return marks |= marks::firstCurrency << i;
    }
    return false;
  }

  void takeAll(std::string_view& text, bool isSuffix) {
    text = trimmed(text);
    while (!text.empty() && !isDigit(text[0]) && takeNext(text, isSuffix)) text = trimmed(text);
  }
};

/// A number's digits without their separators, and then an exponent.
class Digits {
 public:
  void add(std::string_view digits) {
    for (const char c : digits) text_[size_++] = c;
  }
  [[nodiscard]] std::size_t size() const { return size_; }

  double times10To(int exponent) {
    text_[size_] = 'e';
    const char* end = std::to_chars(&text_[size_ + 1], &text_.back(), exponent).ptr;
    double value = 0;
    fast_float::from_chars(text_.data(), end, value);
    return value;
  }

 private:
  std::array<char, longestValue + 16> text_;
  std::size_t size_ = 0;
};

/// Takes the whole part. Its groups are of three digits, or of two before the last as in India.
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
double valueWith(char decimal, std::string_view text, Affixes& affixes) {
  Digits digits;
  const std::size_t size = text.size();
  if (!takeWholePart(text, decimal == '.' ? ',' : '.', digits)) return missingNumber;
  const bool isGrouped = digits.size() != size - text.size();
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
  const double value = digits.times10To(exponent);
  return affixes.negative ? -value : value;
}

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

/// The quick way for a plain number that can be read in only one way.
std::optional<Cell> readUndoubted(std::string_view text) {
  ShapeCounts counts{};
  double value = 0;
  const PlainRun run = readPlainNumbers({{&text, 1}, {}}, false, &value, counts);
  if (run.size == 0 || run.firstDoubtful == 0) return std::nullopt;
  if (counts[static_cast<std::size_t>(Shape::Whole)] > 0)
    return Cell{Shape::Whole, marks::bare, {value, value}};
  return Cell{Shape::PointNumber, marks::bare, {value, missingNumber}};
}

/// The text with East Asian full-width digits and signs as ASCII. Empty if it has none.
std::string narrowed(std::string_view text) {
  constexpr std::string_view lead = "\xef\xbc";
  if (text.size() < 3 ||
      !(text.starts_with(lead) || text.substr(text.size() - 3).starts_with(lead)))
    return {};
  std::string narrow;
  for (; !text.empty(); text.remove_prefix(1))
    narrow += text.size() > 2 && take(text, lead) ? static_cast<char>(text[0] - 0x60) : text[0];
  return narrow;
}

}  // namespace

bool isDash(std::string_view text) { return takeAny(text, dashes) && text.empty(); }

std::optional<Cell> readNumber(std::string_view text) {
  if (text.empty() || text.size() > longestValue) return std::nullopt;
  // Most labels end here.
  if (text.size() > 3 && isLetter(text[0]) && isLetter(text[1]) && isLetter(text[3]) &&
      !spells(text, "infinity"))
    return std::nullopt;
  if (const auto plain = readUndoubted(text)) return plain;
  if (const std::string narrow = narrowed(text); !narrow.empty()) return readNumber(narrow);

  Affixes before;
  before.takeAll(text, false);
  if (text.empty()) {
    // Accountants write zero as "$ -".
    if (!before.negative || !(before.marks & marks::currencies)) return std::nullopt;
    return Cell{Shape::Whole, before.marks, {0, 0}};
  }
  if (spells(text, "inf") || spells(text, "infinity") || text == "∞") {
    const double value = (before.negative ? -1 : 1) * std::numeric_limits<double>::infinity();
    return Cell{Shape::Whole, before.marks, {value, value}};
  }
  if (!isDigit(text[0]) && text[0] != '.' && text[0] != ',') return std::nullopt;

  std::array<Affixes, 2> affixes{before, before};
  const double point = valueWith('.', text, affixes[0]);
  const double comma = valueWith(',', text, affixes[1]);
  if (std::isnan(point) && std::isnan(comma)) return std::nullopt;
  Cell cell{Shape::Whole, affixes[std::isnan(point) ? 1 : 0].marks, {point, comma}};
  if (cell.marks == 0) {
    cell.marks = marks::bare;
    if (isAddress(text)) return Cell{Shape::Code, marks::bare, {comma, comma}};
    if (isCode(text, before.hasSign)) cell.shape = Shape::Code;
  }
  if (std::isnan(comma)) {
    cell.shape = Shape::PointNumber;
  } else if (std::isnan(point)) {
    cell.shape = Shape::CommaNumber;
  } else if (point != comma) {
    cell.shape = text.find(',') == nowhere ? Shape::DoubtfulPoint : Shape::DoubtfulComma;
  }
  return cell;
}

}  // namespace infogain::csv
