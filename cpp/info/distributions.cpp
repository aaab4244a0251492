#include "info/distributions.hpp"

#include <boost/math/distributions/students_t.hpp>
#include <boost/math/special_functions/beta.hpp>
#include <boost/math/special_functions/erf.hpp>
#include <boost/math/special_functions/gamma.hpp>
#include <cmath>
#include <numbers>

namespace infogain {
namespace {

namespace policies = boost::math::policies;
constexpr auto ignore = policies::ignore_error;
/// Long doubles are slow in WebAssembly, and would round unlike a native build's.
using InDoubles =
    policies::policy<policies::promote_double<false>, policies::domain_error<ignore>,
                     policies::pole_error<ignore>, policies::overflow_error<ignore>,
                     policies::evaluation_error<ignore>, policies::rounding_error<ignore>>;

}  // namespace

double normalTail(double z) { return std::erfc(z / std::numbers::sqrt2) / 2; }

double chiSquaredTail(double value, double freedom) {
  return value <= 0 ? 1 : boost::math::gamma_q(freedom / 2, value / 2, InDoubles());
}

double betaTail(double value, double a, double b) {
  if (value <= 0 || value >= 1) return value <= 0 ? 1 : 0;
  return boost::math::ibetac(a, b, value, InDoubles());
}

double normalQuantile(double share) {
  return -std::numbers::sqrt2 * boost::math::erfc_inv(2 * share, InDoubles());
}

double studentQuantile(double share, double freedom) {
  return quantile(boost::math::students_t_distribution<double, InDoubles>(freedom), share);
}

double chiSquaredAsNormal(double value, double freedom) {
  const double variance = 2 / (9 * freedom);
  return (std::cbrt(value / freedom) - 1 + variance) / std::sqrt(variance);
}

}  // namespace infogain
