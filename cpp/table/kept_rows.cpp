#include "table/kept_rows.hpp"

#include <span>
#include <utility>

namespace infogain {
namespace {

template <class T>
Task<> gather(Context& context, SharedArray<T>& cells, std::span<const std::uint32_t> rows) {
  RawVector<T> kept(rows.size());
  co_await context.inParts(rows.size(), context.partsFor(rows.size()), [&](Block block) {
    for (const std::size_t i : block) kept[i] = cells[rows[i]];
  });
  cells = std::move(kept);
}

Task<> gather(Context& context, SparseNumbers& sparse, std::span<const std::uint32_t> positions) {
  RawVector<std::uint32_t> rows;
  RawVector<double> values;
  rows.reserve(sparse.rows.size());
  values.reserve(sparse.rows.size());
  co_await context.inBlocks(sparse.rows.size(), [&](Block block) {
    for (const std::size_t i : block) {
      if (positions[sparse.rows[i]] == missingCode) continue;
      rows.push_back(positions[sparse.rows[i]]);
      values.push_back(sparse.values[i]);
    }
  });
  sparse = {std::move(rows), std::move(values)};
}

}  // namespace

Task<KeptRows> KeptRows::only(Context& context, RawVector<std::uint32_t> rows,
                              std::uint32_t tableRows) {
  KeptRows kept;
  if (rows.size() == tableRows) co_return kept;
  co_await fill(context, kept.positions_, tableRows, missingCode);
  co_await context.inBlocks(rows.size(), [&](Block block) {
    for (const std::size_t position : block) kept.positions_[rows[position]] = position;
  });
  kept.rows_ = std::move(rows);
  co_return kept;
}

Task<KeptRows> KeptRows::narrowed(Context& context, RawVector<std::uint32_t> positions,
                                  std::uint32_t keptCount) const {
  if (dropped() > 0) co_await renumber(context, positions, rows_, positions);
  co_return co_await only(context, std::move(positions), keptCount + dropped());
}

Task<Column> KeptRows::of(Context& context, Column column) const {
  if (dropped() == 0) co_return column;
  column.rows = static_cast<std::uint32_t>(rows_.size());
  if (auto* numbers = std::get_if<Numbers>(&column.cells)) {
    co_await gather(context, numbers->values, rows_);
  } else if (auto* labels = std::get_if<Labels>(&column.cells)) {
    co_await gather(context, labels->codes, rows_);
  } else {
    co_await gather(context, std::get<SparseNumbers>(column.cells), positions_);
  }
  co_return column;
}

}  // namespace infogain
