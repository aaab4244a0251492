#pragma once

#include "engine/columns.hpp"

namespace infogain::engine {

struct TargetRequest {
  ColumnsRef columns;
  TargetBinning binning;
};
struct TargetSummary {
  Kind kind = Kind::Numeric;
  std::uint32_t rows = 0;
  std::uint32_t droppedRows = 0;
  RawVector<std::uint32_t> counts;
  double entropy = 0;
  std::variant<Target::ClassNames, Target::NumberBins> classes;
};
/// Makes the session's target. A `Table` keeps its last one.
Task<TargetSummary> setTarget(Context& context, Session& session, const TargetRequest& request);

/// Gives that target the groups that a column's values name, and counts them.
Task<std::uint32_t> setGroups(Context& context, Session& session, const ColumnsRef& request);

/// The session's target or, if it has none, one class of all the columns' rows.
std::shared_ptr<const Target> targetOf(Session& session, const Columns& columns);

}  // namespace infogain::engine
