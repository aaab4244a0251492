#include "engine/ranking.hpp"

#include "core/limits.hpp"
#include "engine/features.hpp"
#include "info/order_by_score.hpp"
#include "rank/identifier.hpp"

namespace infogain::engine {

Task<Ranking> rank(Context& context, Session& session, const std::optional<std::string>& score) {
  return rankingOf(context, session.features, session.discoveries, score);
}

Task<Stability> rankStability(Context& context, Session& session, const StabilityRequest& request) {
  limits::resamples.check(request.options.resamples);
  const Columns columns = co_await featureColumnsOf(context, session, request.columns);
  co_return co_await rankStability(context, columns, *session.target, request.options);
}

Task<ReliefRanking> weighByRelief(Context& context, Session& session,
                                  const ReliefRequest& request) {
  const Columns columns = co_await columnsOf(context, session, request.columns);
  ReliefRanking result{.identifiers = co_await findIdentifiers(context, columns)};
  auto& [importance, order] = result.ranking;
  importance = co_await relief::weights(context, columns, *session.target, request.options);
  order = co_await orderByScore(context, importance);
  co_return result;
}

Task<Entropies> entropies(Context& context, Session& session, const ColumnsRef& request) {
  const Columns columns = co_await columnsOf(context, session, request);
  std::vector<Codes> levels(columns.size());
  co_await context.parallelTasks(
      {.phase = "counting", .items = columns.size(), .cellsPerItem = cellsPerColumn(columns)},
      [&](Context& lane, std::size_t index, unsigned) -> Task<> {
        co_await codeLevels(lane, columns[index], levels[index]);
      });
  if (levels.size() == 1) co_return Entropies{entropyOf(co_await levels[0].levelCounts(context))};
  const Classes y = co_await Classes::of(context, levels[1].expand(), levels[1].levels);
  Contingency counts;
  co_await counts.count(context, levels[0], y);
  const Scores scores = co_await scoresOf(context, counts, y);
  co_return Entropies{scores.entropy, scores.jointEntropy, scores.infoGain};
}

}  // namespace infogain::engine
