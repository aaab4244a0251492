#include "engine/forward.hpp"

#include <algorithm>

#include "core/limits.hpp"
#include "core/per_thread.hpp"
#include "forward/coding.hpp"
#include "forward/forward.hpp"
#include "forward/sample.hpp"
#include "search/selection.hpp"

namespace infogain::engine {

struct ForwardState {
  ForwardPlan plan;
  forward::Sample sample;
  Classes oneClass;
  /// For each predictor, its place among the features. The given ones are first.
  std::vector<std::uint32_t> places;
  std::vector<forward::Predictor> predictors;
};

Task<std::vector<std::uint32_t>> startForward(Context& context, Session& session,
                                              const ForwardPlan& plan) {
  limits::givenColumns.check(static_cast<double>(plan.given.size()));
  const Target& target = *session.target;
  const auto state = std::make_shared<ForwardState>(
      plan, co_await forward::drawSample(context, target, plan.seed));
  state->oneClass = Classes::one(state->sample.outcome.rows());
  state->places = plan.given;
  for (const std::uint32_t place : co_await candidatesOf(
           context, {session.features, target.classes, &session.discoveries, 0, true, plan.given},
           WeakOnes::Kept))
    state->places.push_back(place);
  state->predictors.reserve(state->places.size());
  co_await context.inBlocks({state->places.size(), 8},
                            [&](Block block) { state->predictors.resize(block.last); });
  session.forward = state;
  co_return state->places;
}

Task<> codeForForward(Context& context, Session& session, const StoreRequest& request) {
  ForwardState& state = *session.forward;
  const Groups* const groups = session.target->clusteredGroups();
  const Columns columns = co_await columnsOf(context, session, request.columns);
  PerThread<Binner> binners(context);
  co_await context.parallelTasks(
      {.phase = "coding",
       .items = columns.size(),
       .cellsPerItem = std::min(cellsPerColumn(columns), state.sample.outcome.rows())},
      [&](Context& lane, std::size_t item, unsigned thread) -> Task<> {
        const std::uint32_t place = state.places[request.at + item];
        const Feature& feature = *session.features[place];
        forward::Predictor& predictor = state.predictors[request.at + item];
        predictor.gain = feature.scores.adjustedGain;
        predictor.pValue = feature.scores.pValue;
        predictor.qValue = session.discoveries.qValues[place];
        if (groups) predictor.designEffect = groups->designEffect(feature.clustering);
        const Column column = co_await readAs(
            lane, co_await state.sample.rows.of(lane, columns[item]), feature.reading);
        co_await forward::codeColumn(lane, binners[thread], column, state.oneClass, predictor);
      });
}

Task<ForwardPicks> pickForward(Context& context, Session& session, const std::uint32_t& k) {
  const ForwardState& state = *session.forward;
  const forward::Outcome& outcome = state.sample.outcome;
  const std::optional<forward::Outcome>& rating = state.sample.rating;
  ForwardPicks found;
  if (outcome.rows() < session.target->classes.rows()) found.sampledRows = outcome.rows();
  for (const forward::Pick& pick : co_await forward::selectForward(
           context, {state.predictors, outcome, session.discoveries.fdr},
           {state.plan.given.size(), k, state.plan.seed, rating ? &*rating : nullptr})) {
    found.picks.push_back(state.places[pick.predictor]);
    found.importance.push_back(pick.gain);
    found.explained.push_back(pick.explained);
  }
  co_return found;
}

}  // namespace infogain::engine
