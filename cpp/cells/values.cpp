#include "cells/values.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <vector>

#include "cells/amount.hpp"
#include "cells/date.hpp"
#include "cells/qualifiers.hpp"

namespace infogain::cells {
namespace {

/// Reads texts up to the first that `amounts` cannot, and counts them.
std::size_t readAmounts(const AmountReader& amounts, std::span<const std::string_view> texts,
                        std::uint32_t firstRow, double* values, ValueScan& found) {
  for (std::size_t i = 0; i < texts.size(); ++i) {
    const auto [shape, value] = amounts.read(texts[i]);
    if (shape == Shape::Text) return i;
    values[i] = value;
    ++found.tally.counts[static_cast<std::size_t>(shape)];
    if (found.ambiguous.row == missingCode && shape >= Shape::AmbiguousComma)
      found.ambiguous.offer(firstRow + i, texts[i]);
  }
  return texts.size();
}

}  // namespace

void ValueScan::add(const ValueScan& other) {
  tally.add(other.tally);
  stray.offer(other.stray.row, other.stray.text);
  ambiguous.offer(other.ambiguous.row, other.ambiguous.text);
  marker.offer(other.marker.row, other.marker.text);
  spellings.bits |= other.spellings.bits;
  hasDigitsInStrays |= other.hasDigitsInStrays;
  hasQualifiers |= other.hasQualifiers;
}

void ValueScan::addMissing(Shape shape, std::uint32_t row, std::string_view text) {
  if (shape == Shape::Empty) return;
  (isMarker(shape) ? marker : stray).offer(row, text);
  if (shape != Shape::Text || std::ranges::none_of(text, isDigit)) return;
  hasDigitsInStrays = true;
  if (const auto parts = splitQualified(text)) hasQualifiers |= parts->isLimit || parts->hasFlag;
}

ValueScan readValues(const Texts& texts, std::uint32_t firstRow, const Convention& convention,
                     const CellRules& rules, std::optional<Kind> declared, double* values) {
  ValueScan found;
  // The fast path would take a listed marker such as -999 for a number, so it stops short of one.
  std::size_t listed = 0;
  // After "$5" or "5%" the next cell is likely the same, so the fast path is not tried.
  bool mayBePlain = true;
  for (std::size_t i = 0; i < texts.size(); ++i) {
    if (convention.kind == Kind::Numeric && mayBePlain) {
      listed = rules.listsMarkers() ? std::max(listed, i) : texts.size();
      while (listed < texts.size() && !isListedMissing(texts[listed], rules)) ++listed;
      const PlainRun run = readPlainNumbers({texts.subspan(i, listed - i), texts.buffer},
                                            convention.isAlternate, values + i, found.tally.counts);
      if (run.hasNumbers) found.tally.marks |= marks::bare;
      if (run.firstAmbiguous < run.size)
        found.ambiguous.offer(firstRow + i + run.firstAmbiguous, texts[i + run.firstAmbiguous]);
      found.spellings.bits |= run.spellings.bits;
      i += run.size;
    } else if (convention.kind == Kind::Date && !convention.isTimes && !rules.listsMarkers()) {
      const std::size_t first = i;
      while (i < texts.size() && texts[i].size() <= maxValueBytes &&
             !std::isnan(values[i] = readIsoDate(texts[i])))
        ++i;
      found.tally.counts[static_cast<std::size_t>(Shape::Date)] += i - first;
    }
    if (i == texts.size()) break;
    const Cell cell = readCell(texts[i], rules, declared, convention.kind);
    const auto row = static_cast<std::uint32_t>(firstRow + i);
    found.tally.add(cell);
    mayBePlain = cell.marks <= marks::bare && cell.shape != Shape::Exact;
    values[i] = convention.valueOf(cell);
    if (std::isnan(values[i])) {
      found.addMissing(cell.shape, row, texts[i]);
    } else if (found.ambiguous.row == missingCode &&
               std::islessgreater(cell.values[0], cell.values[1])) {
      found.ambiguous.offer(row, texts[i]);
    }
    if (cell.marks > marks::bare && isNumber(cell.shape) && !std::isnan(values[i]) &&
        !rules.listsMarkers())
      i += readAmounts({texts[i], cell, convention.isAlternate}, texts.subspan(i + 1), row + 1,
                       values + i + 1, found);
  }
  return found;
}

bool hasMoreValuesThan(std::size_t count, std::span<const double> values) {
  std::vector<double> seen;
  return std::ranges::any_of(values, [&](double value) {
    if (!std::isnan(value) && std::ranges::find(seen, value) == seen.end()) seen.push_back(value);
    return seen.size() > count;
  });
}

bool toleratesStrays(const Convention& convention, const Tally& tally,
                     std::span<const double> values) {
  return areRare(convention.straysIn(tally), tally) || hasMoreValuesThan(maxLevels, values);
}

void reportValues(const Convention& convention, const ValueScan& scan,
                  const ColumnMessages& messages) {
  if (convention.isAmbiguous) messages.ambiguous(convention, scan.ambiguous);
  if (const std::uint32_t strays = convention.straysIn(scan.tally))
    messages.straysAreMissing(convention.kind, strays, scan.stray);
  const Marks seen = convention.kind == Kind::Numeric ? scan.tally.marks : 0;
  const Marks rivals = seen & marks::percent ? marks::percent | marks::bare : 0;
  if (std::popcount(seen & (marks::currencies | rivals)) > 1) messages.mixedUnits();

  const bool isSaved = messages.rules.saved && messages.rules.saved->lastYear;
  if (convention.kind != Kind::Date || convention.isTimes || isSaved) return;
  // Nearly every program takes "69" to "99" for the 1900s, so only earlier years are news.
  for (int year = convention.lastYear - 99; year < 1969; ++year) {
    if (scan.tally.shortYears[year % 100]) return messages.shortYears(year);
  }
}

std::shared_ptr<Provenance> provenanceOf(const Convention& convention, const ValueScan& scan,
                                         const CellRules& rules) {
  const Tally& tally = scan.tally;
  const auto provenance = std::make_shared<Provenance>();
  Format& format = provenance->format;
  format.missing = rules.missing;
  format.alsoMissing = rules.alsoMissing;
  format.strict = convention.straysIn(tally) > 0;
  if (convention.kind == Kind::Numeric) {
    // A point goes without saying, unless "1,234" needs it.
    if (convention.isAlternate || tally[Shape::AmbiguousComma] > 0)
      format.decimal = convention.isAlternate ? ',' : '.';
    format.dashIsZero = convention.dashIsZero;
    provenance->isGuess = tally.sum(Shape::PointNumber, Shape::CommaNumber) == 0 &&
                          tally.sum(Shape::AmbiguousComma, Shape::AmbiguousPoint) > 0;
  } else if (convention.isTimes) {
    format.times = true;
    format.minutesFirst = convention.isAlternate;
  } else {
    format.dateOrder = rules.dateOrder;
    if (tally.dates() > tally[Shape::Date] && rules.dateOrder != DateOrder::YearFirst)
      format.dateOrder = convention.isAlternate ? DateOrder::DayFirst : DateOrder::MonthFirst;
    if (tally.shortYears.any()) format.lastYear = convention.lastYear;
    format.digitDates = (tally.marks & marks::digitDate) != 0;
    provenance->isGuess = tally.sum(Shape::MonthFirstDate, Shape::DayFirstDate) == 0 &&
                          tally[Shape::AmbiguousDate] > 0;
  }
  const std::uint32_t zeros = convention.dashIsZero ? tally[Shape::Dash] : 0;
  provenance->markerCount = tally.sum(Shape::Missing, Shape::QuestionMark) - zeros;
  provenance->firstMarker = scan.marker.text;
  for (const Shape shape : {Shape::Na, Shape::Dash, Shape::QuestionMark}) {
    if (tally[shape] > (shape == Shape::Dash ? zeros : 0))
      provenance->missingMarkers.emplace_back(markerOf(shape));
  }
  provenance->isLossy = format.strict || scan.spellings.mayCollide(0) || tally[Shape::Code] > 0 ||
                        tally.sum(Shape::LooseMissing, Shape::Placeholder) > 0;
  return provenance;
}

}  // namespace infogain::cells
