#include "engine/features.hpp"

#include <algorithm>
#include <utility>

#include "core/limits.hpp"
#include "engine/target.hpp"
#include "rank/analyse_table.hpp"
#include "rank/flags.hpp"
#include "rank/ranking.hpp"

namespace infogain::engine {
namespace {

/// Analyses columns of a table that is held whole, reusing and then keeping its bins.
Task<Features> analyseHeld(Context& context, Session& table, const BinRequest& request,
                           const Columns& columns, std::shared_ptr<const Target> target) {
  const auto& indices = request.columns.indices;
  // Another call may give the table other bins during any pause.
  const std::size_t slot = target->groups ? 1 : 0;
  auto bins = table.cache.bins[slot];
  if (!bins || bins->binning != request.binning || !classifyAlike(*bins->target, *target))
    bins =
        std::make_shared<TableCache::Bins>(target, request.binning, Features(table.columns.size()));
  Features known;
  for (const std::uint32_t index : indices) known.push_back(bins->features[index]);

  Features features = co_await analyse(context, columns, *target, request.binning, request.detail,
                                       std::move(known));

  for (std::size_t i = 0; i < indices.size(); ++i) bins->features[indices[i]] = features[i];
  table.cache.bins[slot] = std::move(bins);
  co_return features;
}

}  // namespace

void startFeatures(Session& session, const std::vector<Role>& roles) {
  session.features.clear();
  session.roles = roles;
}

Task<Columns> featureColumnsOf(Context& context, Session& session, const ColumnsRef& reference,
                               std::size_t at) {
  Columns columns = co_await columnsOf(context, session, reference);
  for (std::size_t i = 0; i < columns.size() && at + i < session.roles.size(); ++i)
    columns[i].role = session.roles[at + i];
  co_return columns;
}

Task<> binColumns(Context& context, Session& session, const BinRequest& request) {
  const auto& cuts = request.binning.cuts;
  limits::bins.check(cuts ? cuts->size() + 1 : request.binning.bins);
  const auto table = request.columns.table ? session.engine->find(*request.columns.table) : nullptr;
  const Columns columns = co_await featureColumnsOf(context, session, request.columns, request.at);
  const auto target = targetOf(session, columns);
  Features features =
      co_await (table && table.get() != &session && !cuts
                    ? analyseHeld(context, *table, request, columns, target)
                    : analyse(context, columns, *target, request.binning, request.detail));
  session.features.resize(std::max(session.features.size(), request.at + features.size()));
  std::ranges::move(features, session.features.data() + request.at);
}

std::vector<std::uint32_t> listGroupCandidates(Session& session, const std::monostate&) {
  return groupCandidates(session.features);
}

Task<> startGrouping(Context& context, Session& session, const ColumnsRef& request) {
  const Columns columns = co_await columnsOf(context, session, request);
  co_await session.grouping.start(context, session.features, columns, *session.target);
}

Task<> compareWithCandidates(Context& context, Session& session, const StoreRequest& request) {
  const Columns columns = co_await columnsOf(context, session, request.columns);
  co_await session.grouping.add(context, session.features, columns, request.at, *session.target);
}

std::optional<InferredGroups> finishGrouping(Session& session, const std::monostate&) {
  return std::exchange(session.grouping, {}).result(session.features);
}

Task<> controlDiscoveries(Context& context, Session& session, const double& fdr) {
  session.discoveries = co_await discoveriesAmong(context, session.features, fdr);
}

Task<FeatureFields> describeFeatures(Context& context, Session& session, const std::monostate&) {
  const Features& features = session.features;
  const std::vector<Flags> flags =
      co_await flagsOf(context, features, session.target->classes, session.discoveries);
  FeatureFields fields{.qValues = session.discoveries.qValues,
                       .flagNames = {flagNames.begin(), flagNames.end()}};
  std::vector<double*> scores;
  scores.reserve(std::size(namedScores));
  for (const NamedScore& score : namedScores)
    scores.push_back((fields.scores[score.name] = std::vector<double>(features.size())).data());
  co_await context.inBlocks({features.size(), 16}, [&](Block block) {
    for (const std::size_t index : block) {
      const Feature& feature = *features[index];
      for (std::size_t i = 0; i < namedScores.size(); ++i)
        scores[i][index] = feature.scores.*namedScores[i].member;
      fields.kinds.push_back(feature.kind);
      fields.readings.push_back(feature.reading);
      fields.directions.push_back(feature.direction);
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
  const Columns columns = co_await featureColumnsOf(context, session, request.columns);
  co_return co_await describe(context, columns.at(0), *session.target, request.options);
}

}  // namespace infogain::engine
