#include "engine/columns.hpp"

#include <algorithm>
#include <bit>
#include <string_view>
#include <utility>

#include "cells/normalization.hpp"
#include "cells/text_column.hpp"

namespace infogain::engine {
namespace {

/// Where a column is in a buffer. web/input/parcel.ts writes these fields, in this order.
struct Layout {
  enum Encoding : std::uint32_t { Numeric, Date, Utf8, JoinedStrings };  // NOLINT(*-enum-size)

  Encoding encoding;
  /// The numbers, or the codes of a dictionary, or `missingCode` for neither.
  std::uint32_t cellsAt;
  /// Beside numbers, the texts are the markers that stood in their gaps.
  std::uint32_t textCount;
  std::uint32_t lengthsAt;
  std::uint32_t bytesAt;
  std::uint32_t byteCount;
};

/// The bytes of this many UTF-16 units at the start of some UTF-8.
std::size_t bytesOfUnits(std::string_view bytes, std::uint32_t units) {
  std::size_t size = 0;
  for (std::uint32_t unit = 0; unit < units && size < bytes.size(); ++unit) {
    const int leadingOnes = std::countl_one(static_cast<std::uint8_t>(bytes[size]));
    size += std::max(leadingOnes, 1);
    if (leadingOnes == 4) ++unit;
  }
  return size;
}

/// JavaScript strings arrive with a byte between them, and with lengths in UTF-16 units.
Task<std::vector<std::string_view>> splitTexts(Context& context, std::string_view bytes,
                                               std::span<const std::uint32_t> lengths,
                                               bool joined) {
  std::uint64_t units = lengths.size();
  for (const std::uint32_t length : lengths) units += length;
  const bool unitsAreBytes = !joined || units == bytes.size() + 1;

  std::vector<std::string_view> texts;
  texts.reserve(lengths.size());
  co_await context.inBlocks(lengths.size(), [&](Block block) {
    for (const std::uint32_t length : block.of(lengths)) {
      const std::size_t size = unitsAreBytes ? length : bytesOfUnits(bytes, length);
      texts.push_back(bytes.substr(0, size));
      bytes.remove_prefix(std::min(bytes.size(), size + (joined ? 1 : 0)));
    }
  });
  co_return texts;
}

/// The buffer's column at `index`. If it is numbers, `blank` holds them already.
Task<Column> readColumn(Context& context, const Session& session, const ColumnsRef& reference,
                        std::size_t index, const Column& blank, Warnings& warnings) {
  const BufferRef& buffer = reference.buffer;
  const Layout layout = itemsAt<Layout>(session, buffer, 0, reference.count)[index];
  const auto declared = reference.declared(index);
  const Format* saved = reference.saved(index);
  const cells::CellOptions options = reference.cells.value_or(cells::CellOptions{});
  const auto bytes = itemsAt<char>(session, buffer, layout.bytesAt, layout.byteCount);
  const auto texts = co_await splitTexts(
      context, {bytes.data(), bytes.size()},
      itemsAt<std::uint32_t>(session, buffer, layout.lengthsAt, layout.textCount),
      layout.encoding != Layout::Utf8);
  if (layout.encoding < Layout::Utf8) {
    const Column read = co_await asIfRead(context, blank, texts, options);
    co_return co_await withKind(context, read, declared.value_or(read.kind), warnings, saved);
  }
  TextCells cells{.texts = texts, .memory = {bytes.data(), bytes.size()}};
  if (layout.cellsAt != missingCode) {
    const auto codes =
        *(cells.codes = itemsAt<std::uint32_t>(session, buffer, layout.cellsAt, blank.rows));
    // Adding one wraps `missingCode` to the least.
    std::uint32_t needed = 0;
    for (const std::uint32_t code : codes) needed = std::max(needed, code + 1);
    if (needed > texts.size()) {
      throw Error("invalid-data",
                  "Column \"" + blank.name + "\" has an index past the end of its dictionary.",
                  {blank.name});
    }
  }
  co_return co_await typeTextColumn(context, blank.name, cells, declared, warnings, saved, options);
}

/// Columns that still need work on a thread, and the warnings of that work.
struct Pending {
  std::size_t index;
  /// It has texts to read, or options that are about texts.
  bool hasText = false;
  Warnings warnings;
};

}  // namespace

std::span<std::uint8_t> shareBuffer(Session& session, const BufferRef& request) {
  session.buffers.erase(request.id);
  RawVector<std::uint8_t> memory(request.size);
  const std::span<std::uint8_t> view = memory;
  session.buffers[request.id] = std::move(memory);
  return view;
}

Task<Columns> columnsOf(Context& context, Session& session, const ColumnsRef& reference) {
  Columns columns;
  std::vector<Pending> pending;
  const BufferRef& buffer = reference.buffer;
  columns.reserve(reference.count);

  if (reference.table) {
    const auto owner = session.engine->find(*reference.table);
    for (const std::uint32_t index : reference.indices) {
      if (reference.declared(columns.size())) pending.push_back({.index = columns.size()});
      columns.push_back(owner->columns.at(index));
      co_await context.checkpoint(4);
    }
  } else {
    const std::uint32_t rows = reference.rows;
    auto name = reference.textNames.begin();
    for (const Layout& layout : itemsAt<Layout>(session, buffer, 0, reference.count)) {
      const std::size_t index = columns.size();
      Column& column = columns.emplace_back(Column{.rows = rows});
      const bool hasText =
          layout.encoding >= Layout::Utf8 || layout.textCount > 0 || reference.cells;
      if (hasText) column.name = *name++;
      if (hasText || reference.declared(index))
        pending.push_back({.index = index, .hasText = hasText});
      if (layout.encoding >= Layout::Utf8) continue;
      column.kind = layout.encoding == Layout::Date ? Kind::Date : Kind::Numeric;
      column.cells = Numbers{itemsAt<double>(session, buffer, layout.cellsAt, rows)};
    }
  }
  if (pending.empty()) co_return columns;

  co_await context.parallelTasks(
      {.items = pending.size(), .cellsPerItem = 4 * cellsPerColumn(columns)},
      [&](Context& lane, std::size_t item, unsigned) -> Task<> {
        auto& [index, hasText, warnings] = pending[item];
        const auto declared = reference.declared(index);
        const Format* saved = reference.saved(index);
        columns[index] = co_await (
            hasText ? readColumn(lane, session, reference, index, columns[index], warnings)
                    : withKind(lane, columns[index], declared.value(), warnings, saved));
        columns[index].declared = declared.has_value();
      });
  for (const auto& [index, hasText, warnings] : pending) {
    co_await mergeEquivalentLabels(context, columns[index], session.engine->normalize);
    session.warnings.insert(session.warnings.end(), warnings.begin(), warnings.end());
  }
  co_return columns;
}

Task<ColumnFormats> formatsOf(Context& context, const Columns& columns) {
  ColumnFormats all;
  for (const Column& column : columns) {
    if (column.provenance) {
      Format format = column.provenance->format;
      if (column.kind == Kind::Categorical)
        format = {.missing = format.missing,
                  .alsoMissing = format.alsoMissing,
                  .markerLabels = format.markerLabels,
                  .keepsCase = format.keepsCase};
      if (format != Format{}) {
        all.places.push_back(all.kinds.size());
        all.formats.push_back(std::move(format));
      }
    }
    all.kinds.push_back(column.kind);
    all.gaps.push_back(countMissing(column) > 0 ? 1 : 0);
    co_await context.checkpoint(column.rows);
  }
  co_return all;
}

Task<ColumnFormats> describeFormats(Context& context, Session& session, const ColumnsRef& request) {
  const Columns columns = co_await columnsOf(context, session, request);
  co_return co_await formatsOf(context, columns);
}

}  // namespace infogain::engine
