#pragma once

#include <cstdint>
#include <span>

#include "info/codes.hpp"

namespace infogain {

/// A hash of how the codes group the rows, whatever the groups are called. Two different groupings
/// share one with a chance of 2^-64. Compare sparse codes only with sparse ones.
Task<std::uint64_t> fingerprintOf(Context& context, const Codes& codes,
                                  std::span<const std::uint32_t> levelCounts);

}  // namespace infogain
