#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/context.hpp"

namespace infogain {

/// The positions of the scores, best first. A tie goes to the earlier one.
Task<std::vector<std::uint32_t>> orderByScore(Context& context, std::span<const double> scores);

}  // namespace infogain
