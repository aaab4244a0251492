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
#include "csv/text_column.hpp"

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

/// JavaScript strings arrive with a byte between them, and with lengths in UTF-16 units.
std::vector<std::string_view> splitTexts(std::string_view bytes,
                                         std::span<const std::uint32_t> lengths, bool joined) {
  std::uint64_t units = lengths.size();
  for (const std::uint32_t length : lengths) units += length;
  const bool unitsAreBytes = !joined || units == bytes.size() + 1;

  std::vector<std::string_view> texts;
  texts.reserve(lengths.size());
  for (const std::uint32_t length : lengths) {
    std::size_t size = unitsAreBytes ? length : 0;
    for (std::uint32_t unit = 0; !unitsAreBytes && unit < length && size < bytes.size(); ++unit) {
      const int leadingOnes = std::countl_one(static_cast<std::uint8_t>(bytes[size]));
      size += std::max(leadingOnes, 1);
      if (leadingOnes == 4) ++unit;
    }
    texts.push_back(bytes.substr(0, size));
    bytes.remove_prefix(std::min(bytes.size(), size + (joined ? 1 : 0)));
  }
  return texts;
}

Column readText(const SharedArray<std::byte>& buffer, const Layout& layout, const Column& blank,
                std::optional<Kind> declared, Warnings& warnings) {
  const auto bytes = itemsAt<char>(buffer, layout.bytesAt, layout.byteCount);
  const auto texts = splitTexts({bytes.data(), bytes.size()},
                                itemsAt<std::uint32_t>(buffer, layout.lengthsAt, layout.textCount),
                                layout.encoding == Layout::JoinedStrings);
  TextCells cells{.texts = texts, .memory = {bytes.data(), bytes.size()}};
  if (layout.cellsAt != missingCode) {
    cells.codes = itemsAt<std::uint32_t>(buffer, layout.cellsAt, blank.rows);
    if (std::ranges::any_of(
            *cells.codes, [&](auto code) { return code != missingCode && code >= texts.size(); })) {
      throw Error("invalid-data",
                  "Column \"" + blank.name + "\" has an index past the end of its dictionary.",
                  {blank.name});
    }
  }
  return typeTextColumn(blank.name, cells, declared, warnings);
}

/// Columns that still need work on a thread, and the warnings of that work.
struct Pending {
  std::size_t index;
  std::optional<Layout> text;
  Warnings warnings;
};

}  // namespace

Task<Columns> columnsOf(Context& context, Session& session, val reference) {
  Columns columns;
  std::vector<Pending> pending;
  SharedArray<std::byte> buffer;
  const auto kinds = vectorOf<std::int8_t>(reference["kinds"]);
  const auto declaredKind = [&](std::size_t index) {
    return kinds[index] < 0 ? std::nullopt : std::optional(static_cast<Kind>(kinds[index]));
  };
  columns.reserve(kinds.size());

  if (const auto table = optionalOf<unsigned>(reference["table"])) {
    const auto owner = Session::find(*table);
    for (const std::uint32_t index : vectorOf<std::uint32_t>(reference["indices"])) {
      if (declaredKind(columns.size())) pending.push_back({.index = columns.size()});
      columns.push_back(owner->columns.at(index));
    }
  } else {
    buffer = bufferOf(session, reference["buffer"]);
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
      if (declaredKind(index)) pending.push_back({.index = index});
    }
  }
  if (pending.empty()) co_return columns;

  co_await context.parallelFor(
      {.items = pending.size(), .cellsPerItem = 4 * cellsPerColumn(columns)},
      [&](std::size_t item, unsigned) {
        auto& [index, text, warnings] = pending[item];
        const auto declared = declaredKind(index);
        columns[index] = text ? readText(buffer, *text, columns[index], declared, warnings)
                              : withKind(columns[index], declared.value(), warnings);
        columns[index].declared = declared.has_value();
      });
  for (const auto& [index, text, warnings] : pending) {
    if (text) mergeEquivalentLabels(columns[index], normalizeText);
    session.warnings.insert(session.warnings.end(), warnings.begin(), warnings.end());
  }
  co_return columns;
}

}  // namespace infogain::bindings
