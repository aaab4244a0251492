#include "rank/association.hpp"

#include <algorithm>
#include <array>

#include "core/per_thread.hpp"
#include "rank/pair_table.hpp"

namespace infogain {
namespace {

/// A score that follows from a `PairMeasure`, so that one quick count serves both orders of a pair.
struct Shortcut {
  double Scores::* score;
  PairMeasure measure;
  bool adjust;
};

constexpr std::array shortcuts{
    Shortcut{&Scores::infoGain, PairMeasure::Gain, false},
    Shortcut{&Scores::gainRatio, PairMeasure::Gain, false},
    Shortcut{&Scores::symUncert, PairMeasure::Uncertainty, false},
    Shortcut{&Scores::adjustedGain, PairMeasure::Gain, true},
    Shortcut{&Scores::adjustedUncert, PairMeasure::Uncertainty, true},
};

Task<> fillByShortcut(Context& context, const Features& features, const Classes& rows,
                      const Shortcut& shortcut, std::span<double> matrix) {
  const auto [score, measure, adjust] = shortcut;
  PairTable table(context, features, rows, measure, adjust);
  const std::size_t count = features.size();

  std::vector<std::uint32_t> indices(count);
  std::vector<double> selves(count);
  std::vector<PairTable::Run> diagonal;
  for (std::uint32_t i = 0; i < count; ++i) {
    indices[i] = i;
    diagonal.push_back({i, {&indices[i], 1}, {&selves[i], 1}});
  }
  co_await table.measure(context, diagonal);

  const auto set = [&](std::size_t x, std::size_t y, double value) {
    if (value < scoreTolerance ||
        (adjust && (features[x]->identifier || features[y]->identifier))) {
      value = 0;
    } else if (score == &Scores::gainRatio) {
      value = std::min(1.0, value / selves[x]);  // A column's gain about itself is its entropy.
    }
    matrix[(x * count) + y] = value;
  };
  for (std::size_t i = 0; i < count; ++i) set(i, i, selves[i]);
  co_await table.measureAll(context, [&](std::uint32_t x, std::span<const double> values) {
    for (std::size_t i = 0; i < values.size(); ++i) {
      set(x, x + 1 + i, values[i]);
      set(x + 1 + i, x, values[i]);
    }
  });
}

/// For any score: each feature is the target in turn.
Task<> fillFromTables(Context& context, const Features& features, double Scores::* score,
                      std::span<double> matrix) {
  const std::size_t count = features.size();
  const bool isSymmetric = score == &Scores::cramersV;
  PerThread<Contingency> tables(context);
  Progress progress{
      .phase = "pairing",
      .total = static_cast<double>(isSymmetric ? count * (count + 1) / 2 : count * count)};
  for (std::size_t y = 0; y < count; ++y) {
    context.report(progress);
    const Codes& codes = features[y]->codes;
    const Classes classes = co_await Classes::of(context, codes.expand(), codes.levels);
    const std::size_t items = isSymmetric ? y + 1 : count;
    co_await context.parallelTasks(
        {.items = items, .cellsPerItem = codes.rows},
        [&](Context& lane, std::size_t x, unsigned thread) -> Task<> {
          double& value = matrix[(x * count) + y] = 0;
          const bool hasMissing = features[x]->missing > 0;
          if (score == &Scores::missingGain && !hasMissing) co_return;
          co_await tables[thread].count(lane, features[x]->codes, classes);
          value = (co_await scoresOf(lane, tables[thread], classes,
                                     Extras::neededFor(score, hasMissing))).*
                  score;
          if (isSymmetric) matrix[(y * count) + x] = value;
        });
    progress.done += static_cast<double>(items);
  }
  context.report(progress);
}

}  // namespace

Task<> fillAssociations(Context& context, const Features& features, const Classes& rows,
                        double Scores::* score, std::span<double> matrix) {
  const auto shortcut = std::ranges::find(shortcuts, score, &Shortcut::score);
  return shortcut == shortcuts.end() ? fillFromTables(context, features, score, matrix)
                                     : fillByShortcut(context, features, rows, *shortcut, matrix);
}

}  // namespace infogain
