#pragma once

#include <algorithm>
#include <cstdint>

#include "forward/validation.hpp"

namespace infogain::forward {

/// What a larger model must show before its new terms are kept.
struct Bar {
  /// For the best of this many tries, if all may be noise.
  static Bar forLuckiestOf(const Problem& problem, double tries);

  /// For a predictor whose relation to the target, alone, has this q-value.
  static Bar of(const Problem& problem, double qValue);

  /// The same, for a predictor that would join these terms.
  [[nodiscard]] Bar beside(const Problem& problem, std::uint32_t predictor,
                           const Terms& terms) const;

  /// The same, raised for a predictor in which the screen saw less than the bar. The luck of one
  /// fit is then the likelier cause of a gain, unless the gain is large.
  [[nodiscard]] Bar despite(double promise) const {
    return {(2 * evidence) - promise, std::max(share, 0.005)};
  }

  /// The log likelihood ratio on held-out rows, in nats. Below 0, it is the harm that is let pass.
  double evidence = 0;
  /// The share of a constant guess's loss to remove. On many rows, a trifle is beyond doubt.
  double share = 0.001;
};

}  // namespace infogain::forward
