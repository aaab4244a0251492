#pragma once

#include <cstdint>

#include "info/codes.hpp"

namespace infogain {

/// A hash of how the codes group the rows, whatever the groups are called and whether or not the
/// codes are sparse. Two different groupings share one with a chance of 2^-64.
std::uint64_t fingerprintOf(const Codes& codes);

}  // namespace infogain
