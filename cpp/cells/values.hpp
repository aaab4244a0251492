#pragma once

#include <cstdint>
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

  void add(const ValueScan& other);
};

/// Reads texts, the first of which is row `firstRow`, into `values`.
ValueScan readValues(const Texts& texts, std::uint32_t firstRow, const Convention& convention,
                     const CellRules& rules, std::optional<Kind> declared, double* values);

/// More distinct numbers than this are measurements, whatever text stands among them.
inline constexpr std::size_t maxLevels = 20;

/// Whether a column may stay numbers or dates, with its stray text missing. "1", "2", "3+" may not.
bool toleratesStrays(const Convention& convention, const Tally& tally,
                     std::span<const double> values);

/// Warns of all that was lost or guessed in reading a column as numbers or dates.
void reportValues(const Convention& convention, const ValueScan& scan,
                  const ColumnMessages& messages);

}  // namespace infogain::cells
