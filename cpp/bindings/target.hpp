#pragma once

#include "bindings/session.hpp"

namespace infogain::bindings {

/// The `EngineTarget` of web/analysis/target.ts.
val describeTarget(const Target& target);

/// The `EngineBins` of web/analysis/intervals.ts.
val describeBins(const std::vector<double>& cuts, const BinRanges& ranges);

}  // namespace infogain::bindings
