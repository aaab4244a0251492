#include "table/sparse_matrix.hpp"

#include <algorithm>
#include <functional>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

#include "core/error.hpp"

namespace infogain {
namespace {

[[noreturn]] void refuse(const std::string& fault) {
  throw Error("invalid-data", "The sparse matrix is malformed: " + fault + ".");
}

void checkPointers(const SparseMatrix& matrix) {
  const std::uint32_t lines = matrix.byRow ? matrix.rows : matrix.columns;
  if (matrix.indptr.size() != std::size_t{lines} + 1) {
    refuse("`indptr` has " + std::to_string(matrix.indptr.size()) + " entries, but " +
           std::to_string(lines) + (matrix.byRow ? " rows" : " columns") +
           " need one more than that many");
  }
  if (matrix.indices.size() != matrix.data.size()) {
    refuse("`indices` has " + std::to_string(matrix.indices.size()) + " entries and `data` has " +
           std::to_string(matrix.data.size()));
  }
  if (matrix.indptr.front() != 0 || !std::ranges::is_sorted(matrix.indptr) ||
      std::cmp_not_equal(matrix.indptr.back(), matrix.data.size())) {
    refuse("`indptr` must rise from 0 to " + std::to_string(matrix.data.size()) +
           ", the number of stored entries");
  }
}

void checkIndices(std::span<const std::uint32_t> indices, std::uint32_t bound) {
  std::uint32_t greatest = 0;
  for (const std::uint32_t index : indices) greatest = std::max(greatest, index);
  if (indices.empty() || greatest < bound) return;
  refuse("`indices` holds " + std::to_string(static_cast<std::int32_t>(greatest)) +
         ", but `shape` allows only 0 to " + std::to_string(bound - 1));
}

/// Sorts the entries of a column by row, sums the repeats and drops the zeros.
SparseNumbers tidy(SparseNumbers column) {
  if (std::ranges::adjacent_find(column.rows, std::greater_equal()) == column.rows.end() &&
      std::ranges::find(column.values, 0.0) == column.values.end()) {
    return column;
  }
  // The position is part of the key, so that repeats are summed in the order given.
  std::vector<std::uint64_t> keys(column.rows.size());
  for (std::size_t i = 0; i < keys.size(); ++i)
    keys[i] = (std::uint64_t{column.rows[i]} << 32U) | i;
  std::ranges::sort(keys);
  std::vector<std::uint32_t> rows;
  std::vector<double> values;
  for (std::size_t i = 0; i < keys.size();) {
    const std::uint32_t row = keys[i] >> 32U;
    double sum = 0;
    for (; i < keys.size() && keys[i] >> 32U == row; ++i)
      sum += column.values[static_cast<std::uint32_t>(keys[i])];
    if (sum == 0) continue;
    rows.push_back(row);
    values.push_back(sum);
  }
  return {std::move(rows), std::move(values)};
}

/// The same matrix in the other format.
Task<SparseMatrix> converted(Context& context, const SparseMatrix& matrix) {
  const std::uint32_t newLines = matrix.byRow ? matrix.columns : matrix.rows;
  checkIndices(matrix.indices, newLines);
  std::vector<std::int32_t> starts(std::size_t{newLines} + 1);
  for (const std::uint32_t index : matrix.indices) ++starts[index];
  std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0);
  co_await context.checkpoint();

  std::vector<std::int32_t> next = starts;
  const auto [indices, sharedIndices] = SharedArray<std::uint32_t>::allocate(matrix.data.size());
  const auto [values, sharedValues] = SharedArray<double>::allocate(matrix.data.size());
  constexpr std::int32_t entriesASlice = 1 << 16;
  for (std::uint32_t line = 0; line + 1 < matrix.indptr.size(); ++line) {
    const std::int32_t begin = matrix.indptr[line];
    const std::int32_t end = matrix.indptr[line + 1];
    for (std::int32_t i = begin; i < end; ++i) {
      const std::int32_t place = next[matrix.indices[i]]++;
      indices[place] = line;
      values[place] = matrix.data[i];
    }
    if (begin / entriesASlice != end / entriesASlice) co_await context.checkpoint();
  }
  co_return SparseMatrix{!matrix.byRow,     matrix.rows,   matrix.columns,
                         std::move(starts), sharedIndices, sharedValues};
}

}  // namespace

Task<SparseMatrix> compress(Context& context, const Columns& columns, bool byRow) {
  std::vector<std::int32_t> starts{0};
  for (const Column& column : columns)
    starts.push_back(starts.back() + static_cast<std::int32_t>(storedNumbers(column).size()));
  const auto [rows, sharedRows] = SharedArray<std::uint32_t>::allocate(starts.back());
  const auto [values, sharedValues] = SharedArray<double>::allocate(starts.back());
  co_await context.parallelFor({.items = columns.size(), .cellsPerItem = cellsPerColumn(columns)},
                               [&](std::size_t index, unsigned) {
                                 const auto& cells = std::get<SparseNumbers>(columns[index].cells);
                                 std::ranges::copy(cells.rows, rows.begin() + starts[index]);
                                 std::ranges::copy(cells.values, values.begin() + starts[index]);
                               });
  const SparseMatrix byColumn{
      false,      columns.at(0).rows, static_cast<std::uint32_t>(columns.size()), std::move(starts),
      sharedRows, sharedValues};
  if (byRow) co_return co_await converted(context, byColumn);
  co_return byColumn;
}

Task<Columns> columnsOf(Context& context, const SparseMatrix& matrix) {
  checkPointers(matrix);
  SparseMatrix byColumn = matrix;
  if (matrix.byRow) byColumn = co_await converted(context, matrix);

  Columns columns(matrix.columns);
  co_await context.parallelFor(
      {.items = columns.size(), .cellsPerItem = 1 + (matrix.data.size() / (columns.size() + 1))},
      [&](std::size_t index, unsigned) {
        const std::size_t first = byColumn.indptr[index];
        const std::size_t count = byColumn.indptr[index + 1] - first;
        SparseNumbers cells{byColumn.indices.slice(first, count),
                            byColumn.data.slice(first, count)};
        checkIndices(cells.rows, matrix.rows);
        columns[index] = {.rows = matrix.rows, .cells = tidy(std::move(cells))};
      });
  co_return columns;
}

}  // namespace infogain
