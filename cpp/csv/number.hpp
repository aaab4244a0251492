#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "csv/cell.hpp"

namespace infogain::csv {

/// A hyphen, a minus sign or a longer dash, and nothing else.
bool isDash(std::string_view text);

/// The text as a number in any notation: with thousands, a currency, a percent sign or brackets.
std::optional<Cell> readNumber(std::string_view text);

/// How many cells had each shape.
using ShapeCounts = std::array<std::uint32_t, shapeCount>;

struct PlainRun {
  std::uint32_t size = 0;
  std::uint32_t firstDoubtful = missingCode;
};

/// The fast path of `readNumber`, for numbers as programs write them. It reads and counts texts
/// up to the first that is anything else.
PlainRun readPlainNumbers(std::span<const std::string_view> texts, bool decimalComma,
                          double* values, ShapeCounts& counts);

}  // namespace infogain::csv
