#pragma once

#include <cstdint>

#include "core/context.hpp"
#include "table/column.hpp"

namespace infogain {

/// A compressed sparse matrix as SciPy lays it out.
struct SparseMatrix {
  /// CSR if true, CSC if false.
  bool byRow = false;
  std::uint32_t rows = 0;
  std::uint32_t columns = 0;
  SharedArray<std::int32_t> indptr;
  SharedArray<std::uint32_t> indices;
  SharedArray<double> data;
};

/// Checks the matrix, and puts each column's entries in order, with repeats summed and no zeros.
Task<Columns> columnsOf(Context& context, const SparseMatrix& matrix);

/// The matrix of one or more sparse columns.
Task<SparseMatrix> compress(Context& context, const Columns& columns, bool byRow);

}  // namespace infogain
