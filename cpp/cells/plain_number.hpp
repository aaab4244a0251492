#pragma once

#include <cstdint>

#include "cells/cell.hpp"
#include "cells/text.hpp"

namespace infogain::cells {

/// How plain numbers were spelled, to tell whether two spellings may have one value.
struct Spellings {
  /// Bit d is set for a number with d decimals, up to 14, and bit 16 + d if it also ends in 0.
  std::uint32_t bits = 0;

  /// The bit for a whole number with an exponent, such as "1E2".
  static constexpr std::uint32_t exponent = 1U << 15U;

  /// Whether it saw such as "1.50" and "1.5". From 0 `minDecimals` on, "1.0" and "1" count too.
  [[nodiscard]] bool mayCollide(unsigned minDecimals) const {
    const std::uint32_t seen = ((bits | bits >> 16U) & (exponent - 1)) >> minDecimals;
    const std::uint32_t padded = (bits >> 16U & (exponent - 1)) >> minDecimals;
    return (bits & exponent) != 0 || (padded & (seen - 1)) != 0;
  }
};

struct PlainRun {
  std::uint32_t size = 0;
  std::uint32_t firstAmbiguous = missingCode;
  bool hasNumbers = false;
  Spellings spellings;
};

/// The fast path for empty cells and for numbers as programs write them. It reads and counts texts
/// up to the first that is anything else.
PlainRun readPlainNumbers(const Texts& texts, bool decimalComma, double* values,
                          ShapeCounts& counts);

}  // namespace infogain::cells
