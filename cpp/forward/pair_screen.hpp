#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "forward/validation.hpp"

namespace infogain::forward {

struct PairScreen {
  struct Pair {
    std::array<std::uint32_t, 2> predictors;
    /// In nats.
    float promise;
  };

  /// The most promising first.
  std::vector<Pair> best;
  double tried = 0;
};

/// Looks for two predictors that explain a model's residuals together, as in an XOR. Each is cut in
/// halves, and a pair is promising if its halves agree more where the model guesses too low than
/// where it guesses too high. If there is no time for all pairs, the first candidates are tried.
Task<PairScreen> screenPairs(Context& context, const Problem& problem, const Model& model,
                             const Rows& rows, std::span<const std::uint32_t> candidates,
                             std::size_t wanted);

}  // namespace infogain::forward
