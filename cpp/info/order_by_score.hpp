#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace infogain {

/// The positions of the scores, best first. A tie goes to the earlier one.
std::vector<std::uint32_t> orderByScore(std::span<const double> scores);

}  // namespace infogain
