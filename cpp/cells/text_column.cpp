#include "cells/text_column.hpp"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "cells/column_builder.hpp"
#include "cells/text.hpp"

namespace infogain {
namespace {

using namespace cells;

std::uint32_t noLine(std::uint32_t) { return 0; }

Task<Column> typeCoded(Context& context, const CellRules& rules, std::string name,
                       std::size_t textCount, FunctionRef<std::string_view(std::uint32_t)> textAt,
                       std::span<const std::uint32_t> codes, std::optional<Kind> declared,
                       Warnings& warnings) {
  LabelBuilder builder(rules, declared);
  builder.reserve(codes.size());
  co_await builder.addCoded(context, textCount, textAt, codes);
  Column column = co_await builder.finish(context, {name, rules, noLine, warnings});
  column.name = std::move(name);
  column.rows = codes.size();
  column.declared = declared.has_value();
  co_return column;
}

Task<Column> typeTexts(Context& context, const CellRules& rules, std::string name, TextCells cells,
                       std::optional<Kind> declared, Warnings& warnings) {
  const auto textAt = [&](std::uint32_t code) { return cells.texts[code]; };
  if (cells.codes && cells.codes->size() > ColumnBuilder::fewRows) {
    co_return co_await typeCoded(context, rules, std::move(name), cells.texts.size(), textAt,
                                 *cells.codes, declared, warnings);
  }
  std::vector<std::string_view> decoded;
  if (cells.codes) {
    for (const std::uint32_t code : *cells.codes)
      decoded.push_back(code == missingCode ? "" : textAt(code));
    cells.texts = decoded;
  }

  const auto rows = static_cast<std::uint32_t>(cells.texts.size());
  std::vector<std::string_view> batch(ColumnBuilder::sampleSize);
  const auto batchFrom = [&](std::uint32_t row) {
    const auto texts = cells.texts.subspan(row, std::min<std::size_t>(batch.size(), rows - row));
    std::ranges::transform(texts, batch.begin(), trimmed);
    return std::span(batch).first(texts.size());
  };
  ColumnBuilder builder(rules, {.declared = declared});
  builder.guess(batchFrom(0));
  for (;;) {
    builder.reserve(rows);
    for (std::uint32_t row = 0; row < rows; row += batch.size()) {
      builder.expectGrowth(rows / (row + 1.0));
      co_await builder.add(context, row, {batchFrom(row), cells.memory});
      co_await context.checkpoint(batch.size());
    }
    auto column = co_await builder.finish(context, name, rows, noLine, warnings);
    if (column) co_return *std::move(column);
  }
}

/// The options that a column was read with, for reading it again.
CellRules rulesOf(const Column& column, const Format* saved) {
  CellRules rules;
  if (column.provenance) {
    const Format& format = column.provenance->format;
    rules.missing = format.missing;
    rules.alsoMissing = format.alsoMissing;
    (saved ? rules.usualDecimal : rules.decimal) = format.decimal;
    if (!saved) rules.dateOrder = format.dateOrder;
  }
  return saved ? rules.with(*saved) : rules;
}

/// Whether the column's text would have been read otherwise by the saved format.
bool contradicts(const Column& column, const Provenance& provenance, const Format& saved) {
  const Format& own = provenance.format;
  const auto wasDropped = [&](const std::string& marker) {
    return std::ranges::count(provenance.missingMarkers, marker) > 0;
  };
  if (std::ranges::any_of(saved.markerLabels, wasDropped) || (saved.dashIsZero && wasDropped("-")))
    return true;
  if (column.kind == Kind::Numeric)
    return provenance.isGuess && saved.decimal && saved.decimal != own.decimal.value_or('.');
  if (column.kind != Kind::Date) return false;
  if (own.times) return saved.minutesFirst && !own.minutesFirst;
  const bool dependsOnOrder =
      provenance.isGuess || (own.lastYear && saved.dateOrder == DateOrder::YearFirst);
  if (dependsOnOrder && saved.dateOrder && saved.dateOrder != own.dateOrder) return true;
  if (!own.lastYear || !saved.lastYear || own.lastYear == saved.lastYear) return false;
  const double start = dateOfDigits(*saved.lastYear - 99);
  const double end = dateOfDigits(*saved.lastYear + 1);
  return std::ranges::any_of(storedNumbers(column),
                             [&](double time) { return time < start || time >= end; });
}

[[noreturn]] void refuseToRetype(const Column& column, Kind kind, bool isSaved) {
  throw Error("invalid-data",
              "Column " + inQuotes(column.name) + " of the Table cannot be read as " +
                  (isSaved              ? "the model's training rows were"
                   : kind == Kind::Date ? "dates"
                                        : "labels") +
                  ", because its text is gone. " +
                  (isSaved ? "Pass the file or the rows themselves, so that they are read again."
                           : "Read it again, and give `types` to `readCsv` or `loadTable`."),
              {column.name});
}

template <class Change>
void changeNumbers(Column& column, Change change) {
  RawVector<double> changed(storedNumbers(column).size());
  std::ranges::transform(storedNumbers(column), changed.begin(), change);
  auto* sparse = std::get_if<SparseNumbers>(&column.cells);
  (sparse ? sparse->values : std::get<Numbers>(column.cells).values) = std::move(changed);
}

/// Makes -999 missing in a column of numbers, if the rules list "-999", and counts such cells.
ValueScan dropListedNumbers(Column& column, const CellRules& rules, bool isAlternate) {
  ValueScan found;
  const auto drop = [&](const std::string& marker) {
    const Cell cell = readCell(marker, {});
    if (!(column.kind == Kind::Date ? isDate(cell.shape) : isNumber(cell.shape))) return;
    const double listed = cell.values[isAlternate && !std::isnan(cell.values[1]) ? 1 : 0];
    const std::size_t count = std::ranges::count(storedNumbers(column), listed);
    if (count == 0) return;
    found.tally.counts[static_cast<std::size_t>(Shape::Missing)] += count;
    found.marker.offer(0, marker);
    changeNumbers(column, [&](double value) { return value == listed ? missingNumber : value; });
  };
  if (rules.missing) std::ranges::for_each(*rules.missing, drop);
  std::ranges::for_each(rules.alsoMissing, drop);
  return found;
}

}  // namespace

Task<Column> typeTextColumn(Context& context, std::string name, const TextCells& cells,
                            std::optional<Kind> declared, Warnings& warnings, const Format* saved,
                            CellOptions options) {
  CellRules rules{std::move(options)};
  if (saved) rules = rules.with(*saved);
  co_return co_await typeTexts(context, rules, std::move(name), cells, declared, warnings);
}

Task<Column> asIfRead(Context& context, Column column, std::span<const std::string_view> markers,
                      const CellOptions& options) {
  const CellRules rules{options};
  const Convention convention = inferConvention({}, rules, column.kind);
  ValueScan scan = dropListedNumbers(column, rules, convention.isAlternate);
  const auto note = [&](std::string_view marker) {
    const Cell cell = readCell(marker, rules);
    scan.tally.add(cell);
    scan.addMissing(cell.shape, 0, marker);
  };
  co_await context.inBlocks({markers.size(), 8},
                            [&](Block block) { std::ranges::for_each(block.of(markers), note); });
  column.provenance = provenanceOf(convention, scan, rules);
  co_return column;
}

Task<Column> withKind(Context& context, const Column& column, Kind kind, Warnings& warnings,
                      const Format* saved) {
  if (!saved && kind == column.kind) co_return column;
  const Provenance* provenance = column.provenance.get();
  const CellRules rules = rulesOf(column, saved);
  if (provenance && provenance->texts.size() > 0) {
    std::vector<std::string_view> texts(provenance->texts.size());
    for (std::uint32_t row = 0; row < texts.size(); ++row) texts[row] = provenance->texts[row];
    co_return co_await typeTexts(context, rules, column.name, {.texts = texts}, kind, warnings);
  }
  if (provenance && saved && contradicts(column, *provenance, *saved))
    refuseToRetype(column, kind, true);
  if (const auto* labels = std::get_if<Labels>(&column.cells)) {
    const TextList& texts = *labels->labels;
    const auto textAt = [&](std::uint32_t code) { return texts[code]; };
    co_return co_await typeCoded(context, rules, column.name, texts.size(), textAt, labels->codes,
                                 kind, warnings);
  }

  if (provenance && provenance->isLossy && kind == Kind::Categorical && column.kind != kind)
    refuseToRetype(column, kind, saved);
  Column retyped = column;
  if (saved)
    dropListedNumbers(retyped, CellRules().with(*saved),
                      saved->decimal == ',' || saved->dateOrder == DateOrder::DayFirst);
  // A number that came as such is milliseconds, unless the model was trained on "20240131".
  if (kind == Kind::Date && column.kind == Kind::Numeric &&
      (provenance || (saved && saved->digitDates))) {
    changeNumbers(retyped, [&](double value) {
      const double time = dateOfDigits(value);
      if (!std::isnan(time) || std::isnan(value)) return time;
      if (!saved) refuseToRetype(column, kind, false);
      return provenance || value < 1e8 ? time : value;
    });
    if (provenance)
      (retyped.provenance = std::make_shared<Provenance>(*provenance))->format.digitDates = true;
  }
  retyped.kind = kind;
  co_return retyped;
}

}  // namespace infogain
