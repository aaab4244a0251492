#include "cells/text_column.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "cells/column_builder.hpp"
#include "cells/text.hpp"

namespace infogain {
namespace {

using namespace cells;

std::uint32_t noLine(std::uint32_t) { return 0; }

Task<Column> typeCoded(Context& context, std::string name, std::size_t textCount,
                       FunctionRef<std::string_view(std::uint32_t)> textAt,
                       std::span<const std::uint32_t> codes, std::optional<Kind> declared,
                       Warnings& warnings) {
  const CellRules rules;
  LabelBuilder builder(rules, declared);
  builder.reserve(codes.size());
  co_await builder.addCoded(context, textCount, textAt, codes);
  Column column = co_await builder.finish(context, {name, rules, noLine, warnings});
  column.name = std::move(name);
  column.rows = codes.size();
  column.declared = declared.has_value();
  co_return column;
}

}  // namespace

Task<Column> typeTextColumn(Context& context, std::string name, const TextCells& cells,
                            std::optional<Kind> declared, Warnings& warnings) {
  if (cells.codes) {
    const auto textAt = [&](std::uint32_t code) { return cells.texts[code]; };
    co_return co_await typeCoded(context, std::move(name), cells.texts.size(), textAt, *cells.codes,
                                 declared, warnings);
  }

  const auto rows = static_cast<std::uint32_t>(cells.texts.size());
  std::vector<std::string_view> batch(ColumnBuilder::sampleSize);
  const auto batchFrom = [&](std::uint32_t row) {
    const auto texts = cells.texts.subspan(row, std::min<std::size_t>(batch.size(), rows - row));
    std::ranges::transform(texts, batch.begin(), trimmed);
    return std::span(batch).first(texts.size());
  };
  const CellRules rules;
  ColumnBuilder builder(rules, declared);
  builder.guess(batchFrom(0));
  for (;;) {
    builder.reserve(rows);
    for (std::uint32_t row = 0; row < rows; row += batch.size()) {
      builder.expectGrowth(rows / (row + 1.0));
      co_await builder.add(context, row, {batchFrom(row), cells.memory});
      co_await context.checkpoint(batch.size());
    }
    auto column = co_await builder.finish(context, name, rows, noLine, warnings);
    if (column) co_return *std::move(column);
  }
}

Task<Column> withKind(Context& context, const Column& column, Kind kind, Warnings& warnings) {
  const auto* labels = std::get_if<Labels>(&column.cells);
  if (labels && kind != Kind::Categorical) {
    const TextList& texts = *labels->labels;
    const auto textAt = [&](std::uint32_t code) { return texts[code]; };
    co_return co_await typeCoded(context, column.name, texts.size(), textAt, labels->codes, kind,
                                 warnings);
  }
  Column retyped = column;
  retyped.kind = kind;
  co_return retyped;
}

}  // namespace infogain
