#pragma once

#include <string>
#include <vector>

#include "evidence/multiple_tests.hpp"
#include "rank/feature.hpp"

namespace infogain {

struct Ranking {
  std::vector<double> importance;
  /// The features' places, best first.
  std::vector<std::uint32_t> order;
};

/// Which features are findings, if this share of those may be false.
Task<Discoveries> discoveriesAmong(Context& context, const Features& features, double fdr);

/// By a score or, if there is none, in the default order: the findings by adjustedGain, and then
/// the weak features, whose importance is 0, by p-value.
Task<Ranking> rankingOf(Context& context, const Features& features, const Discoveries& discoveries,
                        const std::optional<std::string>& score);

}  // namespace infogain
