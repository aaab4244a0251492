#include "rank/ranking.hpp"

#include "info/order_by_score.hpp"

namespace infogain {

Task<Discoveries> discoveriesAmong(Context& context, const Features& features, double fdr) {
  std::vector<double> pValues;
  pValues.reserve(features.size());
  for (const auto& feature : features) pValues.push_back(feature->scores.pValue);
  co_return co_await Discoveries::among(context, pValues, static_cast<double>(pValues.size()), fdr);
}

Task<Ranking> rankingOf(Context& context, const Features& features, const Discoveries& discoveries,
                        const std::optional<std::string>& score) {
  const auto member = scoreNamed(score.value_or("adjustedGain"));
  Ranking ranking;
  ranking.importance.reserve(features.size());
  for (std::size_t index = 0; index < features.size(); ++index)
    ranking.importance.push_back(
        !score && discoveries.isWeak(index) ? 0 : features[index]->scores.*member);
  ranking.order = co_await orderByScore(context, ranking.importance);
  if (score) co_return ranking;

  // Those without importance are last, and their p-values still tell them apart.
  std::erase_if(ranking.order, [&](std::uint32_t index) { return ranking.importance[index] == 0; });
  for (const std::uint32_t index : discoveries.order) {
    if (ranking.importance[index] == 0) ranking.order.push_back(index);
  }
  co_return ranking;
}

}  // namespace infogain
