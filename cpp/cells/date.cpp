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
  if (field.isShort() && text.size() > 2 && isLetter(text[0]) &&
      isAmong(firstWord(text), "st|nd|rd|th"))
    text.remove_prefix(2);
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

/// The milliseconds of ".25" or ",25", if the text starts with that.
double takeFraction(std::string_view& text) {
  if (!take(text, ".") && !take(text, ",")) return 0;
  Field part = takeNumber(text);
  for (; part.digits < 9; ++part.digits) part.value *= 10;
  return part.value / 1e6;
}

/// The milliseconds of "10:20", "1:05:30.25 PM" or "10:20+01:00", or NaN. A compact one is "1020".
double readClock(std::string_view& text, bool compact) {
  Field hour = takeNumber(text, 2);
  if (hour.digits == 0 || !(take(text, ":") || compact)) return missingNumber;
  const Field minute = takeNumber(text, 2);
  const Field second = take(text, ":") || compact ? takeNumber(text, 2) : Field{};
  const double fraction = takeFraction(text);
  trim(text);
  if (!text.empty() && (lowered(text[0]) == 'a' || lowered(text[0]) == 'p')) {
    const std::size_t size = equalsAnyCase(text.substr(1, 3), ".m.") ? 4 : 2;
    if (hour.value > 12 || (size == 2 && !equalsAnyCase(text.substr(1, 1), "m")))
      return missingNumber;
    hour.value = hour.value % 12 + (lowered(text[0]) == 'p' ? 12 : 0);
    text.remove_prefix(size);
    trim(text);
  }
  const auto zone = readZone(text);
  const int minutes = hour.value * 60 + minute.value;
  if (!zone || minute.digits != 2 || minute.value > 59 || second.value > 60 || minutes > 24 * 60)
    return missingNumber;
  return ((minutes - *zone) * 60 + second.value) * 1e3 + fraction;
}

/// The milliseconds of what follows a date, or NaN if that is no time. SAS joins them by a colon.
double readTime(std::string_view& text, bool compact) {
  if (text.empty()) return 0;
  if (!take(text, "T") && !take(text, ", ") && !take(text, " ") && !take(text, ":"))
    return missingNumber;
  trim(text);
  return readClock(text, compact);
}

/// A time with no date: "9:15 PM", or a duration such as "36:00:00" or "1:23.4".
std::optional<Cell> timeOf(std::string_view text) {
  std::string_view rest = text;
  const Field first = takeNumber(rest, 3);
  const Field second = take(rest, ":") ? takeNumber(rest) : Field{};
  if (second.digits != 2 || second.value > 59) return std::nullopt;
  const double count = (first.value * 60.0) + second.value;
  if (rest.empty())
    return Cell{Shape::Time, first.value > 24 ? marks::pastADay : 0, {count * 6e4, count * 1e3}};
  const bool hasSeconds = take(rest, ":");
  const Field third = hasSeconds ? takeNumber(rest) : Field{};
  if (hasSeconds && (third.digits != 2 || third.value > 60)) return std::nullopt;
  const double fraction = takeFraction(rest);
  // "10:00-11:00" is a range and not a zone.
  if (!hasSeconds && rest.find_first_of("+-") != npos) return std::nullopt;
  const double time = !rest.empty() ? readClock(text, false)
                      : hasSeconds  ? ((count * 60 + third.value) * 1e3) + fraction
                                    : (count * 1e3) + fraction;
  if (!(time >= 0)) return std::nullopt;
  return Cell{Shape::Time,
              hasSeconds     ? marks::seconds
              : rest.empty() ? marks::lapTime
                             : 0,
              {time, time}};
}

