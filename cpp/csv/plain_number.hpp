#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "csv/cell.hpp"

namespace infogain::csv {

/// Cells of one column, trimmed.
struct Texts : std::span<const std::string_view> {
  /// Memory that may be read around the texts that lie within it, which makes numbers quicker.
  std::string_view surroundings;
};

struct PlainRun {
  std::uint32_t size = 0;
  std::uint32_t firstDoubtful = missingCode;
  bool hasNumbers = false;
};

/// The fast path for empty cells and for numbers as programs write them. It reads and counts texts
/// up to the first that is anything else.
PlainRun readPlainNumbers(const Texts& texts, bool decimalComma, double* values,
                          ShapeCounts& counts);

}  // namespace infogain::csv
