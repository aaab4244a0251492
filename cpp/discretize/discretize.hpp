#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/context.hpp"
#include "discretize/levels.hpp"
#include "discretize/target.hpp"
#include "info/codes.hpp"
#include "table/column.hpp"

namespace infogain {

struct CutRule {
  enum class Method : std::uint8_t { Mdl, EqualFrequency, EqualWidth, Custom };

  Method method = Method::Mdl;
  std::uint32_t bins = 0;
  /// For `Custom`: rising, finite cuts for each column.
  std::vector<std::vector<double>> cuts;
};

struct Discretized {
  Intervals intervals;
  /// For every row, with or without a target.
  Codes bins;
};

/// Cuts and bins each column. A categorical one gets nothing.
Task<std::vector<std::optional<Discretized>>> discretize(Context& context, const Columns& columns,
                                                         const Target& target, const CutRule& rule);

/// The bins of a sparse column, counted from the bin of zero so that they are sparse too.
SparseNumbers binsFromZero(const Discretized& column);

}  // namespace infogain
