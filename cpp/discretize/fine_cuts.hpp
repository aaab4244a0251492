#pragma once

#include <vector>

#include "discretize/binner.hpp"

namespace infogain {

/// How many bins of a numeric target, or of a column against it, this many rows can fill.
std::uint32_t fineBinCount(double rows);

/// The cuts of a numeric target, which `binner` has loaded: as fine as its rows allow, and in any
/// wide gap, so that a few very large values are a class of their own.
Task<std::vector<double>> fineCuts(Context& context, Binner& binner);

}  // namespace infogain
