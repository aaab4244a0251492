#include "evidence/saddlepoint.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "info/distributions.hpp"

namespace infogain {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

/// The sum's cumulant generating function and its first two derivatives.
struct Cumulants {
  double value = 0;
  double mean = 0;
  double variance = 0;
};

Cumulants cumulantsAt(double tilt, ScoredLevels fixed, ScoredLevels drawn) {
  double least = infinity;
  double greatest = -infinity;
  for (std::size_t j = 0; j < drawn.sizes.size(); ++j) {
    if (drawn.sizes[j] == 0) continue;
    least = std::min(least, drawn.scores[j]);
    greatest = std::max(greatest, drawn.scores[j]);
  }
  const double rows = std::reduce(drawn.sizes.begin(), drawn.sizes.end());
  Cumulants sum;
  for (std::size_t i = 0; i < fixed.sizes.size(); ++i) {
    if (fixed.sizes[i] == 0) continue;
    const double score = fixed.scores[i];
    const double slope = tilt * score;
    // Measured from the likeliest score, no exponential overflows.
    const double peak = slope > 0 ? greatest : least;
    double weights = 0;
    double first = 0;
    double second = 0;
    for (std::size_t j = 0; j < drawn.sizes.size(); ++j) {
      if (drawn.sizes[j] == 0) continue;
      const double offset = drawn.scores[j] - peak;
      const double weight =
          offset == 0 ? drawn.sizes[j] : drawn.sizes[j] * std::exp(slope * offset);
      weights += weight;
      first += weight * offset;
      second += weight * offset * offset;
    }
    const double mean = first / weights;
    sum.value += fixed.sizes[i] * ((slope * peak) + std::log(weights / rows));
    sum.mean += fixed.sizes[i] * score * (peak + mean);
    sum.variance += fixed.sizes[i] * score * score * ((second / weights) - (mean * mean));
  }
  return sum;
}

}  // namespace

// Newton's method, kept within a bracket. Any tilt gives a valid bound, so the rounds can run out.
Saddlepoint::Saddlepoint(ScoredLevels fixed, ScoredLevels drawn, double sum) {
  constexpr int mostRounds = 40;
  const double sign = sum > 0 ? 1 : -1;
  double variance = 0;
  for (std::size_t i = 0; i < fixed.sizes.size(); ++i)
    variance += fixed.sizes[i] * fixed.scores[i] * fixed.scores[i];
  double low = 0;
  double high = infinity;
  double tilt = std::abs(sum) / variance;
  for (int round = 0; round < mostRounds; ++round) {
    const Cumulants at = cumulantsAt(sign * tilt, fixed, drawn);
    const double gap = sign * (sum - at.mean);
    const double step = gap / at.variance;
    exponent_ = std::max(exponent_, (tilt * std::abs(sum)) - at.value);
    tilt_ = tilt * std::sqrt(at.variance);
    if (gap == 0 || (at.variance > 0 && gap * step < 1e-4)) break;
    (gap > 0 ? low : high) = tilt;
    const double next = std::min(tilt + step, 4 * tilt);
    tilt = next > low && next < high ? next : std::min((low + high) / 2, 4 * tilt);
  }
}

// Barndorff-Nielsen's r*. At the end of the sum's range it fails, and Chernoff's bound is the less.
double Saddlepoint::tail() const {
  const double bound = std::exp(-exponent_);
  const double root = std::sqrt(deviance());
  const bool isInTail = root > 0 && tilt_ > 0;
  if (!isInTail) return bound;
  return std::min(bound, normalTail(root + (std::log(tilt_ / root) / root)));
}

}  // namespace infogain
