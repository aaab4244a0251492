#include "evidence/normal_scores.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "info/distributions.hpp"

namespace infogain {

void NormalScores::set(std::span<const double> sizes, bool hasMissing) {
  const auto present = sizes.first(sizes.size() - (hasMissing ? 1 : 0));
  if (sizes.size() == shift.size() && std::ranges::equal(present, sizes_)) return;
  sizes_.assign(present.begin(), present.end());
  shift.assign(sizes.size(), 0);
  constexpr double peak = std::numbers::inv_sqrtpi / std::numbers::sqrt2;
  spread.assign(sizes.size(), 2 * peak);
  const double total = std::reduce(present.begin(), present.end());
  double before = 0;

  double lowerDensity = 0;
  for (std::size_t bin = 0; bin < present.size(); ++bin) {
    if (present[bin] == 0) continue;
    const bool startsLow = 2 * before < total;
    before += present[bin];
    const double edge = before < total ? normalQuantile(before / total) : 0;
    const double density = before < total ? std::exp(-edge * edge / 2) * peak : 0;
    const double share = present[bin] / total;
    shift[bin] = (lowerDensity - density) / share;
    spread[bin] = startsLow && 2 * before > total ? ((2 * peak) - lowerDensity - density) / share
                                                  : std::abs(shift[bin]);

    lowerDensity = density;
  }
}

}  // namespace infogain
