#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "csv/column_notes.hpp"
#include "csv/convention.hpp"
#include "csv/plain_number.hpp"

namespace infogain::csv {

/// What was seen while cells were read as numbers or dates.
struct Findings {
  Tally tally;
  Example stray;
  Example doubtful;

  void add(const Findings& other);
};

/// Reads texts, the first of which is row `firstRow`, into `values`.
Findings readValues(const Texts& texts, std::uint32_t firstRow, const Convention& convention,
                    const CellRules& rules, std::optional<Kind> declared, double* values);

/// More distinct numbers than this are measurements, whatever text stands among them.
inline constexpr std::size_t mostLevels = 20;

/// Whether a column may stay numbers or dates, with its strays missing.
Task<bool> toleratesStrays(Context& context, const Convention& convention, const Tally& tally,
                           std::span<const double> values);

/// Warns of all that was lost or guessed in reading a column as numbers or dates.
void reportValues(const Convention& convention, const Findings& findings, const ColumnNotes& notes);

}  // namespace infogain::csv
