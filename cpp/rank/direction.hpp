#pragma once

#include <cstdint>

#include "info/contingency.hpp"

namespace infogain {

/// How the target goes as a column rises. For two classes that is the rate of the second.
enum class Direction : std::uint8_t { None, Rising, Falling, Peak, Dip, Mixed };

/// Of a table's first `bins` levels, against classes in rising order. A turn counts only if it is
/// more than luck, where `designEffect` rows are worth one, and more than a ripple.
Direction directionOf(const Contingency& counts, std::size_t bins, double designEffect);

}  // namespace infogain
