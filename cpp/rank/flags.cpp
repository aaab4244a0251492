#include "rank/flags.hpp"

#include <tsl/robin_map.h>

#include <utility>

namespace infogain {
namespace {

bool isLeak(const Feature& feature, double classEntropy) {
  const Scores& scores = feature.scores;
  return feature.givesAway || scores.missingGain >= 0.9 * classEntropy ||
         (scores.adjustedGain >= classEntropy / 2 &&
          scores.adjustedGain >= 0.9 * (classEntropy - scores.chanceGain));
}

}  // namespace

bool marksRareClass(const Binner& binner, const Target& target, bool areValues) {
  constexpr std::uint32_t fewestRows = 10;
  if (target.isNumeric()) return false;
  const Classes& classes = target.classes;
  // Among many classes each is small, and often has a mark of its own. So rare is rarer there.
  const double rare = classes.rows() / (1.0 * classes.occupied * classes.occupied);
  const auto sizes = binner.counts().levelCounts();
  for (std::size_t level = areValues ? 0 : sizes.size() - (binner.missing() > 0 ? 1 : 0);
       level < sizes.size(); ++level) {
    if (sizes[level] < fewestRows) continue;
    for (const auto& [code, rows] : binner.counts().cells(level)) {
      if (classes.counts[code] <= rare && rows >= 0.95 * sizes[level] &&
          2 * rows >= classes.counts[code])
        return true;
    }
  }
  return false;
}

// The tested bins lose a little, so this stands for a correlation of about 0.99.
bool followsTarget(const Evidence& evidence, const Target& target) {
  return target.isNumeric() && evidence.explained >= 0.95;
}

Task<std::vector<Flags>> flagsOf(Context& context, const Features& features, const Classes& classes,
                                 const Discoveries& discoveries) {
  std::vector<Flags> flags(features.size());
  tsl::robin_map<std::uint64_t, std::int32_t> firstWithGrouping;
  firstWithGrouping.reserve(features.size());
  for (std::size_t index = 0; index < features.size(); ++index) {
    const Feature& feature = *features[index];
    for (const std::uint64_t fingerprint : {feature.fingerprint, feature.valuesFingerprint}) {
      if (fingerprint == 0) continue;
      const auto first = firstWithGrouping.try_emplace(fingerprint, index).first->second;
      if (std::cmp_not_equal(first, index) && flags[index].duplicateOf < 0)
        flags[index].duplicateOf = first;
    }
    const bool weak = discoveries.isWeak(index);
    const bool namesGroups = feature.role == Role::GroupId;
    const std::array<bool, flagNames.size()> raised{
        feature.constant,
        feature.noCut,
        weak,
        feature.identifier,
        !weak && !namesGroups && isLeak(feature, classes.entropy),
        flags[index].duplicateOf >= 0,
        !weak && feature.scores.missingGain > feature.scores.infoGain / 2,
        namesGroups,
    };
    for (std::size_t bit = 0; bit < raised.size(); ++bit)
      flags[index].bits |= raised[bit] ? 1U << bit : 0;
    co_await context.checkpoint(4);
  }
  co_return flags;
}

}  // namespace infogain
