#pragma once

#include "bindings/session.hpp"

namespace infogain::bindings {

/// The session's target or, if it has none, one class of all the columns' rows.
Task<std::shared_ptr<const Target>> targetOf(Context& context, Session& session,
                                             const Columns& columns);

/// The `EngineTarget` of web/analysis/target.ts.
val describeTarget(const Target& target);

/// The `EngineBins` of web/analysis/intervals.ts.
val describeBins(std::span<const double> cuts, const BinRanges& ranges);

}  // namespace infogain::bindings
