#pragma once

#include <cstdint>
#include <vector>

#include "core/context.hpp"
#include "forward/problem.hpp"

namespace infogain::forward {

struct Request {
  /// The first this many predictors are in the model already.
  std::size_t given = 0;
  /// The most to pick.
  std::size_t k = 0;
  std::uint64_t seed = 0;
  /// The outcome as numbers, if its classes may be a rating.
  const Outcome* rating = nullptr;
};

struct Pick {
  std::uint32_t predictor;
  /// The held-out gain that it adds, in nats a row.
  double gain;
  /// The share of a constant guess's held-out loss that the model so far removes.
  double explained;
};

/// Adds the predictor that most improves the prediction of held-out rows, until none adds more than
/// luck would. docs/forward.md describes the method.
Task<std::vector<Pick>> selectForward(Context& context, const Problem& problem, Request request);

}  // namespace infogain::forward
