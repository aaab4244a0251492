#pragma once

#include <optional>
#include <vector>

#include "discretize/target.hpp"

namespace infogain {

/// A rate or a mean, with its 95% interval. All NaN where there are no rows.
struct Effect {
  double value = missingNumber;
  double low = missingNumber;
  double high = missingNumber;
};

/// The rate of the `positive` class in each level, or else the mean target, and then the same for
/// all the rows. Nothing for a target of labels without a `positive`.
Task<std::vector<Effect>> effectsOf(Context& context, const Codes& levels, const Target& target,
                                    std::optional<std::uint32_t> positive);

}  // namespace infogain
