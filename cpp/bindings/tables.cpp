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
  const auto buffer = co_await bufferOf(context, session, arguments["buffer"]);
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
  co_await context.parallelTasks({.items = columns.size(), .cellsPerItem = cellsPerColumn(columns)},
                                 [&](Context& lane, std::size_t index, unsigned) -> Task<> {
                                   kinds[index] = static_cast<std::uint8_t>(columns[index].kind);
                                   missing[index] = co_await countMissing(lane, columns[index]);
                                 });
  session = {.columns = std::move(columns), .warnings = std::move(session.warnings)};
  co_return object({{"rows", val(session.columns.at(0).rows)},
                    {"kinds", typedArray(kinds)},
                    {"missing", typedArray(missing)}});
}

/// With a label a row, so that a few rows of an ID column do not bring all its labels.
Task<> pickRows(Context& context, Column& column, std::span<const std::uint32_t> rows) {
  if (const auto* labels = std::get_if<Labels>(&column.cells)) {
    const auto picked = std::make_shared<TextList>();
    RawVector<std::uint32_t> codes(rows.size());
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const std::uint32_t code = labels->codes[rows[i]];
      codes[i] = code == missingCode ? code : picked->size();
      if (code != missingCode) picked->add((*labels->labels)[code]);
      co_await picked->keepRoom(context, 2);
      co_await context.checkpoint(1);
    }
    column.cells = Labels{std::move(codes), picked};
    co_return;
  }
  const auto numbers = co_await denseNumbers(context, column);
  RawVector<double> picked(rows.size());
  co_await context.inBlocks(rows.size(), [&](Block block) {
    for (const std::size_t i : block) picked[i] = numbers[rows[i]];
  });
  column.cells = Numbers{std::move(picked)};
}

/// The `Exported` of web/input/held-dataset.ts, for each column.
Task<val> exportColumns(Context& context, Session& session, val arguments) {
  val exported = val::array();
  Columns columns = co_await columnsOf(context, session, arguments["columns"]);
  std::optional<std::vector<std::uint32_t>> rows;
  if (const val list = arguments["rows"]; !list.isUndefined()) rows = vectorOf<std::uint32_t>(list);
  for (Column& stored : columns) {
    Column column = std::move(stored);
    if (rows) co_await pickRows(context, column, *rows);
    val cells = object({{"kind", val(static_cast<int>(column.kind))}});
    if (const auto* labels = std::get_if<Labels>(&column.cells)) {
      const std::string_view bytes = labels->labels->joined();
      cells.set("codes", co_await longArray(context, labels->codes));
      cells.set("ends", co_await longArray(context, labels->labels->ends()));
      cells.set("bytes", co_await longArray(context, std::span(bytes)));
    } else {
      cells.set("numbers", co_await longArray(context, co_await denseNumbers(context, column)));
    }
    exported.call<void>("push", cells);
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
