#include "table/sparse_matrix.hpp"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "core/error.hpp"
#include "core/raw_vector.hpp"
#include "core/sort.hpp"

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
Task<> tidy(Context& context, SparseNumbers& column) {
  // The position is part of the key, so that repeats are summed in the order given.
  RawVector<std::uint64_t> keys(column.rows.size());
  for (std::size_t i = 0; i < keys.size(); ++i)
    keys[i] = (std::uint64_t{column.rows[i]} << 32U) | i;
  co_await sort(context, keys);
  RawVector<std::uint32_t> rows;
  RawVector<double> values;
  rows.reserve(keys.size());
  values.reserve(keys.size());
  double sum = 0;
  co_await context.inBlocks(keys.size(), [&](Block block) {
    for (const std::size_t i : block) {
      const std::uint32_t row = keys[i] >> 32U;
      sum += column.values[static_cast<std::uint32_t>(keys[i])];
      if (sum == 0 || (i + 1 < keys.size() && keys[i + 1] >> 32U == row)) continue;
      rows.push_back(row);
      values.push_back(std::exchange(sum, 0));
    }
  });
  column = {std::move(rows), std::move(values)};
}

/// Checks a column's rows, and tidies it if it needs that.
Task<> checkColumn(Context& context, SparseNumbers& column, std::uint32_t rows) {
  checkIndices(column.rows, rows);
  std::uint32_t faults = std::ranges::count(column.values, 0.0);
  for (std::size_t i = 1; i < column.rows.size(); ++i)
    faults += column.rows[i - 1] >= column.rows[i] ? 1 : 0;
  return faults == 0 ? Task<>() : tidy(context, column);
}

/// The same matrix in the other format.
Task<SparseMatrix> converted(Context& context, const SparseMatrix& matrix) {
  const std::uint32_t newLines = matrix.byRow ? matrix.columns : matrix.rows;
  const std::size_t entries = matrix.data.size();
  // Each line's start is put a place late, and moves to the next line's as its entries are added.
  RawVector<std::int32_t> starts;
  starts.assign(std::size_t{newLines} + 1, 0);
  co_await context.inBlocks(entries, [&](Block block) {
    checkIndices(block.of(matrix.indices), newLines);
    for (const std::uint32_t index : block.of(matrix.indices)) ++starts[index + 1];
  });
  countsToStarts(starts);

  RawVector<std::uint32_t> indices(entries);
  RawVector<double> values(entries);
  std::uint32_t reached = 0;
  // The writes are all over memory that is new, so a block is kept short.
  co_await context.inBlocks({entries, 2}, [&](Block block) {
    std::uint32_t line = reached;
    for (std::size_t i = block.first; i < block.last; ++line) {
      for (const auto end = std::min<std::size_t>(matrix.indptr[line + 1], block.last); i < end;
           ++i) {
        const std::int32_t place = starts[matrix.indices[i] + 1]++;
        indices[place] = line;
        values[place] = matrix.data[i];
      }
      reached = line;
    }
  });
  co_return SparseMatrix{!matrix.byRow,     matrix.rows,        matrix.columns,
                         std::move(starts), std::move(indices), std::move(values)};
}

}  // namespace

Task<SparseMatrix> compress(Context& context, const Columns& columns, bool byRow) {
  std::vector<std::int32_t> starts{0};
  for (const Column& column : columns)
    starts.push_back(starts.back() + static_cast<std::int32_t>(storedNumbers(column).size()));
  RawVector<std::uint32_t> rows(starts.back());
  RawVector<double> values(starts.back());
  for (std::size_t index = 0; index < columns.size(); ++index) {
    const auto& cells = std::get<SparseNumbers>(columns[index].cells);
    std::ranges::copy(cells.rows, rows.data() + starts[index]);
    std::ranges::copy(cells.values, values.data() + starts[index]);
    co_await context.checkpoint(1 + cells.rows.size());
  }
  const SparseMatrix byColumn{false,
                              columns.at(0).rows,
                              static_cast<std::uint32_t>(columns.size()),
                              std::move(starts),
                              std::move(rows),
                              std::move(values)};
  if (byRow) co_return co_await converted(context, byColumn);
  co_return byColumn;
}

Task<Columns> columnsOf(Context& context, const SparseMatrix& matrix) {
  checkPointers(matrix);
  SparseMatrix byColumn = matrix;
  if (matrix.byRow) byColumn = co_await converted(context, matrix);

  // On one thread, for several would contend for the matrix's reference count.
  Columns columns;
  columns.reserve(matrix.columns);
  co_await context.inBlocks({matrix.columns, 16}, [&](Block block) {
    for (const std::size_t index : block) {
      const std::size_t first = byColumn.indptr[index];
      const std::size_t count = byColumn.indptr[index + 1] - first;
      columns.push_back({.rows = matrix.rows,
                         .cells = SparseNumbers{byColumn.indices.slice(first, count),
                                                byColumn.data.slice(first, count)}});
    }
  });
  co_await context.parallelTasks(
      {.items = columns.size(), .cellsPerItem = 1 + (matrix.data.size() / (columns.size() + 1))},
      [&](Context& lane, std::size_t index, unsigned) {
        return checkColumn(lane, std::get<SparseNumbers>(columns[index].cells), matrix.rows);
      });
  co_return columns;
}

}  // namespace infogain
