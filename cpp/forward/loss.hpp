#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/simd.hpp"
#include "forward/problem.hpp"

/// A model's score for a row is the number itself, the log odds of the second of two classes, or a
/// log probability for each of more. The scores of many classes are laid out as residuals are.
namespace infogain::forward {

/// The floats from one row's scores to the next.
inline std::uint32_t scoreStride(const Outcome& outcome) {
  return outcome.outputs() == 1 ? 1 : 4 * outcome.width();
}

/// The best guess that knows only these targets.
std::vector<float> constantScores(const Outcome& outcome, std::span<const float> targets);

/// Writes each row's residuals and weight. It may read and write three rows past the last.
void findResiduals(const Outcome& outcome, std::span<const float> targets, const float* scores,
                   simd::Floats* residuals);

/// A row's log loss in nats, or its squared error.
double lossOf(const Outcome& outcome, float target, const float* scores);

/// The loss of the rows of the table that a row of a sample stands for, with the classes put back
/// in the proportions of the table.
double tableLossOf(const Outcome& outcome, float target, const float* scores);

}  // namespace infogain::forward
