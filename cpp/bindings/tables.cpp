// Operations on a table that is held whole.

#include <algorithm>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "bindings/buffers.hpp"
#include "bindings/columns.hpp"
#include "bindings/convert.hpp"
#include "table/sparse_matrix.hpp"

namespace infogain::bindings {
namespace {

/// Keeps columns from place `at` on. They share the buffer they came in, if they need it.
Task<val> storeColumns(Context& context, Session& session, val arguments) {
  const val reference = arguments["columns"];
  Columns columns = co_await columnsOf(context, session, reference);
  if (const val buffer = reference["buffer"]; !buffer.isUndefined())
    session.buffers.erase(buffer["id"].as<unsigned>());
  const auto at = arguments["at"].as<std::size_t>();
  session.columns.resize(std::max(session.columns.size(), at + columns.size()));
  std::ranges::move(columns, session.columns.begin() + static_cast<std::ptrdiff_t>(at));
  co_return val::undefined();
}

Task<val> storeSparse(Context& context, Session& session, val arguments) {
  const auto buffer = bufferOf(session, arguments["buffer"]);
  const auto arrayAt = [&]<class T>(const char* name, T) {
    return itemsAt<T>(buffer, arguments[name]["at"].as<std::size_t>(),
                      arguments[name]["length"].as<std::size_t>());
  };
  const SparseMatrix matrix{.byRow = arguments["byRow"].as<bool>(),
                            .rows = arguments["rows"].as<std::uint32_t>(),
                            .columns = arguments["columns"].as<std::uint32_t>(),
                            .indptr = arrayAt("indptr", std::int32_t{}),
                            .indices = arrayAt("indices", std::uint32_t{}),
                            .data = arrayAt("data", double{})};
  session.buffers.erase(arguments["buffer"]["id"].as<unsigned>());
  session.columns = co_await infogain::columnsOf(context, matrix);
  co_return val::undefined();
}

/// Makes the session a `Table` of these columns and nothing else, and describes them.
Task<val> keepTable(Context& context, Session& session, val arguments) {
  Columns columns = co_await columnsOf(context, session, arguments["columns"]);
  std::vector<std::uint8_t> kinds(columns.size());
  std::vector<std::uint32_t> missing(columns.size());
  co_await context.parallelFor({.items = columns.size(), .cellsPerItem = cellsPerColumn(columns)},
                               [&](std::size_t index, unsigned) {
                                 kinds[index] = static_cast<std::uint8_t>(columns[index].kind);
                                 missing[index] = countMissing(columns[index]);
                               });
  session = {.columns = std::move(columns), .warnings = std::move(session.warnings)};
  co_return object({{"rows", val(session.columns.at(0).rows)},
                    {"kinds", typedArray(kinds)},
                    {"missing", typedArray(missing)}});
}

/// With a label a row, so that a few rows of an ID column do not bring all its labels.
Column pickRows(Column column, const std::vector<std::uint32_t>& rows) {
  if (const auto* labels = std::get_if<Labels>(&column.cells)) {
    const auto picked = std::make_shared<TextList>();
    std::vector<std::uint32_t> codes;
    for (const std::uint32_t row : rows) {
      const std::uint32_t code = labels->codes[row];
      codes.push_back(code == missingCode ? code : picked->size());
      if (code != missingCode) picked->add((*labels->labels)[code]);
    }
    column.cells = Labels{std::move(codes), picked};
    return column;
  }
  const auto numbers = denseNumbers(column);
  std::vector<double> picked(rows.size());
  std::ranges::transform(rows, picked.begin(), [&](std::uint32_t row) { return numbers[row]; });
  column.cells = Numbers{std::move(picked)};
  return column;
}

/// Each column as `{ kind, numbers }` or `{ kind, codes, labels }`.
Task<val> exportColumns(Context& context, Session& session, val arguments) {
  val exported = val::array();
  const Columns columns = co_await columnsOf(context, session, arguments["columns"]);
  const val rows = arguments["rows"];
  for (const Column& whole : columns) {
    const Column column =
        rows.isUndefined() ? whole : pickRows(whole, vectorOf<std::uint32_t>(rows));
    const val kind(static_cast<int>(column.kind));
    const auto* labels = std::get_if<Labels>(&column.cells);
    exported.call<void>(
        "push", labels ? object({{"kind", kind},
                                 {"codes", typedArray(labels->codes)},
                                 {"labels", texts(*labels->labels)}})
                       : object({{"kind", kind}, {"numbers", typedArray(denseNumbers(column))}}));
    co_await context.checkpoint();
  }
  co_return exported;
}

const Registration storeColumnsOperation("storeColumns", storeColumns);
const Registration storeSparseOperation("storeSparse", storeSparse);
const Registration keepTableOperation("keepTable", keepTable);
const Registration exportColumnsOperation("exportColumns", exportColumns);

}  // namespace
}  // namespace infogain::bindings
