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
  val described = val::object();
  described.set("indptr", co_await longArray(context, matrix.indptr));
  described.set("indices", co_await longArray(context, matrix.indices));
  described.set("data", co_await longArray(context, matrix.data));
  co_return described;
}

}  // namespace infogain::bindings
