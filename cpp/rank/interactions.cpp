#include "rank/interactions.hpp"

#include <cmath>
#include <tuple>
#include <utility>

#include "core/best_few.hpp"
#include "rank/pair_table.hpp"

namespace infogain {
namespace {

/// Synergies are compared in steps of the tolerance, so that a tie goes to the earlier pair.
bool isBetter(const Interaction& a, const Interaction& b) {
  const auto place = [](const Interaction& pair) {
    return std::tuple(std::rint(-pair.synergy / scoreTolerance), pair.first, pair.second);
  };
  return place(a) < place(b);
}

}  // namespace

Task<std::vector<Interaction>> findInteractions(Context& context, const Features& features,
                                                const Classes& target, std::size_t top) {
  Features candidates;
  std::vector<std::uint32_t> indices;
  std::vector<double> gains;
  for (std::uint32_t index = 0; index < features.size(); ++index) {
    if (features[index]->identifier) continue;
    candidates.push_back(features[index]);
    indices.push_back(index);
    gains.push_back(gainOf(features[index]->scores, true));
  }

  PairTable table(context, std::move(candidates), target, PairMeasure::JointGain, true);
  BestFew<Interaction, decltype(&isBetter)> best(top, isBetter);
  co_await table.measureAll(context, [&](std::uint32_t first, std::span<const double> values) {
    std::uint32_t second = first;
    for (const double jointGain : values) {
      ++second;
      const double synergy = withoutRoundoff(jointGain - (gains[first] + gains[second]));
      // Pairs come in order, so one that is no greater loses even a tie.
      if (best.toBeat() && synergy <= best.toBeat()->synergy) continue;
      best.offer({indices[first], indices[second], synergy, withoutRoundoff(jointGain)});
    }
  });
  co_return co_await best.inOrder(context);
}

}  // namespace infogain
