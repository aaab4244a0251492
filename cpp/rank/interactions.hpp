#pragma once

#include <cstdint>
#include <vector>

#include "core/context.hpp"
#include "rank/feature.hpp"

namespace infogain {

/// Two features, the earlier one first. Both gains are less their chance values.
struct Interaction {
  std::uint32_t first;
  std::uint32_t second;
  /// The joint gain, less the gain of each alone.
  double synergy;
  double jointGain;
};

/// The `top` pairs by synergy, best first, among the features that are not identifiers.
Task<std::vector<Interaction>> findInteractions(Context& context, const Features& features,
                                                const Classes& target, std::size_t top);

}  // namespace infogain
