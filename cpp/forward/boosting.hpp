#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/context.hpp"
#include "core/simd.hpp"
#include "forward/folds.hpp"
#include "forward/problem.hpp"

namespace infogain::forward {

/// How a model did on some rows.
struct Errors {
  /// Row by row, as `Layout` has them.
  std::vector<simd::Floats> residuals;
  /// The sum of the log loss in nats, or of the squared error.
  double loss = 0;
  /// The same for the table, where the rows are a sample that favours rare classes.
  double tableLoss = 0;
};

/// The errors of a model early in boosting, midway, and at the end. Noisy data is best served by
/// the first, and clean data by the last.
using Stages = std::array<Errors, 3>;

/// Models with the same capacity are boosted for equally long, so they can be compared.
std::size_t capacityFor(std::size_t terms);

/// What `Work` is told of a fit. It is worth a thread, and has no part to share with another.
inline constexpr std::size_t cellsPerFit = 30'000;

/// Fits gradient-boosted trees to a fold's training rows, and tries them on the held-out ones.
Task<Stages> boost(Context& context, const Problem& problem, const Terms& terms, const Fold& fold,
                   std::size_t capacity);

}  // namespace infogain::forward
