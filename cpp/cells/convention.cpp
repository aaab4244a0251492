#include "cells/convention.hpp"

#include <numeric>

namespace infogain::cells {
namespace {

Convention forNumbers(const Tally& tally, const CellRules& rules) {
  Convention numbers{.dashIsZero = (tally.marks & (marks::currencies | marks::brackets)) != 0};
  const std::uint32_t points = tally[Shape::PointNumber];
  const std::uint32_t commas = tally[Shape::CommaNumber];
  if (rules.decimal) {
    numbers.continental = rules.decimal == ',';
  } else if (points + commas > 0) {
    numbers.continental = commas > points;
  } else if (rules.usualDecimal) {
    numbers.continental = rules.usualDecimal == ',';
  } else {
    const bool hasCommas = tally[Shape::AmbiguousComma] > 0;
    numbers.continental = hasCommas && rules.semicolons;
    numbers.isAmbiguous = hasCommas || (rules.semicolons && tally[Shape::AmbiguousPoint] > 0);
  }
  return numbers;
}

Convention forDates(const Tally& tally, const CellRules& rules) {
  Convention dates{.kind = Kind::Date};
  const std::uint32_t monthFirst = tally[Shape::MonthFirstDate];
  const std::uint32_t dayFirst = tally[Shape::DayFirstDate];
  if (rules.dateOrder && rules.dateOrder != DateOrder::YearFirst) {
    dates.continental = rules.dateOrder == DateOrder::DayFirst;
  } else if (monthFirst + dayFirst > 0) {
    dates.continental = dayFirst > monthFirst;
  } else {
    dates.continental = (tally.marks & marks::dots) != 0 || rules.semicolons;
    dates.isAmbiguous = tally[Shape::AmbiguousDate] > 0;
  }
  return dates;
}

}  // namespace

void Tally::add(const Tally& other) {
  for (std::size_t shape = 0; shape < shapeCount; ++shape) counts[shape] += other.counts[shape];
  marks |= other.marks;
}

std::uint32_t Tally::sum(Shape first, Shape last) const {
  return std::accumulate(counts.begin() + static_cast<int>(first),
                         counts.begin() + static_cast<int>(last) + 1, 0U);
}

std::uint32_t Convention::straysIn(const Tally& tally) const {
  const std::uint32_t values =
      kind == Kind::Date ? tally.sum(Shape::Date, Shape::AmbiguousDate) -
                               tally[continental ? Shape::MonthFirstDate : Shape::DayFirstDate]
                         : tally.sum(Shape::Whole, Shape::Code) -
                               tally[continental ? Shape::PointNumber : Shape::CommaNumber];
  return tally.filled() - values;
}

bool Convention::readsLike(const Convention& other, const Tally& tally) const {
  const std::uint32_t dependent = kind == Kind::Date
                                      ? tally.sum(Shape::MonthFirstDate, Shape::AmbiguousDate)
                                      : tally.sum(Shape::PointNumber, Shape::AmbiguousPoint);
  return kind == other.kind && (continental == other.continental || dependent == 0) &&
         (dashIsZero == other.dashIsZero || tally[Shape::Dash] == 0);
}

Convention inferConvention(const Tally& tally, const CellRules& rules,
                           std::optional<Kind> declared) {
  constexpr Convention labels{.kind = Kind::Categorical};
  if (declared == Kind::Categorical) return labels;
  const std::uint32_t numbers = tally.sum(Shape::Whole, Shape::Code);
  const std::uint32_t dates = tally.sum(Shape::Date, Shape::AmbiguousDate);
  const bool isDates = declared ? declared == Kind::Date : dates > numbers;
  const Convention values = isDates ? forDates(tally, rules) : forNumbers(tally, rules);

  const std::uint32_t filled = tally.filled();
  // With `missing: ["-999"]`, a column of nothing but "NA" and "null" holds labels.
  if (filled == 0)
    return rules.missing && !declared && tally[Shape::LooseMissing] ? labels : values;
  if (declared) return values.straysIn(tally) < filled ? values : labels;
  // Among measurements with decimals, "05" is only a padded number.
  const std::uint32_t codes = isDates ? 0 : tally[Shape::Code];
  if (codes > 0 && codes >= tally.sum(Shape::PointNumber, Shape::AmbiguousPoint)) return labels;
  return (isDates ? dates : numbers) > filled / 2 ? values : labels;
}

bool isMissingAmongLabels(Shape shape, const Tally& tally, const CellRules& rules) {
  switch (shape) {
    case Shape::Missing:
      return true;
    case Shape::Na:  // North America, among "US" and "EMEA"
      return tally[Shape::Capitals] <= tally.filled() / 2;
    case Shape::Dash:
    case Shape::QuestionMark:  // A grade, among "+" and "++"
      return !rules.missing && tally[Shape::Symbols] <= tally.filled() / 2;
    default:
      return false;
  }
}

}  // namespace infogain::cells
