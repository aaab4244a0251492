#include "engine/features.hpp"

#include <algorithm>
#include <utility>

#include "core/limits.hpp"
#include "engine/target.hpp"
#include "rank/flags.hpp"

namespace infogain::engine {
namespace {

/// Analyses columns of a table that is held whole, reusing and then keeping its bins.
Task<Features> analyseHeld(Context& context, Session& table, const BinRequest& request,
                           const Columns& columns, std::shared_ptr<const Target> target) {
  const auto& indices = request.columns.indices;
  // Another call may give the table other bins during any pause.
  auto bins = table.cache.bins;
  if (!bins || bins->binning != request.binning || !classifyAlike(*bins->target, *target))
    bins =
        std::make_shared<TableCache::Bins>(target, request.binning, Features(table.columns.size()));
  Features known;
  for (const std::uint32_t index : indices) known.push_back(bins->features[index]);

  Features features = co_await analyse(context, columns, *target, request.binning, request.detail,
                                       std::move(known));

  for (std::size_t i = 0; i < indices.size(); ++i) bins->features[indices[i]] = features[i];
  table.cache.bins = std::move(bins);
  co_return features;
}

}  // namespace

Task<> binColumns(Context& context, Session& session, const BinRequest& request) {
  limits::bins.check(request.binning.bins);
  const auto table = request.columns.table ? session.engine->find(*request.columns.table) : nullptr;
  const Columns columns = co_await columnsOf(context, session, request.columns);
  const auto target = targetOf(session, columns);
  Features features =
      co_await (table && table.get() != &session
                    ? analyseHeld(context, *table, request, columns, target)
                    : analyse(context, columns, *target, request.binning, request.detail));
  session.features.resize(std::max(session.features.size(), request.at + features.size()));
  std::ranges::move(features, session.features.data() + request.at);
}

Task<FeatureFields> describeFeatures(Context& context, Session& session, const std::monostate&) {
  const Features& features = session.features;
  const std::vector<Flags> flags = co_await flagsOf(context, features, session.target->classes);
  FeatureFields fields{.flagNames = {flagNames.begin(), flagNames.end()}};
  std::vector<double*> scores;
  for (const NamedScore& score : namedScores)
    scores.push_back((fields.scores[score.name] = std::vector<double>(features.size())).data());
  co_await context.inBlocks({features.size(), 16}, [&](Block block) {
    for (const std::size_t index : block) {
      const Feature& feature = *features[index];
      for (std::size_t i = 0; i < namedScores.size(); ++i)
        scores[i][index] = feature.scores.*namedScores[i].member;
      fields.kinds.push_back(feature.kind);
      fields.levels.push_back(feature.scores.levels);
      fields.missing.push_back(feature.missing);
      fields.flags.push_back(flags[index].bits);
      fields.duplicateOf.push_back(flags[index].duplicateOf);
      fields.cuts.insert(fields.cuts.end(), feature.cuts.begin(), feature.cuts.end());
      fields.cutEnds.push_back(fields.cuts.size());
    }
  });
  co_return fields;
}

std::vector<std::uint32_t> listIdentifiers(Session& session, const std::monostate&) {
  std::vector<std::uint32_t> places;
  for (std::uint32_t place = 0; place < session.features.size(); ++place) {
    if (session.features[place]->identifier) places.push_back(place);
  }
  return places;
}

Task<Description> describeColumn(Context& context, Session& session,
                                 const DescribeRequest& request) {
  limits::bins.check(request.options.histogramBins);
  const Columns columns = co_await columnsOf(context, session, request.columns);
  const auto feature = std::make_shared<Feature>(Feature{.detail = Detail::Scores});
  session.features = {feature};
  co_return co_await describe(context, columns.at(0), *session.target, request.options, *feature);
}

}  // namespace infogain::engine
