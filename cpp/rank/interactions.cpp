#include "rank/interactions.hpp"

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

#include "core/best_few.hpp"
#include "evidence/multiple_tests.hpp"
#include "rank/pair_table.hpp"
#include "rank/pair_test.hpp"

namespace infogain {
namespace {

/// Of a table of noise, about this many pairs are fitted, and so known to the q-values.
constexpr double fewestFitted = 500;
/// The most that are kept for that, where a table has very many interactions.
constexpr std::size_t mostKept = 100'000;

struct TestedPair {
  PairEvidence evidence;
  std::uint32_t first;
  std::uint32_t second;
};

bool isStronger(const TestedPair& a, const TestedPair& b) {
  return std::tuple(a.evidence.pValue, -a.evidence.strength, a.first, a.second) <
         std::tuple(b.evidence.pValue, -b.evidence.strength, b.first, b.second);
}

/// The strongest `most` of the pairs whose p-value is at most `cutoff`.
Task<std::vector<TestedPair>> testPairs(Context& context, const CoarseTable& table,
                                        std::uint32_t count, double cutoff, std::size_t most) {
  constexpr std::uint64_t cellsPerBatch = 40'000'000;
  BestFew<TestedPair, decltype(&isStronger)> strongest(most, isStronger);
  PerThread<PairTest> tests(context, table, cutoff);
  PerThread<std::vector<TestedPair>> found(context);
  Progress progress{.phase = "pairing", .total = count * (count - 1.0) / 2};
  for (std::uint32_t begin = 0, end = 0; begin + 1 < count; begin = end) {
    context.report(progress);
    std::uint64_t cells = 0;
    for (; end + 1 < count && (cells < cellsPerBatch || end - begin < 2 * context.threads());
         ++end) {
      cells += std::uint64_t{table.costOf(end + 1)} * (count - end - 1);
      progress.done += count - end - 1;
    }
    co_await context.parallelTasks(
        {.items = end - begin,
         .cellsPerItem = static_cast<std::size_t>(std::min(cells / (end - begin), cellsPerBatch))},
        [&](Context& lane, std::size_t item, unsigned thread) -> Task<> {
          const std::uint32_t first = begin + item;
          const std::size_t pivotCost = table.costOf(first);
          for (std::uint32_t second = first + 1; second < count; ++second) {
            const auto evidence = tests[thread](second, first);
            if (evidence) found[thread].push_back({*evidence, first, second});
            co_await lane.checkpoint(evidence ? 100 * pivotCost : pivotCost + table.costOf(second));
          }
        });
    for (unsigned thread = 0; thread < context.threads(); ++thread) {
      for (const TestedPair& pair : std::exchange(found[thread], {})) strongest.offer(pair);
      co_await context.checkpoint();
    }
  }
  context.report(progress);
  co_return co_await strongest.inOrder(context);
}

/// The feature as a pair's gains see it. A number has its quartiles, which no effect of its own
/// has moved, unless each distinct number is to be a level.
Task<std::shared_ptr<const Feature>> asPaired(Context& context,
                                              std::shared_ptr<const Feature> feature,
                                              const Classes& classes, Binning binning) {
  if (feature->coarse->bins == 0 || binning.method == Binning::Method::None) co_return feature;
  Contingency counts;
  co_await counts.count(context, feature->coarse->codes, classes);
  const Scores scores = co_await scoresOf(context, counts, classes, {.chance = true});
  co_return std::make_shared<const Feature>(
      Feature{.scores = scores, .codes = feature->coarse->codes});
}

Task<> addGains(Context& context, const Features& features, const Classes& classes, Binning binning,
                Interactions& pairs) {
  Features paired;
  std::map<std::uint32_t, std::uint32_t> placeOf;
  std::vector<std::uint32_t> places;
  for (std::size_t i = 0; i < 2 * pairs.first.size(); ++i) {
    const std::uint32_t feature = (i % 2 == 0 ? pairs.first : pairs.second)[i / 2];
    const auto [known, isNew] = placeOf.try_emplace(feature, paired.size());
    if (isNew) paired.push_back(co_await asPaired(context, features[feature], classes, binning));
    places.push_back(known->second);
    co_await context.checkpoint(16);
  }
  pairs.jointGain.resize(pairs.first.size());
  std::vector<PairTable::Run> runs;
  runs.reserve(pairs.first.size());
  for (std::size_t i = 0; i < pairs.first.size(); ++i)
    runs.push_back({places[2 * i], {&places[(2 * i) + 1], 1}, {&pairs.jointGain[i], 1}});
  PairTable table(context, paired, classes, PairMeasure::JointGain, true);
  co_await table.measure(context, runs);
  for (const PairTable::Run& run : runs) {
    const double alone =
        gainOf(paired[run.pivot]->scores, true) + gainOf(paired[run.others[0]]->scores, true);
    pairs.synergy.push_back(withoutRoundoff(run.values[0] - alone));
    run.values[0] = withoutRoundoff(run.values[0]);
  }
}

}  // namespace

Task<Interactions> findInteractions(Context& context, const Features& features,
                                    const Target& target, Binning binning, std::size_t top) {
  Features candidates;
  std::vector<std::uint32_t> indices;
  for (std::uint32_t index = 0; index < features.size(); ++index) {
    if (features[index]->isName()) continue;
    candidates.push_back(features[index]);
    indices.push_back(index);
  }
  const double tried =
      static_cast<double>(indices.size()) * (static_cast<double>(indices.size()) - 1) / 2;
  if (tried <= 0) co_return {};
  CoarseTable table;
  co_await table.prepare(context, std::move(candidates), target);

  std::vector<TestedPair> tested;
  double cutoff = std::max(fewestFitted, 8.0 * static_cast<double>(top)) / tried;
  for (bool isEnough = false; !isEnough; cutoff *= 30) {
    tested = co_await testPairs(context, table, indices.size(), cutoff, std::max(top, mostKept));
    isEnough = tested.size() >= top || cutoff >= 1;
  }

  Interactions pairs;
  for (const TestedPair& pair : tested) pairs.pValues.push_back(pair.evidence.pValue);
  pairs.qValues = (co_await Discoveries::among(context, pairs.pValues, tried, 0)).qValues;
  tested.resize(std::min(top, tested.size()));
  pairs.pValues.resize(tested.size());
  pairs.qValues.resize(tested.size());
  for (const TestedPair& pair : tested) {
    pairs.first.push_back(indices[pair.first]);
    pairs.second.push_back(indices[pair.second]);
  }
  co_await addGains(context, features, target.classes, binning, pairs);
  co_return pairs;
}

}  // namespace infogain
