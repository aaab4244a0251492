#include "cells/convention.hpp"

#include <algorithm>
#include <numeric>

namespace infogain::cells {
namespace {

/// A model's format decides where the cells do not. If it is strict, it decides in any case.
const Format& savedOf(const CellRules& rules) {
  static const Format none;
  return rules.saved ? *rules.saved : none;
}

Convention forNumbers(const Tally& tally, const CellRules& rules) {
  const Format& saved = savedOf(rules);
  Convention numbers{.dashIsZero = saved.dashIsZero ||
                                   (tally.marks & (marks::currencies | marks::brackets)) != 0};
  const std::uint32_t points = tally[Shape::PointNumber];
  const std::uint32_t commas = tally[Shape::CommaNumber];
  const bool hasCommas = tally[Shape::AmbiguousComma] > 0;
  const bool hasPoints = tally[Shape::AmbiguousPoint] > 0;
  if (rules.decimal) {
    numbers.isAlternate = rules.decimal == ',';
  } else if (points + commas > 0 && !saved.strict) {
    numbers.isAlternate = commas > points;
  } else if (saved.decimal || saved.strict || (rules.saved && !hasCommas)) {
    // A model that names no mark was trained on points, or on whole numbers.
    numbers.isAlternate = saved.decimal == ',';
    numbers.isAmbiguous = !saved.decimal && hasPoints && rules.usualDecimal == ',';
  } else if (rules.usualDecimal) {
    numbers.isAlternate = rules.usualDecimal == ',';
  } else {
    numbers.isAlternate = hasCommas && rules.semicolons;
    numbers.isAmbiguous = hasCommas || (rules.semicolons && hasPoints);
  }
  return numbers;
}

/// Two-digit years are of 1941 to 2040, unless that tears them apart. Births from "25" to "05" have
/// their widest gap after "05", and so are of 1925 to 2005.
int lastYearOf(const std::bitset<100>& years) {
  constexpr int latest = 2040;
  int lastYear = latest;
  int usualGap = 0;
  int widest = 0;
  for (int year = latest; year > latest - 100 && years.any(); --year) {
    if (!years[year % 100]) continue;
    int gap = 1;
    while (!years[(year + gap) % 100]) ++gap;
    if (usualGap == 0) usualGap = widest = gap;
    // It takes a wide gap to move years to before 1900.
    if (gap <= std::max({widest, 2 * usualGap, year + gap < 2000 ? 25 : 4})) continue;
    widest = gap;
    lastYear = year + (gap / 2);
  }
  return lastYear;
}

Convention forDates(const Tally& tally, const CellRules& rules) {
  const Format& saved = savedOf(rules);
  Convention dates{.kind = Kind::Date};
  dates.isTimes = saved.strict ? saved.times : tally[Shape::Time] > tally.dates();
  if (dates.isTimes) {
    // "59:30" is minutes and seconds beside "1:02:03", and so is "1:25" beside "1:23.4".
    const bool isRace = (tally.marks & marks::pastADay) && (tally.marks & marks::seconds);
    dates.isAlternate = saved.minutesFirst || isRace || (tally.marks & marks::lapTime);
    return dates;
  }
  dates.lastYear =
      static_cast<std::int16_t>(saved.lastYear ? *saved.lastYear : lastYearOf(tally.shortYears));
  const std::uint32_t monthFirst = tally[Shape::MonthFirstDate];
  const std::uint32_t dayFirst = tally[Shape::DayFirstDate];
  const bool isSaved = saved.dateOrder && saved.dateOrder != DateOrder::YearFirst;
  if (rules.dateOrder && rules.dateOrder != DateOrder::YearFirst) {
    dates.isAlternate = rules.dateOrder == DateOrder::DayFirst;
  } else if (monthFirst + dayFirst > 0 && !(isSaved && saved.strict)) {
    dates.isAlternate = dayFirst > monthFirst;
  } else if (isSaved) {
    dates.isAlternate = saved.dateOrder == DateOrder::DayFirst;
  } else {
    dates.isAlternate = (tally.marks & marks::dots) != 0 || rules.semicolons;
    dates.isAmbiguous = tally[Shape::AmbiguousDate] > 0;
  }
  return dates;
}

}  // namespace

void Tally::add(const Tally& other) {
  for (std::size_t shape = 0; shape < shapeCount; ++shape) counts[shape] += other.counts[shape];
  marks |= other.marks;
  shortYears |= other.shortYears;
}

std::uint32_t Tally::sum(Shape first, Shape last) const {
  return std::accumulate(counts.begin() + static_cast<int>(first),
                         counts.begin() + static_cast<int>(last) + 1, 0U);
}

std::uint32_t Convention::straysIn(const Tally& tally) const {
  const std::uint32_t values =
      kind != Kind::Date
          ? tally.numbers() - tally[isAlternate ? Shape::PointNumber : Shape::CommaNumber]
      : isTimes ? tally[Shape::Time]
                : tally.dates() - tally[isAlternate ? Shape::MonthFirstDate : Shape::DayFirstDate];
  return tally.filled() - values;
}

bool Convention::readsLike(const Convention& other, const Tally& tally) const {
  const std::uint32_t dependent = kind == Kind::Date
                                      ? tally.sum(Shape::MonthFirstDate, Shape::Time)
                                      : tally.sum(Shape::PointNumber, Shape::AmbiguousPoint);
  for (int year = 0; year < 100 && lastYear != other.lastYear; ++year) {
    if (tally.shortYears[year] && yearOf(year) != other.yearOf(year)) return false;
  }
  return kind == other.kind && isTimes == other.isTimes &&
         (isAlternate == other.isAlternate || dependent == 0) &&
         (dashIsZero == other.dashIsZero || tally[Shape::Dash] == 0);
}

Convention inferConvention(const Tally& tally, const CellRules& rules,
                           std::optional<Kind> declared) {
  constexpr Convention labels{.kind = Kind::Categorical};
  if (declared == Kind::Categorical) return labels;
  const std::uint32_t dates = std::max(tally.dates(), tally[Shape::Time]);
  const bool isDates = declared ? declared == Kind::Date : dates > tally.numbers();
  const Convention values = isDates ? forDates(tally, rules) : forNumbers(tally, rules);
  if (rules.saved) return values;

  const std::uint32_t filled = tally.filled();
  if (filled == 0) {
    // A column of nothing but "." and "-" holds labels. So does one of "NA" and "null", once
    // `missing` has listed other markers.
    const bool hasLabels =
        tally[Shape::Placeholder] || (rules.replacesMarkers() && tally[Shape::LooseMissing]);
    return hasLabels && !declared ? labels : values;
  }
  if (declared) return values.straysIn(tally) < filled ? values : labels;
  // Among measurements with decimals, "05" is only a padded number.
  const std::uint32_t codes = isDates ? 0 : tally[Shape::Code];
  if (codes > 0 && codes >= tally.decimals()) return labels;
  return (isDates ? dates : tally.numbers()) > filled / 2 ? values : labels;
}

std::string_view markerOf(Shape shape) {
  return shape == Shape::Na             ? "NA"
         : shape == Shape::Dash         ? "-"
         : shape == Shape::QuestionMark ? "?"
                                        : "";
}

bool isMissingAmongLabels(Shape shape, const Tally& tally, const CellRules& rules) {
  if (markerOf(shape).empty()) return shape <= Shape::Missing;
  if (rules.saved) return std::ranges::count(rules.saved->markerLabels, markerOf(shape)) == 0;
  // North America, among "US" and "EMEA".
  if (shape == Shape::Na) return tally[Shape::Capitals] <= tally.filled() / 2;
  // A negative test, among "1+" and "2+". Among "1", "2" and "3+" it is missing.
  if (shape == Shape::Dash && (tally.marks & marks::plusGrade) && tally.numbers() == 0)
    return false;
  // A symbol, among "+" and "*".
  const std::uint32_t placeholders = tally[Shape::Placeholder];
  return !rules.replacesMarkers() &&
         tally[Shape::Symbols] + placeholders <= (tally.filled() + placeholders) / 2;
}

}  // namespace infogain::cells
