#pragma once

#include <vector>

#include "table/column.hpp"

namespace infogain {

/// What stands in for a column's missing and infinite numbers where only finite ones will do. All
/// are 0 if it has no finite number.
struct StandIns {
  /// The lower one, of two in the middle.
  double median = 0;
  double least = 0;
  double greatest = 0;
};

/// For columns of numbers.
Task<std::vector<StandIns>> standInsOf(Context& context, const Columns& columns);

}  // namespace infogain