/// Midnight of the day, or NaN if there is no such day. Two digits are a year from 2000 on.
double midnight(Field year, int month, int day) {
  if (year.digits == 2) year.value += 2000;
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

std::optional<Cell> dateOf(double monthFirst, double dayFirst, Field year, Marks seen) {
  if (std::isnan(monthFirst) && std::isnan(dayFirst)) return std::nullopt;
  const Shape shape = monthFirst == dayFirst   ? Shape::Date
                      : std::isnan(dayFirst)   ? Shape::MonthFirstDate
                      : std::isnan(monthFirst) ? Shape::DayFirstDate
                                               : Shape::AmbiguousDate;
  return Cell{shape,
              seen,
              {monthFirst, dayFirst},
              static_cast<std::int8_t>(year.digits == 2 ? year.value : -1)};
}

std::optional<Cell> dateOf(double time, Field year = {}, Marks seen = 0) {
  return dateOf(time, time, year, seen);
}

/// "2024-03", "March 2024" and Excel's "Mar-24". "March 24" is a day without a year.
std::optional<Cell> monthOf(Field first, char separator, Field second) {
  if (first.digits == 4 && separator == '-' && second.digits == 2)
    return dateOf(midnight(first, second.value, 1));
  if (first.isName() && (second.digits == 4 || separator == '-'))
    return dateOf(midnight(second, first.value, 1), second);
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
    return dateOf(midnight(third, first.value, second.value) + time, third);
  }
  const bool inDigits = second.isShort() && separator == nextSeparator &&
                        (separator == '-' || separator == '/' || separator == '.');
  if (!inDigits && !second.isName()) return std::nullopt;
  if ((first.digits == 4 || yearFirst) && third.isShort())
    return dateOf(midnight(first, second.value, third.value) + time, first);
  if (!first.isShort()) return std::nullopt;
  const double dayFirst = midnight(third, second.value, first.value) + time;
  if (second.isName()) return dateOf(dayFirst, third);
  // "1.2.10" is a version.
  if (third.digits == 2 && separator != '/' && first.digits + second.digits < 4)
    return std::nullopt;
  return dateOf(midnight(third, first.value, second.value) + time, dayFirst, third,
                separator == '.' ? marks::dots : 0);
}

}  // namespace

double dateOfDigits(double digits) {
  if (digits < 0 || digits >= 1e8 || digits != std::floor(digits)) return missingNumber;
  const auto whole = static_cast<int>(digits);
  return whole >= 1000 && whole < 10'000
             ? midnight({whole, 4}, 1, 1)
             : midnight({whole / 10'000, 4}, whole / 100 % 100, whole % 100);
}

double inCentury(double time, int shortYear, int lastYear) {
  constexpr double day = 864e5;
  constexpr double march2000 = 11'017 * day;
  // 2000 has a leap day, and 1900 has none.
  if (2000 + shortYear > lastYear) time -= (time < march2000 ? 36'524 : 36'525) * day;
  return 1900 + shortYear > lastYear ? time - (36'524 * day) : time;
}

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
  // What `toISOString` and most databases write, without the general clock's many branches.
  const bool hasMillis = text.size() == 24 && text[19] == '.' && text[23] == 'Z';
  if ((hasMillis || text.size() == 19 || (text.size() == 20 && text[19] == 'Z')) &&
      (text[10] == 'T' || text[10] == ' ') && text[13] == ':' && text[16] == ':') {
    const int hour = pairAt(11);
    const int minute = pairAt(14);
    const int second = pairAt(17);
    const int millis = hasMillis ? (10 * pairAt(20)) + (pairAt(21) % 10) : 0;
    if (largest <= 9 && hour < 24 && minute < 60 && second < 60)
      return midnight(year, month, day) + ((((hour * 60) + minute) * 60 + second) * 1e3) + millis;
  }
  text.remove_prefix(10);
  return midnight(year, month, day) + (text.empty() ? 0 : readTime(text, false));
}

std::optional<Cell> readDate(std::string_view text, bool yearFirst, bool bareDigits) {
  if (const auto iso = dateOf(readIsoDate(text))) return iso;
  if (text.size() < 4) return std::nullopt;
  if (isDigit(text[0]) && (text[1] == ':' || text[2] == ':' || text[3] == ':')) return timeOf(text);
  if (isLetter(text[0]) && takeName(text, weekdays) != 0) takeSeparator(text);
  const Field first = takeField(text);
  if (first.value == 0 && first.digits == 0) return std::nullopt;
  if (first.digits == 8 && (bareDigits || text.starts_with('T'))) {
    const Marks seen = text.starts_with('T') ? 0 : marks::digitDate;
    return dateOf(dateOfDigits(first.value) + readTime(text, true), {}, seen);
  }
  if (text.empty()) {
    if (!bareDigits || first.digits != 4) return std::nullopt;
    return dateOf(midnight(first, 1, 1), {}, marks::digitDate);
  }

  const char separator = takeSeparator(text);
  if (separator == 0 && first.digits > 2 && first.digits != 4) return std::nullopt;  // "550e8400"
  const Field second = takeField(text);
  if (text.empty()) return separator == 0 ? std::nullopt : monthOf(first, separator, second);
  const char nextSeparator = takeSeparator(text);
  const Field third = takeNumber(text);
  return dayOf({first, second, third, separator, nextSeparator}, readTime(text, false), yearFirst);
}

}  // namespace infogain::cells
