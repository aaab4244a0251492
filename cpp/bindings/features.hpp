#pragma once

#include "bindings/session.hpp"

namespace infogain::bindings {

/// From `{ binning, bins? }`.
Binning binningOf(const val& arguments);

/// The `EngineFeatures` of web/analysis/entries.ts: every score and flag, in a few typed arrays.
Task<val> describeFeatures(Context& context, const Features& features, const Classes& classes);

}  // namespace infogain::bindings
