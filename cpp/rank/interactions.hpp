#pragma once

#include <cstdint>
#include <vector>

#include "discretize/binner.hpp"
#include "rank/feature.hpp"

namespace infogain {

/// Pairs of features, as an array a field. The earlier feature of a pair is `first`.
struct Interactions {
  std::vector<std::uint32_t> first;
  std::vector<std::uint32_t> second;
  std::vector<double> pValues;
  std::vector<double> qValues;
  /// The joint gain, less the gain of each alone. Both are less their chance values.
  std::vector<double> synergy;
  std::vector<double> jointGain;
};

/// The `top` pairs in which the effect of one feature most surely depends on the other. The
/// features need `Detail::Coarse`, and those that name rows are left out.
Task<Interactions> findInteractions(Context& context, const Features& features,
                                    const Target& target, Binning binning, std::size_t top);

}  // namespace infogain
