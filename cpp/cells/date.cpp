#include "cells/date.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "cells/text.hpp"

namespace infogain::cells {
namespace {

constexpr std::array<std::string_view, 12> months{"january",   "february", "march",    "april",
                                                  "may",       "june",     "july",     "august",
                                                  "september", "october",  "november", "december"};
constexpr std::array<std::string_view, 7> weekdays{"monday", "tuesday",  "wednesday", "thursday",
                                                   "friday", "saturday", "sunday"};

/// A run of digits, or a month's name.
struct Field {
  int value = 0;
  int digits = 0;
  [[nodiscard]] bool isName() const { return value > 0 && digits == 0; }
  [[nodiscard]] bool isShort() const { return digits == 1 || digits == 2; }
};

Field takeNumber(std::string_view& text, int maxDigits = 9) {
  Field field;
  for (const char c : text.substr(0, maxDigits)) {
    if (!isDigit(c)) break;
    field = {field.value * 10 + c - '0', field.digits + 1};
  }
  text.remove_prefix(field.digits);
  return field;
}

/// Consumes a name such as "Sept" or "September", and returns its number from 1, or else 0.
template <std::size_t Count>
int takeName(std::string_view& text, const std::array<std::string_view, Count>& names) {
  if (text.size() < 3) return 0;
  const std::array start{lowered(text[0]), lowered(text[1]), lowered(text[2])};
  for (std::size_t i = 0; i < Count; ++i) {
    if (((start[0] ^ names[i][0]) | (start[1] ^ names[i][1]) | (start[2] ^ names[i][2])) != 0)
      continue;
    const std::string_view word = firstWord(text);
    if (!equalsAnyCase(word, names[i].substr(0, word.size()))) break;
    text.remove_prefix(word.size());
    return static_cast<int>(i) + 1;
  }
  return 0;
}

Field takeField(std::string_view& text) {
  if (!text.empty() && isLetter(text[0])) return {takeName(text, months), 0};
  const Field field = takeNumber(text);
  // The suffix of "3rd March".
  const std::string_view word = field.isShort() && text.size() > 2 ? firstWord(text) : "";
  if (word.size() == 2 && isAmong(word, "st|nd|rd|th")) text.remove_prefix(2);
  return field;
}

/// Takes what stands between two fields, and returns its first character.
char takeSeparator(std::string_view& text) {
  const char mark = text.empty() ? '\0' : text[0];
  if (mark != '-' && mark != '/' && mark != '.' && mark != ',' && mark != ' ') return 0;
  text.remove_prefix(1);
  take(text, " ");
  return mark;
}

/// The minutes by which a zone is ahead of UTC.
std::optional<int> readZone(std::string_view& text) {
  if (!take(text, "Z") && !take(text, "z") && !take(text, "UTC")) take(text, "GMT");
  if (text.empty()) return 0;
  const bool behind = take(text, "-");
  if (!behind && !take(text, "+")) return std::nullopt;
  const Field hours = takeNumber(text, 2);
  take(text, ":");
  const Field minutes = takeNumber(text, 2);
  if (hours.digits == 0 || hours.value > 23 || minutes.value > 59 || !text.empty())
    return std::nullopt;
  return (behind ? -1 : 1) * (hours.value * 60 + minutes.value);
}

/// The milliseconds of what follows a date, or NaN if that is no time.
double readTime(std::string_view& text, bool compact) {
  if (text.empty()) return 0;
  if (!take(text, "T") && !take(text, ", ") && !take(text, " ")) return missingNumber;
  trim(text);
  Field hour = takeNumber(text, 2);
  if (hour.digits == 0 || !(take(text, ":") || compact)) return missingNumber;
  const Field minute = takeNumber(text, 2);
  const Field second = take(text, ":") || compact ? takeNumber(text, 2) : Field{};
  double fraction = 0;
  if (take(text, ".") || take(text, ",")) {
    Field part = takeNumber(text);
    for (; part.digits < 9; ++part.digits) part.value *= 10;
    fraction = part.value / 1e6;
  }
  trim(text);
  if (const auto word = firstWord(text); equalsAnyCase(word, "am") || equalsAnyCase(word, "pm")) {
    if (hour.value > 12) return missingNumber;
    hour.value = hour.value % 12 + (equalsAnyCase(word, "pm") ? 12 : 0);
    text.remove_prefix(2);
    trim(text);
  }
  const auto zone = readZone(text);
  const int minutes = hour.value * 60 + minute.value;
  if (!zone || minute.digits != 2 || minute.value > 59 || second.value > 60 || minutes > 24 * 60)
    return missingNumber;
  return ((minutes - *zone) * 60 + second.value) * 1e3 + fraction;
}

/// Midnight of the day, or NaN if there is no such day. Two digits are a year from 1969 to 2068.
double midnight(Field year, int month, int day) {
  if (year.digits == 2) year.value += year.value < 69 ? 2000 : 1900;
  if ((year.digits != 2 && year.digits != 4) || month > 12 || day > 31) return missingNumber;
  // Unlike <chrono>, this has no data-dependent branch to mispredict.
  static constexpr std::array<unsigned, 14> daysBefore{0,   0,   31,  59,  90,  120, 151,
                                                       181, 212, 243, 273, 304, 334, 365};
  const auto leapYearsBefore = [](unsigned y) {
    return (y + 3) / 4 - (y + 99) / 100 + (y + 399) / 400;
  };
  const auto startOf = [&](unsigned m) {
    return 365 * year.value + leapYearsBefore(year.value + (m + 13) / 16) + daysBefore[m];
  };
  constexpr int daysTo1970 = 719'528;
  const unsigned days = startOf(month) + day - 1;
  return day > 0 && days < startOf(month + 1) ? (static_cast<int>(days) - daysTo1970) * 864e5
                                              : missingNumber;
}

std::optional<Cell> dateOf(double monthFirst, double dayFirst) {
  if (std::isnan(monthFirst) && std::isnan(dayFirst)) return std::nullopt;
  const Shape shape = monthFirst == dayFirst   ? Shape::Date
                      : std::isnan(dayFirst)   ? Shape::MonthFirstDate
                      : std::isnan(monthFirst) ? Shape::DayFirstDate
                                               : Shape::AmbiguousDate;
  return Cell{shape, 0, {monthFirst, dayFirst}};
}

std::optional<Cell> dateOf(double time) { return dateOf(time, time); }

/// "2024-03" and "March 2024"
std::optional<Cell> monthOf(Field first, char separator, Field second) {
  if (first.digits == 4 && separator == '-' && second.digits == 2)
    return dateOf(midnight(first, second.value, 1));
  if (first.isName() && second.digits == 4) return dateOf(midnight(second, first.value, 1));
  return std::nullopt;
}

/// The parts of a day, in the order in which they were written.
struct Written {
  Field first;
  Field second;
  Field third;
  char separator;
  char nextSeparator;
};

std::optional<Cell> dayOf(const Written& written, double time, bool yearFirst) {
  const auto& [first, second, third, separator, nextSeparator] = written;
  if (first.isName()) {
    if (!second.isShort()) return std::nullopt;
    return dateOf(midnight(third, first.value, second.value) + time);
  }
  const bool inDigits = second.isShort() && separator == nextSeparator &&
                        (separator == '-' || separator == '/' || separator == '.');
  if (!inDigits && !second.isName()) return std::nullopt;
  if ((first.digits == 4 || yearFirst) && third.isShort())
    return dateOf(midnight(first, second.value, third.value) + time);
  if (!first.isShort()) return std::nullopt;
  const double dayFirst = midnight(third, second.value, first.value) + time;
  if (second.isName()) return dateOf(dayFirst);
  // "1.2.10" is a version.
  if (third.digits == 2 && separator != '/' && first.digits + second.digits < 4)
    return std::nullopt;
  auto cell = dateOf(midnight(third, first.value, second.value) + time, dayFirst);
  if (cell && separator == '.') cell->marks = marks::dots;
  return cell;
}

}  // namespace

double readIsoDate(std::string_view text) {
  if (text.size() < 10 || text[4] != '-' || text[7] != '-') return missingNumber;
  unsigned largest = 0;
  const auto pairAt = [&](std::size_t at) {
    const unsigned tens = text[at] - '0';
    const unsigned ones = text[at + 1] - '0';
    largest = std::max({largest, tens, ones});
    return static_cast<int>((10 * tens + ones) & 0xffU);
  };
  const Field year{100 * pairAt(0) + pairAt(2), 4};
  const int month = pairAt(5);
  const int day = pairAt(8);
  if (largest > 9) return missingNumber;
  text.remove_prefix(10);
  return midnight(year, month, day) + (text.empty() ? 0 : readTime(text, false));
}

std::optional<Cell> readDate(std::string_view text, bool yearFirst, bool bareDigits) {
  if (const auto iso = dateOf(readIsoDate(text))) return iso;
  if (text.size() < 4) return std::nullopt;
  if (isLetter(text[0]) && takeName(text, weekdays) != 0) takeSeparator(text);
  const Field first = takeField(text);
  if (first.value == 0 && first.digits == 0) return std::nullopt;
  if (first.digits == 8 && (bareDigits || text.starts_with('T'))) {
    return dateOf(midnight({first.value / 10000, 4}, first.value / 100 % 100, first.value % 100) +
                  readTime(text, true));
  }
  if (text.empty())
    return bareDigits && first.digits == 4 ? dateOf(midnight(first, 1, 1)) : std::nullopt;

  const char separator = takeSeparator(text);
  if (separator == 0 && first.digits > 2 && first.digits != 4) return std::nullopt;  // "550e8400"
  const Field second = takeField(text);
  if (text.empty()) return separator == 0 ? std::nullopt : monthOf(first, separator, second);
  const char nextSeparator = takeSeparator(text);
  const Field third = takeNumber(text);
  return dayOf({first, second, third, separator, nextSeparator}, readTime(text, false), yearFirst);
}

}  // namespace infogain::cells
