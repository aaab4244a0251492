#include "rank/association.hpp"

#include <algorithm>

#include "core/per_thread.hpp"
#include "rank/pair_table.hpp"

namespace infogain {
namespace {

/// For the scores that follow from entropies, which need one count for both orders of a pair.
Task<> fillFromEntropies(Context& context, const Features& features, const Classes& rows,
                         double Scores::* score, std::span<double> matrix) {
  const bool adjust = score == &Scores::adjustedGain || score == &Scores::adjustedUncert;
  const bool isUncertainty = score == &Scores::symUncert || score == &Scores::adjustedUncert;
  PairTable table(context, features, rows,
                  isUncertainty ? PairMeasure::Uncertainty : PairMeasure::Gain, adjust);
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

/// For the scores that need to know which cell is which: each feature is the target in turn.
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
    const Classes classes =
        co_await Classes::of(context, co_await codes.expand(context), codes.levels);
    const std::size_t items = isSymmetric ? y + 1 : count;
    co_await context.parallelTasks(
        {.items = items, .cellsPerItem = codes.rows},
        [&](Context& lane, std::size_t x, unsigned thread) -> Task<> {
          double& value = matrix[(x * count) + y] = 0;
          if (!isSymmetric && features[x]->missing == 0) co_return;
          co_await tables[thread].count(lane, features[x]->codes, classes);
          value = (co_await scoresOf(lane, tables[thread], classes,
                                     {.cramersV = isSymmetric, .missingGain = !isSymmetric})).*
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
  return score == &Scores::cramersV || score == &Scores::missingGain
             ? fillFromTables(context, features, score, matrix)
             : fillFromEntropies(context, features, rows, score, matrix);
}

}  // namespace infogain
