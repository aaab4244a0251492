#include "forward/shortlist.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "evidence/multiple_tests.hpp"

namespace infogain::forward {

Task<Shortlist> Shortlist::of(Context& context, const Problem& problem, const Model& constant,
                              std::size_t given) {
  Shortlist list;
  for (std::uint32_t index = given; index < problem.predictors.size(); ++index)
    list.candidates_.push_back({.predictor = index});
  const std::size_t count = list.candidates_.size();
  const auto promises = co_await Screen(problem, constant).score(context, list.first(count), {});
  const auto beyondLuck = static_cast<float>(std::log(20 * (count + 1.0)));
  for (std::size_t i = 0; i < count; ++i) {
    list.candidates_[i].promise = {promises[i].alone, promises[i].alone};
    list.candidates_[i].headStart =
        beyondLuck * std::log1p(std::max(promises[i].alone, 0.0F) / beyondLuck);
  }
  list.sortFirst(count);
  co_return list;
}

Task<> Shortlist::update(Context& context, const Problem& problem, const Model& model) {
  const Terms& terms = model.terms;
  if (crossed_ == terms.size()) co_return;
  const Screen screen(problem, model);
  // Every candidate is crossed with each term once, when the term is new. That score goes stale,
  // but it keeps a candidate among the few that are crossed with all the terms afresh.
  for (; crossed_ < terms.size(); ++crossed_) {
    const std::uint32_t term = terms[crossed_].predictor;
    std::erase_if(candidates_, [&](const Candidate& each) { return each.predictor == term; });
    const auto promises = co_await screen.score(context, first(candidates_.size()), term);
    for (std::size_t i = 0; i < promises.size(); ++i) {
      Promise& promise = candidates_[i].promise;
      const float before = promise.crossed;
      promise = promises[i];
      if (crossed_ > 0) promise.crossed = std::max(promise.crossed, before);
    }
  }
  const std::size_t few = std::min(candidates_.size(), fresh);
  sortFirst(candidates_.size());
  for (std::size_t place = 0; place < terms.size(); ++place) {
    const auto promises = co_await screen.score(context, first(few), terms[place].predictor);
    for (std::size_t i = 0; i < few; ++i) {
      float& crossed = candidates_[i].promise.crossed;
      crossed = place == 0 ? promises[i].crossed : std::max(crossed, promises[i].crossed);
    }
  }
  sortFirst(few);
}

void Shortlist::narrow(std::size_t count, const Terms& kept) {
  const auto rest = std::span(candidates_).subspan(std::min(count, candidates_.size()));
  const auto dropped = std::ranges::remove_if(rest, [&](const Candidate& candidate) {
    return std::ranges::count(kept, candidate.predictor, &Term::predictor) == 0;
  });
  candidates_.resize(candidates_.size() - dropped.size());
}

Task<std::vector<double>> Shortlist::qValues(Context& context, const Problem& problem) const {
  std::vector<double> pValues(candidates_.size());
  // Half of the unrelated ones have a p-value above a half (Storey, 2002).
  double unrelated = 2;
  for (std::size_t i = 0; i < pValues.size(); ++i) {
    pValues[i] = problem.predictors[candidates_[i].predictor].pValue;
    unrelated += pValues[i] > 0.5 ? 2 : 0;
  }
  const double tried = std::min(unrelated, static_cast<double>(pValues.size()));
  co_return (co_await Discoveries::among(context, pValues, tried, problem.fdr)).qValues;
}

double Shortlist::promise() const {
  double sum = 0;
  for (const Candidate& candidate : candidates_ | std::views::take(8))
    sum += std::max(candidate.promise.best(), 0.0F);
  return sum;
}

std::vector<std::uint32_t> Shortlist::first(std::size_t count) const {
  std::vector<std::uint32_t> predictors(count);
  for (std::size_t i = 0; i < count; ++i) predictors[i] = candidates_[i].predictor;
  return predictors;
}

void Shortlist::sortFirst(std::size_t count) {
  // No use of the order goes further, and a sort of millions could not pause.
  constexpr std::size_t mostSorted = 20'000;
  const auto some = std::span(candidates_).first(count);
  const auto sorted = some.first(std::min(count, mostSorted));
  const auto keyOf = [](const Candidate& candidate) {
    return std::pair(-candidate.priority(), candidate.predictor);
  };
  std::ranges::nth_element(some, some.begin() + std::ssize(sorted), {}, keyOf);
  std::ranges::sort(sorted, {}, keyOf);
}

}  // namespace infogain::forward
