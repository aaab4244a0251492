#include "bindings/columns.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "bindings/buffers.hpp"
#include "bindings/convert.hpp"
#include "cells/normalization.hpp"
#include "cells/text_column.hpp"

namespace infogain::bindings {
namespace {

/// Where a column is in a buffer. web/input/parcel.ts writes these fields, in this order.
struct Layout {
  enum Encoding : std::uint32_t { Numeric, Date, Utf8, JoinedStrings };  // NOLINT(*-enum-size)

  Encoding encoding;
  /// The numbers, or the codes of a dictionary, or `missingCode` for neither.
  std::uint32_t cellsAt;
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

Task<Column> readText(Context& context, const SharedArray<std::byte>& buffer, const Layout& layout,
                      const Column& blank, std::optional<Kind> declared, Warnings& warnings) {
  const auto bytes = itemsAt<char>(buffer, layout.bytesAt, layout.byteCount);
  const auto texts =
      co_await splitTexts(context, {bytes.data(), bytes.size()},
                          itemsAt<std::uint32_t>(buffer, layout.lengthsAt, layout.textCount),
                          layout.encoding == Layout::JoinedStrings);
  TextCells cells{.texts = texts, .memory = {bytes.data(), bytes.size()}};
  if (layout.cellsAt != missingCode) {
    const auto codes = *(cells.codes = itemsAt<std::uint32_t>(buffer, layout.cellsAt, blank.rows));
    // Adding one wraps `missingCode` to the least.
    std::uint32_t needed = 0;
    for (const std::uint32_t code : codes) needed = std::max(needed, code + 1);
    if (needed > texts.size()) {
      throw Error("invalid-data",
                  "Column \"" + blank.name + "\" has an index past the end of its dictionary.",
                  {blank.name});
    }
  }
  co_return co_await typeTextColumn(context, blank.name, cells, declared, warnings);
}

/// Columns that still need work on a thread, and the warnings of that work.
struct Pending {
  std::size_t index;
  std::optional<Layout> text;
  Warnings warnings;
};

}  // namespace

std::vector<std::optional<Kind>> declaredKinds(const val& reference) {
  std::vector<std::optional<Kind>> kinds(reference["count"].as<std::size_t>());
  if (const val codes = reference["kinds"]; !codes.isUndefined()) {
    std::ranges::transform(vectorOf<std::int8_t>(codes), kinds.begin(), [](std::int8_t code) {
      return code < 0 ? std::nullopt : std::optional(static_cast<Kind>(code));
    });
  }
  return kinds;
}

Task<Columns> columnsOf(Context& context, Session& session, val reference) {
  Columns columns;
  std::vector<Pending> pending;
  SharedArray<std::byte> buffer;
  const auto kinds = declaredKinds(reference);
  columns.reserve(kinds.size());

  if (const auto table = optionalOf<unsigned>(reference["table"])) {
    const auto owner = Session::find(*table);
    for (const std::uint32_t index : vectorOf<std::uint32_t>(reference["indices"])) {
      if (kinds[columns.size()]) pending.push_back({.index = columns.size()});
      columns.push_back(owner->columns.at(index));
      co_await context.checkpoint(4);
    }
  } else {
    buffer = co_await bufferOf(context, session, reference["buffer"]);
    const auto rows = reference["rows"].as<std::uint32_t>();
    const val names = reference["names"];
    for (const Layout& layout : itemsAt<Layout>(buffer, 0, kinds.size())) {
      const std::size_t index = columns.size();
      Column& column = columns.emplace_back(Column{.rows = rows});
      if (layout.encoding >= Layout::Utf8) {
        column.name = names[index].as<std::string>();
        pending.push_back({.index = index, .text = layout});
        continue;
      }
      column.kind = layout.encoding == Layout::Date ? Kind::Date : Kind::Numeric;
      column.cells = Numbers{itemsAt<double>(buffer, layout.cellsAt, rows)};
      if (kinds[index]) pending.push_back({.index = index});
    }
  }
  if (pending.empty()) co_return columns;

  co_await context.parallelTasks(
      {.items = pending.size(), .cellsPerItem = 4 * cellsPerColumn(columns)},
      [&](Context& lane, std::size_t item, unsigned) -> Task<> {
        auto& [index, text, warnings] = pending[item];
        const auto declared = kinds[index];
        columns[index] =
            co_await (text ? readText(lane, buffer, *text, columns[index], declared, warnings)
                           : withKind(lane, columns[index], declared.value(), warnings));
        columns[index].declared = declared.has_value();
      });
  for (const auto& [index, text, warnings] : pending) {
    if (text) co_await mergeEquivalentLabels(context, columns[index], normalizeText);
    session.warnings.insert(session.warnings.end(), warnings.begin(), warnings.end());
  }
  co_return columns;
}

}  // namespace infogain::bindings
