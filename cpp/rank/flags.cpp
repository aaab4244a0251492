#include "rank/flags.hpp"

#include <tsl/robin_map.h>

#include <cmath>

namespace infogain {
namespace {

bool isLeak(const Scores& scores, double classEntropy) {
  return scores.adjustedGain >= classEntropy / 2 &&
         scores.adjustedGain >= 0.9 * (classEntropy - scores.chanceGain);
}

}  // namespace

bool isWeak(const Scores& scores, std::uint32_t rows) {
  return isWithinChance(scores.adjustedGain, scores.chanceGain, rows);
}

Task<std::vector<Flags>> flagsOf(Context& context, const Features& features,
                                 const Classes& classes) {
  std::vector<Flags> flags(features.size());
  tsl::robin_map<std::uint64_t, std::int32_t> firstWithGrouping;
  firstWithGrouping.reserve(features.size());
  for (std::size_t index = 0; index < features.size(); ++index) {
    const Feature& feature = *features[index];
    if (feature.scores.levels > 1) {
      const auto [first, isNew] = firstWithGrouping.try_emplace(feature.fingerprint, index);
      if (!isNew) flags[index].duplicateOf = first->second;
    }
    const bool weak = isWeak(feature.scores, classes.rows());
    const std::array<bool, flagNames.size()> raised{
        feature.constant,
        feature.noCut,
        weak,
        feature.identifier,
        !weak && isLeak(feature.scores, classes.entropy),
        flags[index].duplicateOf >= 0,
        !weak && feature.scores.missingGain > feature.scores.infoGain / 2,
    };
    for (std::size_t bit = 0; bit < raised.size(); ++bit)
      flags[index].bits |= raised[bit] ? 1U << bit : 0;
    co_await context.checkpoint(4);
  }
  co_return flags;
}

}  // namespace infogain
