#include "rank/effect.hpp"

#include <algorithm>
#include <cmath>

#include "discretize/outcome.hpp"
#include "info/contingency.hpp"
#include "info/distributions.hpp"

namespace infogain {
namespace {

constexpr double upperShare = 0.975;

/// Wilson's interval, which holds for rare classes and small bins.
Effect rateOf(const Moments& level, double independentRows) {
  const double rate = level.mean;
  const double z = normalQuantile(upperShare);
  const double added = z * z / independentRows;
  const double centre = (rate + (added / 2)) / (1 + added);
  const double margin = std::sqrt(added * ((rate * (1 - rate)) + (added / 4))) / (1 + added);
  return {rate, std::clamp(centre - margin, 0.0, rate), std::clamp(centre + margin, rate, 1.0)};
}

/// Student's interval. A level that is worth less than two rows cannot show its own spread, so it
/// takes that of `all` the rows.
Effect meanOf(const Moments& level, double independentRows, const Moments& all) {
  const double margin =
      (independentRows >= 2
           ? studentQuantile(upperShare, independentRows - 1) * level.deviation
           : normalQuantile(upperShare) * std::max(all.deviation, level.deviation)) /
      std::sqrt(independentRows);
  return {level.mean, level.mean - margin, level.mean + margin};
}

/// How many of each level's rows are worth one, by how many of them share a group (Kish, 1965).
Task<std::vector<double>> designEffectsOf(Context& context, const Codes& levels,
                                          const Groups* groups) {
  std::vector<double> effects(levels.levels, 1);
  if (!groups) co_return effects;
  Contingency byGroup;
  co_await byGroup.count(context, levels, groups->members);
  co_await context.inBlocks(
      {effects.size(), 1 + (byGroup.cells().size() / effects.size())}, [&](Block block) {
        for (const std::size_t level : block) {
          std::uint64_t pairs = 0;
          for (const auto& [group, rows] : byGroup.cells(level))
            pairs += std::uint64_t{rows} * (rows - 1);
          if (pairs > 0)
            effects[level] += groups->targetClustering * static_cast<double>(pairs) /
                              byGroup.levelCounts()[level];
        }
      });
  co_return effects;
}

}  // namespace

Task<std::vector<Effect>> effectsOf(Context& context, const Codes& levels, const Target& target,
                                    std::optional<std::uint32_t> positive) {
  std::vector<Effect> effects;
  const auto outcome = outcomeOf(target, positive);
  if (!outcome) co_return effects;
  const Codes oneLevel{
      .values = RawVector<std::uint8_t>(levels.rows, 0), .rows = levels.rows, .levels = 1};
  const Moments all = (co_await momentsByLevel(context, oneLevel, *outcome)).front();
  const Groups* groups = target.clusteredGroups();

  std::vector<Moments> moments = co_await momentsByLevel(context, levels, *outcome);
  std::vector<double> designEffects = co_await designEffectsOf(context, levels, groups);
  moments.push_back(all);
  designEffects.push_back(groups ? groups->designEffect(1) : 1);
  effects.resize(moments.size());
  co_await context.inBlocks({moments.size(), 256}, [&](Block block) {
    for (const std::size_t level : block) {
      if (moments[level].rows == 0) continue;
      const double rows = moments[level].rows / designEffects[level];
      effects[level] = positive ? rateOf(moments[level], rows) : meanOf(moments[level], rows, all);
    }
  });
  co_return effects;
}

}  // namespace infogain
