#include "forward/search.hpp"

#include <algorithm>
#include <utility>

#include "forward/pair_screen.hpp"

namespace infogain::forward {

Task<> Search::start(Context& context, std::size_t given) {
  std::vector<Terms> sets(given > 0 ? 2 : 1);
  for (std::uint32_t index = 0; index < given; ++index) sets.back().push_back({index});
  capacity_ = capacityFor(given + 1);
  std::vector<Model> models = co_await validation_.fit(context, sets, capacity_);
  constant_ = model_ = models.front();
  take(std::move(models.back()), false);
  shortlist_ = co_await Shortlist::of(context, problem_, constant_, given);
}

Task<bool> Search::addTerm(Context& context) {
  co_await shortlist_.update(context, problem_, model_);
  std::vector<Trial> trials;
  std::size_t fitted = 0;
  std::size_t longShots = 0;
  const std::vector<double> qValues = co_await shortlist_.qValues(context, problem_);
  // One related column among the rest may be luck, and gets no benefit of the doubt.
  const bool areSeveralRelated =
      std::ranges::count_if(qValues, [&](double qValue) { return qValue <= 4 * problem_.fdr; }) > 1;
  // If the first few fail, more get their chance.
  for (std::size_t place = 0; place < qValues.size() && fitted < breadth() + breadth_; ++place) {
    const Candidate& candidate = shortlist_.candidates()[place];
    const float promise = std::max(candidate.promise.best(), 0.0F);
    Bar own = Bar::of(problem_, qValues[place]);
    if (!areSeveralRelated) own.evidence = std::max(own.evidence, 0.0);
    if (promise < own.evidence && longShots == breadth()) continue;
    Bar bar = own.beside(problem_, candidate.predictor, model_.terms);
    co_await context.checkpoint();
    if (promise < bar.evidence) {
      if (longShots == breadth()) continue;
      ++longShots;
      bar = bar.despite(promise);
    }
    Trial& trial = trials.emplace_back(trialOf(candidate));
    trial.bar = bar;
    // For a first pick the ranking has measured the same gain, with other errors, so both count.
    if (model_.terms.empty())
      trial.headStart = problem_.predictors[candidate.predictor].gain * validation_.rows().size();
    if (++fitted % breadth() == 0 && co_await takeBestOf(context, std::exchange(trials, {})))
      co_return true;
  }
  co_return co_await takeBestOf(context, trials);
}

Task<bool> Search::addPair(Context& context) {
  co_await shortlist_.update(context, problem_, model_);
  const PairScreen screen =
      co_await screenPairs(context, problem_, model_, validation_.rows(),
                           shortlist_.first(shortlist_.candidates().size()), breadth());
  std::vector<Trial> trials;
  for (const auto& [pair, promise] : screen.best) {
    const Bar bar = Bar::forLuckiestOf(problem_, screen.tried);
    // Halves show only a part of most interactions.
    if (2 * promise > bar.evidence) trials.push_back({{{pair[0], true}, {pair[1]}}, 0, bar});
  }
  std::optional<Model> both = co_await bestOf(context, trials);
  if (!both) co_return false;
  const std::vector<Terms> first{Terms(both->terms.begin(), both->terms.end() - 1)};
  take((co_await validation_.fit(context, first, capacity_)).front(), true);
  take(*std::move(both), true);
  co_return true;
}

Task<> Search::addAnyway(Context& context, std::optional<Term> term) {
  std::vector<Trial> trials;
  if (term && std::ranges::count(model_.terms, term->predictor, &Term::predictor) == 0) {
    trials.push_back({.more = {*term}});
  } else {
    co_await shortlist_.update(context, problem_, model_);
    for (const Candidate& candidate : shortlist_.candidates()) {
      if (trials.size() == breadth()) break;
      trials.push_back(trialOf(candidate));
    }
  }
  co_await takeBestOf(context, trials);
}

Task<> Search::follow(Context& context, const Search& other) {
  for (const Step& step : std::span(other.steps_).subspan(1)) {
    capacity_ = step.capacity;
    const std::vector<Terms> sets{step.model.terms};
    take((co_await validation_.fit(context, sets, capacity_)).front(), step.isOfPair);
  }
}

// Late picks are much alike, and their models are slow to fit.
std::size_t Search::breadth() const { return model_.terms.size() < 16 ? breadth_ : 1; }

Search::Trial Search::trialOf(const Candidate& candidate) const {
  const auto [alone, crossed] = candidate.promise;
  const Bar bar = Bar::forLuckiestOf(problem_, static_cast<double>(problem_.predictors.size()));
  const bool interacts = crossed > bar.evidence && crossed > 4 * alone;
  // The more picks there are, the less a column's strength alone says of what it adds.
  const auto picks = static_cast<double>(std::max<std::size_t>(model_.terms.size(), 1));
  return {.more = {{candidate.predictor, interacts}}, .headStart = candidate.headStart / picks};
}

Task<std::optional<Model>> Search::bestOf(Context& context, const std::vector<Trial>& trials) {
  if (trials.empty()) co_return std::nullopt;
  std::vector<Terms> sets;
  for (const Trial& trial : trials) {
    Terms& terms = sets.emplace_back(model_.terms);
    terms.insert(terms.end(), trial.more.begin(), trial.more.end());
  }
  // A larger model is boosted for longer, and that must not be taken for the gain of its new term.
  const std::size_t capacity = capacityFor(model_.terms.size() + 1);
  const bool refits = std::exchange(capacity_, capacity) != capacity;
  if (refits) sets.push_back(model_.terms);
  std::vector<Model> models = co_await validation_.fit(context, sets, capacity);
  if (refits) model_ = std::move(models.back());

  std::optional<Model> best;
  double bestMerit = 0;
  for (std::size_t i = 0; i < trials.size(); ++i) {
    const auto& [more, headStart, bar] = trials[i];
    const double merit = validation_.logRatio(models[i], model_) + headStart;
    if ((best && merit <= bestMerit) || (bar && !clears(*bar, models[i]))) continue;
    best = std::move(models[i]);
    bestMerit = merit;
  }
  co_return best;
}

Task<bool> Search::takeBestOf(Context& context, const std::vector<Trial>& trials) {
  std::optional<Model> best = co_await bestOf(context, trials);
  if (!best) co_return false;
  take(*std::move(best), false);
  co_return true;
}

bool Search::clears(const Bar& bar, const Model& model) const {
  const double designEffect = problem_.predictors[model.terms.back().predictor].designEffect;
  const double evidence = validation_.logRatio(model, model_) / designEffect;
  const Validation::RobustTest test = validation_.robustTest(model, model_);
  // The present model won its place partly by luck, so where losses are noisy any change to it
  // seems to do harm.
  if (bar.evidence < 0) return evidence > bar.evidence * std::max(test.error, 1.0);
  return evidence > bar.evidence && test.evidence >= bar.evidence &&
         model_.errors.loss - model.errors.loss > bar.share * constant_.errors.loss;
}

void Search::take(Model model, bool isOfPair) {
  steps_.push_back({model, capacity_, validation_.logRatio(model, model_), isOfPair});
  steps_.back().model.errors.residuals = std::vector<simd::Floats>();
  model_ = std::move(model);
}

}  // namespace infogain::forward
