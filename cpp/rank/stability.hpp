#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/context.hpp"
#include "discretize/binner.hpp"
#include "discretize/target.hpp"
#include "info/scores.hpp"
#include "table/column.hpp"

namespace infogain {

struct StabilityOptions {
  std::optional<std::string> score;
  double fdr = 0;
  Binning binning;
  std::uint32_t k = 0;
  std::uint32_t resamples = 0;
  std::uint64_t seed = 0;
};

/// For each column.
struct Stability {
  /// The share of halves in which it was in the top k and not weak.
  std::vector<double> shares;
  /// The columns' places by falling share.
  std::vector<std::uint32_t> order;
  /// The 5th, 50th and 95th percentiles of its rank, from 1.
  std::vector<std::uint32_t> bestRanks;
  std::vector<std::uint32_t> medianRanks;
  std::vector<std::uint32_t> worstRanks;
};

/// Ranks random halves of the rows, or of their groups, each with the classes in proportion and its
/// own cuts.
Task<Stability> rankStability(Context& context, const Columns& columns, const Target& target,
                              const StabilityOptions& options);

}  // namespace infogain
