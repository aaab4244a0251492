#pragma once

#include <cstdint>
#include <vector>

#include "info/classes.hpp"
#include "info/contingency.hpp"
#include "table/column.hpp"

namespace infogain {

/// Bars of equal width over a column's finite values. Infinities count in the outer two.
struct Histogram {
  /// One more than the bars. Empty if no value is finite.
  std::vector<double> edges;
  /// A level a bar, then one for missing values.
  Contingency counts;
};

/// At most `bars` bars. Whole numbers get bars of a whole width, so that no pattern is invented.
Task<Histogram> histogramOf(Context& context, const Column& column, const Classes& classes,
                            std::uint32_t bars);

}  // namespace infogain
