#include "info/distributions.hpp"

// These are Boost's defaults, which its inner calls use too. Long doubles are slow in WebAssembly
// and would round unlike a native build's; and an error's message would link all of iostream.
#define BOOST_MATH_PROMOTE_DOUBLE_POLICY false
#define BOOST_MATH_DOMAIN_ERROR_POLICY ignore_error
#define BOOST_MATH_POLE_ERROR_POLICY ignore_error
#define BOOST_MATH_OVERFLOW_ERROR_POLICY ignore_error
#define BOOST_MATH_EVALUATION_ERROR_POLICY ignore_error
#define BOOST_MATH_ROUNDING_ERROR_POLICY ignore_error

#include <algorithm>
#include <boost/math/special_functions/beta.hpp>
#include <boost/math/special_functions/erf.hpp>
#include <boost/math/special_functions/gamma.hpp>
#include <cmath>
#include <numbers>

namespace infogain {

double normalTail(double z) { return std::erfc(z / std::numbers::sqrt2) / 2; }

double chiSquaredTail(double value, double freedom) {
  return value <= 0 ? 1 : boost::math::gamma_q(freedom / 2, value / 2);
}

double betaTail(double value, double a, double b) {
  if (value <= 0 || value >= 1) return value <= 0 ? 1 : 0;
  return boost::math::ibetac(a, b, value);
}

double normalQuantile(double share) {
  return -std::numbers::sqrt2 * boost::math::erfc_inv(2 * share);
}

double studentQuantile(double share, double freedom) {
  // t² / (t² + freedom) has a beta distribution, whose tail is bisected.
  const double tails = 2 * std::min(share, 1 - share);
  double ratio = 0;
  for (int bit = 1; bit <= 80; ++bit) {
    const double next = ratio + std::ldexp(1.0, -bit);
    if (betaTail(next, 0.5, freedom / 2) >= tails) ratio = next;
  }
  return std::copysign(std::sqrt(freedom * ratio / (1 - ratio)), share - 0.5);
}

double chiSquaredAsNormal(double value, double freedom) {
  const double variance = 2 / (9 * freedom);
  return (std::cbrt(value / freedom) - 1 + variance) / std::sqrt(variance);
}

}  // namespace infogain
