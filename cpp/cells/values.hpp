#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "cells/column_messages.hpp"
#include "cells/convention.hpp"
#include "cells/plain_number.hpp"

namespace infogain::cells {

/// What was seen while cells were read as numbers or dates.
struct ValueScan {
  Tally tally;
  Example stray;
  Example ambiguous;
  Example marker;
  Spellings spellings;
  /// Whether any stray has a digit, and whether any is a limit or has a flag: "<20", "79.4 e".
  bool hasDigitsInStrays = false;
  bool hasQualifiers = false;

  void add(const ValueScan& other);
  /// Notes a cell that has no value.
  void addMissing(Shape shape, std::uint32_t row, std::string_view text);
};

/// Reads texts, the first of which is row `firstRow`, into `values`.
ValueScan readValues(const Texts& texts, std::uint32_t firstRow, const Convention& convention,
                     const CellRules& rules, std::optional<Kind> declared, double* values);

/// More distinct numbers than this are measurements, whatever text stands among them.
inline constexpr std::size_t maxLevels = 20;

/// Whether so many cells are under 5% of those that are filled.
inline bool areRare(std::uint64_t cells, const Tally& tally) {
  return cells == 0 || 20 * cells < tally.filled();
}

/// Whether there are more than `count` distinct values.
bool hasMoreValuesThan(std::size_t count, std::span<const double> values);

/// Whether a column may stay numbers or dates, with its stray text missing. "1", "2", "3+" may not.
bool toleratesStrays(const Convention& convention, const Tally& tally,
                     std::span<const double> values);

/// Warns of all that was lost or guessed in reading a column as numbers or dates.
void reportValues(const Convention& convention, const ValueScan& scan,
                  const ColumnMessages& messages);

std::shared_ptr<Provenance> provenanceOf(const Convention& convention, const ValueScan& scan,
                                         const CellRules& rules);

}  // namespace infogain::cells
