#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "info/codes.hpp"

namespace infogain {

/// A finite cut that puts `below` on its left and `above` on its right: their midpoint, rounded to
/// 15 digits where that still parts them. Only -Infinity and -DBL_MAX cannot be parted.
double cutBetween(double below, double above);

/// The cuts of `bins` equal steps from `least` to `greatest`, which are finite.
std::vector<double> equalWidthCuts(double least, double greatest, std::uint32_t bins);

/// The bin of a value that is not missing. Bins are closed on the right.
std::uint32_t binOf(double value, std::span<const double> cuts);

/// Writes the bins of a block of the values into `codes`, which has room for all. NaN gets the bin
/// after the last.
void applyCuts(std::span<const double> values, Block block, std::span<const double> cuts,
               Codes& codes);

}  // namespace infogain
