#include "info/expected_cell.hpp"

#include <array>
#include <cmath>
#include <cstdint>
#include <optional>

#include "info/x_log_x.hpp"

namespace infogain {
namespace {

/// Walks the hypergeometric law out from its mode, each weight from the last, until they vanish.
double byWalking(double rows, double a, double b) {
  constexpr double negligible = 1e-17;
  const double mean = a * b / rows;
  const double logMean = std::log(mean);
  const double others = rows - a - b;
  double weights = 0;
  double sum = 0;
  const auto add = [&](std::int32_t count, double weight) {
    const double n = count;
    weights += weight;
    // n - mean averages to zero. Taking it off keeps the terms small and of one sign.
    sum += weight * (xLogX(count) - (n * logMean) - (n - mean));
  };

  const auto mode = static_cast<std::int32_t>((a + 1) * (b + 1) / (rows + 2));
  // A weight is exactly zero past either end of the law's range.
  double weight = 1;
  for (std::int32_t n = mode; weight > negligible; ++n) {
    add(n, weight);
    weight *= (a - n) * (b - n) / ((n + 1) * (others + n + 1));
  }
  weight = 1;
  for (std::int32_t n = mode;; --n) {
    weight *= n * (others + n) / ((a - n + 1) * (b - n + 1));
    if (weight <= negligible) break;
    add(n - 1, weight);
  }
  return sum / weights;
}

constexpr unsigned highestMoment = 32;

constexpr auto binomials = [] {
  std::array<std::array<double, highestMoment>, highestMoment> choose{};
  for (unsigned k = 0; k < highestMoment; ++k) {
    choose[k][0] = 1;
    for (unsigned j = 1; j <= k; ++j) choose[k][j] = choose[k - 1][j - 1] + choose[k - 1][j];
  }
  return choose;
}();

/// The mean of the Taylor series about the mean: the sum of (-1)^k m(k) / (k (k - 1) mean^(k - 1)),
/// with m the central moments. The larger the mean, the longer the walk and the shorter this is.
/// It gives nothing unless its terms fall below rounding.
///
/// With d = n - mean, the ratio of neighbouring weights gives E[(A + (C + rows) d + d^2) d^k] =
/// E[(A + C d + d^2) (d + 1)^k], which yields each moment from those before it.
std::optional<double> byMoments(double rows, double a, double b) {
  const double mean = a * b / rows;
  const double constant = mean * (rows - a) * (rows - b) / rows;  // A
  const double slope = (2 * mean) - a - b;                        // C
  std::array<double, highestMoment> weighted;                     // E[(A + C d + d^2) d^j]
  double earlier = 1;
  double moment = 0;
  double factor = -1;
  double sum = 0;
  double lastTerm = mean;
  for (unsigned k = 1; k < highestMoment; ++k) {
    double known = 0;
    for (unsigned j = 0; j + 1 < k; ++j) known += binomials[k][j] * weighted[j];
    const double partial = (constant * earlier) + (slope * moment);
    earlier = moment;
    moment = (known + (k * partial)) * (1 / (rows - k));
    weighted[k - 1] = partial + moment;
    factor *= -1 / mean;
    const double term = moment * (factor / (k * (k + 1)));
    sum += term;
    if (std::abs(term) + std::abs(lastTerm) < 1e-16 * mean) return sum;
    lastTerm = term;
  }
  return std::nullopt;
}

}  // namespace

double expectedCellTerm(double rows, double a, double b) {
  constexpr double leastMeanForMoments = 48;
  if (a * b >= leastMeanForMoments * rows) {
    if (const auto sum = byMoments(rows, a, b)) return *sum;
  }
  return byWalking(rows, a, b);
}

}  // namespace infogain
