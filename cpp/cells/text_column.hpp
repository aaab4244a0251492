#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "cells/cell.hpp"
#include "core/error.hpp"
#include "table/column.hpp"

namespace infogain {

/// Strings that did not come from a file: a JavaScript or Arrow column. Empty text is missing.
struct TextCells {
  std::span<const std::string_view> texts;
  /// If given, each row's index into `texts`, or `missingCode`. Otherwise there is a text a row.
  std::optional<std::span<const std::uint32_t>> codes;
  /// If given, the memory that the texts lie in. Being free to read around them speeds up numbers.
  std::string_view memory = {};
};

/// Types the cells by the same rules as a CSV column, and by a model's `saved` format if there is
/// one. Safe on any thread.
Task<Column> typeTextColumn(Context& context, std::string name, const TextCells& cells,
                            std::optional<Kind> declared, Warnings& warnings,
                            const Format* saved = nullptr, cells::CellOptions options = {});

/// Numbers or dates that came as such, as if they had been read from text: values that the options
/// list become missing. `markers` are the texts, such as "NA", that stood in its gaps.
Task<Column> asIfRead(Context& context, Column column, std::span<const std::string_view> markers,
                      const cells::CellOptions& options);

/// A column that was read before, as if its kind had been declared then, and any `saved` format
/// given. It is refused if that would take text that is gone.
Task<Column> withKind(Context& context, const Column& column, Kind kind, Warnings& warnings,
                      const Format* saved = nullptr);

}  // namespace infogain
