#include "csv/sample.hpp"

#include <algorithm>

namespace infogain::csv {

Sample::Sample(std::string_view source, const Chunk& chunk, const CellRules& rules) : text(source) {
  constexpr std::size_t maxCells = 6000;
  std::size_t cells = 0;
  for (const Record& record : chunk.records) {
    if (cells > maxCells) break;
    Row row{record, {}, {}, {}};
    const std::uint32_t columns = std::min(record.extent, maxColumns);
    row.texts.reserve(columns);
    row.shapes.reserve(columns);
    row.values.reserve(columns);
    for (std::uint32_t column = 0; column < columns; ++column) {
      const std::string& cell = row.texts.emplace_back(copyCell(text, record, column));
      const Cell parsed = readCell(cell, rules);
      row.shapes.push_back(parsed.shape);
      row.values.push_back(parsed.values);
      row.filled += !cell.empty();
    }
    row.followsBlank = !rows.empty() && record.begin() > rows.back().end() + 1;
    cells += row.texts.size();
    rows.push_back(std::move(row));
  }
}

Tally Sample::tally(std::uint32_t column, std::size_t first) const {
  Tally counted;
  for (std::size_t row = first; row < rows.size(); ++row) {
    if (column < rows[row].shapes.size()) counted.add(Cell{rows[row].shapes[column]});
  }
  return counted;
}

Kind Sample::kindBelow(std::uint32_t column, std::size_t first) const {
  const Tally below = tally(column, first);
  const std::uint32_t numbers = below.numbers();
  const std::uint32_t dates = below.sum(Shape::Date, Shape::Time);
  if (numbers + dates == 0 || 2 * std::max(numbers, dates) < below.filled())
    return Kind::Categorical;
  return dates > numbers ? Kind::Date : Kind::Numeric;
}

bool Sample::recurs(std::size_t row, std::uint32_t column) const {
  return std::ranges::any_of(std::span(rows).subspan(row + 1), [&](const Row& later) {
    return later.text(column) == rows[row].text(column);
  });
}

}  // namespace infogain::csv
