#include "bindings/sparse_columns.hpp"

#include "bindings/columns.hpp"
#include "bindings/convert.hpp"
#include "table/sparse_matrix.hpp"

namespace infogain::bindings {
namespace {

/// Some columns of a sparse matrix, as a matrix.
Task<val> compressColumns(Context& context, Session& session, val arguments) {
  const Columns columns = co_await columnsOf(context, session, arguments["columns"]);
  co_return co_await describeMatrix(context, columns, arguments["byRow"].as<bool>());
}

const Registration compressColumnsOperation("compressColumns", compressColumns);

}  // namespace

Task<val> describeMatrix(Context& context, const Columns& columns, bool byRow) {
  const SparseMatrix matrix = co_await compress(context, columns, byRow);
  co_return object({{"indptr", typedArray(matrix.indptr)},
                    {"indices", typedArray(matrix.indices)},
                    {"data", typedArray(matrix.data)}});
}

}  // namespace infogain::bindings
