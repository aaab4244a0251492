#include "info/expected_cell.hpp"

#include <cmath>
#include <cstdint>

#include "info/x_log_x.hpp"

namespace infogain {

/// It walks the hypergeometric law out from its mode, each weight from the last, until they vanish.
double expectedCellTerm(double rows, double a, double b) {
  constexpr double negligible = 1e-17;
  const double mean = a * b / rows;
  const double logMean = std::log(mean);
  const double others = rows - a - b;
  double weights = 0;
  double sum = 0;
  const auto add = [&](double n, double weight) {
    weights += weight;
    // n - mean averages to zero. Taking it off keeps the terms small and of one sign.
    sum += weight * (xLogX(static_cast<std::uint32_t>(n)) - (n * logMean) - (n - mean));
  };

  const double mode = std::floor((a + 1) * (b + 1) / (rows + 2));
  // A weight is exactly zero past either end of the law's range.
  for (double n = mode, weight = 1; weight > negligible; n += 1) {
    add(n, weight);
    weight *= (a - n) * (b - n) / ((n + 1) * (others + n + 1));
  }
  for (double n = mode, weight = 1;; n -= 1) {
    weight *= n * (others + n) / ((a - n + 1) * (b - n + 1));
    if (weight <= negligible) break;
    add(n - 1, weight);
  }
  return sum / weights;
}

}  // namespace infogain
