#include "table/kept_rows.hpp"

#include <algorithm>
#include <cassert>
#include <span>
#include <utility>

namespace infogain {
namespace {

template <class T>
Task<> gather(Context& context, SharedArray<T>& cells, std::span<const std::uint32_t> rows) {
  RawVector<T> kept(rows.size());
  co_await context.inParts(rows.size(), context.partsFor(rows.size()), [&](Block block, unsigned) {
    for (const std::size_t i : block) kept[i] = cells[rows[i]];
  });
  cells = std::move(kept);
}

SparseNumbers gather(const SparseNumbers& sparse, std::span<const std::uint32_t> positions) {
  RawVector<std::uint32_t> rows;
  RawVector<double> values;
  rows.reserve(sparse.rows.size());
  values.reserve(sparse.rows.size());
  for (std::size_t i = 0; i < sparse.rows.size(); ++i) {
    if (positions[sparse.rows[i]] == missingCode) continue;
    rows.push_back(positions[sparse.rows[i]]);
    values.push_back(sparse.values[i]);
  }
  return {std::move(rows), std::move(values)};
}

}  // namespace

KeptRows::KeptRows(RawVector<std::uint32_t> rows, std::uint32_t tableRows) {
  assert(std::ranges::is_sorted(rows));
  if (rows.size() == tableRows) return;
  rows_ = std::move(rows);
  positions_.assign(tableRows, missingCode);
  for (std::uint32_t position = 0; position < rows_.size(); ++position)
    positions_[rows_[position]] = position;
}

KeptRows KeptRows::narrowed(RawVector<std::uint32_t> positions, std::uint32_t keptCount) const {
  if (dropped() > 0) renumber(positions, rows_, positions);
  return {std::move(positions), keptCount + dropped()};
}

Task<Column> KeptRows::of(Context& context, Column column) const {
  if (dropped() == 0) co_return column;
  column.rows = static_cast<std::uint32_t>(rows_.size());
  if (auto* numbers = std::get_if<Numbers>(&column.cells)) {
    co_await gather(context, numbers->values, rows_);
  } else if (auto* labels = std::get_if<Labels>(&column.cells)) {
    co_await gather(context, labels->codes, rows_);
  } else {
    column.cells = gather(std::get<SparseNumbers>(column.cells), positions_);
  }
  co_return column;
}

}  // namespace infogain
