#pragma once

#include <cstdint>
#include <optional>

#include "discretize/target.hpp"
#include "forward/problem.hpp"

namespace infogain::forward {

/// The rows that a selection works on, and their target.
struct Sample {
  /// Pass a table's columns through `rows.of`.
  KeptRows rows;
  Outcome outcome;
  /// The outcome as numbers, if its classes may be a rating.
  std::optional<Outcome> rating;
};

/// Takes all the target's rows or, from a tall table, a seeded sample that favours rare classes.
Task<Sample> drawSample(Context& context, const Target& target, std::uint64_t seed);

}  // namespace infogain::forward
