#pragma once

#include <cstdint>

#include "cells/cell.hpp"
#include "cells/text.hpp"

namespace infogain::cells {

struct PlainRun {
  std::uint32_t size = 0;
  std::uint32_t firstAmbiguous = missingCode;
  bool hasNumbers = false;
};

/// The fast path for empty cells and for numbers as programs write them. It reads and counts texts
/// up to the first that is anything else.
PlainRun readPlainNumbers(const Texts& texts, bool decimalComma, double* values,
                          ShapeCounts& counts);

}  // namespace infogain::cells
