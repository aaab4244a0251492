#include "table/kept_rows.hpp"

#include <span>
#include <utility>

namespace infogain {
namespace {

template <class T>
SharedArray<T> gather(const SharedArray<T>& cells, std::span<const std::uint32_t> rows) {
  const auto [items, kept] = SharedArray<T>::allocate(rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) items[i] = cells[rows[i]];
  return kept;
}

}  // namespace

KeptRows::KeptRows(std::vector<std::uint32_t> rows, std::uint32_t tableRows) {
  if (rows.size() == tableRows) return;
  rows_ = std::move(rows);
  positions_.assign(tableRows, missingCode);
  for (std::uint32_t position = 0; position < rows_.size(); ++position)
    positions_[rows_[position]] = position;
}

KeptRows KeptRows::narrowed(std::vector<std::uint32_t> positions, std::uint32_t keptCount) const {
  if (dropped() > 0) {
    for (std::uint32_t& position : positions) position = rows_[position];
  }
  return {std::move(positions), keptCount + dropped()};
}

Column KeptRows::of(const Column& column) const {
  Column kept = column;
  if (dropped() == 0) return kept;
  kept.rows = static_cast<std::uint32_t>(rows_.size());
  if (auto* numbers = std::get_if<Numbers>(&kept.cells)) {
    numbers->values = gather(numbers->values, rows_);
  } else if (auto* labels = std::get_if<Labels>(&kept.cells)) {
    labels->codes = gather(labels->codes, rows_);
  } else {
    const auto& sparse = std::get<SparseNumbers>(column.cells);
    std::vector<std::uint32_t> rows;
    std::vector<double> values;
    rows.reserve(sparse.rows.size());
    values.reserve(sparse.rows.size());
    for (std::size_t i = 0; i < sparse.rows.size(); ++i) {
      if (positions_[sparse.rows[i]] == missingCode) continue;
      rows.push_back(positions_[sparse.rows[i]]);
      values.push_back(sparse.values[i]);
    }
    kept.cells = SparseNumbers{std::move(rows), std::move(values)};
  }
  return kept;
}

}  // namespace infogain
