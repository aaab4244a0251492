#pragma once

#include "discretize/binner.hpp"
#include "rank/feature.hpp"

namespace infogain {

/// The classes that a test of interactions is about: a numeric target's quartiles, or as many of
/// the largest classes as the rows can fill, with the others as one.
Task<Classes> coarseClassesOf(Context& context, const Target& target);

/// Of the column that `binner` holds: its quartiles, or its largest labels with the others as one.
Task<CoarseCodes> coarseCodesOf(Context& context, Binner& binner, const Target& target);

}  // namespace infogain
