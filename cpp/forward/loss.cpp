#include "forward/loss.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "forward/sums.hpp"

namespace infogain::forward {
namespace {

using simd::Floats;
using simd::Ints;

/// Good to four digits, which is enough for a gradient.
Floats roughExp(Floats x) {
  constexpr float rounder = 0x1.8p23F;
  constexpr Floats limit{40, 40, 40, 40};
  x = x < -limit ? -limit : x;
  const Floats power = (limit < x ? limit : x) * 1.44269504F;
  const Floats whole = power + rounder;
  const Floats rest = power - (whole - rounder);
  const Floats fraction = 1 + (rest * (0.6932829F + (rest * (0.2422110F + (rest * 0.0550089F)))));
  return __builtin_bit_cast(
      Floats, __builtin_bit_cast(Ints, fraction) + (__builtin_bit_cast(Ints, whole) << 23));
}

void findSingleResiduals(bool isNumber, std::span<const float> targets, const float* scores,
                         Floats* residuals) {
  for (std::size_t row = 0; row < targets.size(); row += 4) {
    const auto score = simd::load<Floats>(scores + row);
    const Floats guess = isNumber ? score : 1 / (1 + roughExp(-score));
    const Floats weight = isNumber ? Floats{} + 1 : guess * (1 - guess);
    const Floats residual = simd::load<Floats>(targets.data() + row) - guess;
    for (std::size_t i = 0; i < 4; ++i) residuals[row + i] = Floats{residual[i], weight[i], 0, 0};
  }
}

void findSoftmaxResiduals(const Outcome& outcome, std::span<const float> targets,
                          const float* scores, Floats* residuals) {
  const std::uint32_t width = outcome.width();
  const auto classes = static_cast<std::int32_t>(outcome.classes);
  const auto total = [](Floats lanes) { return lanes[0] + lanes[1] + (lanes[2] + lanes[3]); };
  for (const float target : targets) {
    Floats sum{};
    Floats squares{};
    Ints lanes{0, 1, 2, 3};
    for (std::uint32_t i = 0; i < width; ++i, lanes += 4, scores += 4) {
      residuals[i] = lanes < classes ? roughExp(simd::load<Floats>(scores)) : Floats{};
      sum += residuals[i];
      squares += residuals[i] * residuals[i];
    }
    const float scale = 1 / total(sum);
    // The mean over the classes of p (1 - p).
    const float weight = std::max(1 - (total(squares) * scale * scale), 0.0F) / (classes - 1.0F);
    lanes = Ints{0, 1, 2, 3};
    for (std::uint32_t i = 0; i < width; ++i, lanes += 4) {
      const Floats seen = lanes == static_cast<std::int32_t>(target) ? Floats{} + 1 : Floats{};
      residuals[i] = lanes == classes ? Floats{} + weight : seen - (residuals[i] * scale);
    }
    residuals += width;
  }
}

/// With each class's odds multiplied by its weight, if there are weights.
double logLoss(const Outcome& outcome, float target, const float* scores,
               std::span<const double> weights) {
  const auto oddsOf = [&](std::uint32_t index) {
    const double weight = weights.empty() ? 1 : weights[index];
    if (outcome.classes == 2) return index == 0 ? weight : weight * std::exp(scores[0]);
    return weight * std::exp(scores[index]);
  };
  double all = 0;
  for (std::uint32_t index = 0; index < outcome.classes; ++index) all += oddsOf(index);
  return std::log(all / oddsOf(static_cast<std::uint32_t>(target)));
}

}  // namespace

std::vector<float> constantScores(const Outcome& outcome, std::span<const float> targets) {
  const auto rows = static_cast<double>(targets.size());
  if (outcome.classes == 0)
    return {static_cast<float>(std::accumulate(targets.begin(), targets.end(), 0.0) / rows)};
  // Half a row keeps a class possible that only the held-out rows have.
  std::vector<double> counts(outcome.classes, 0.5);
  for (const float target : targets) ++counts[static_cast<std::size_t>(target)];
  if (outcome.classes == 2) return {static_cast<float>(std::log(counts[1] / counts[0]))};
  std::vector<float> scores(scoreStride(outcome));
  for (std::size_t i = 0; i < counts.size(); ++i)
    scores[i] = static_cast<float>(std::log(counts[i] / rows));
  return scores;
}

void findResiduals(const Outcome& outcome, std::span<const float> targets, const float* scores,
                   Floats* residuals) {
  if (outcome.outputs() == 1) {
    findSingleResiduals(outcome.classes == 0, targets, scores, residuals);
  } else {
    findSoftmaxResiduals(outcome, targets, scores, residuals);
  }
}

double lossOf(const Outcome& outcome, float target, const float* scores) {
  if (outcome.classes > 0) return logLoss(outcome, target, scores, {});
  const double error = target - *scores;
  return error * error;
}

double tableLossOf(const Outcome& outcome, float target, const float* scores) {
  return outcome.classWeights[static_cast<std::size_t>(target)] *
         logLoss(outcome, target, scores, outcome.classWeights);
}

}  // namespace infogain::forward
