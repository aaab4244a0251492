#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/context.hpp"
#include "search/regressors.hpp"

namespace infogain {

/// The correlation of each regressor with each other: all that least squares needs of the rows.
struct Correlations {
  std::size_t size = 0;
  std::vector<double> values;

  [[nodiscard]] double of(std::size_t a, std::size_t b) const { return values[a * size + b]; }
};

/// One pass over the rows. No regressor may be constant.
Task<Correlations> correlate(Context& context, std::span<const Regressor> regressors,
                             std::uint32_t rows);

}  // namespace infogain
