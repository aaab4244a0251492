#include "search/cfs_merit.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <iterator>
#include <utility>

namespace infogain {

CfsMerit::CfsMerit(const Context& context, const Features& features, const Classes& target,
                   bool adjust)
    : table_(context, features, target, PairMeasure::Uncertainty, adjust),
      point_(62 - std::bit_width(features.size())),
      redundancy_(features.size()),
      inBase_(features.size()),
      withBase_(features.size()) {
  for (const auto& feature : features) relevance_.push_back(uncertaintyOf(feature->scores, adjust));
}

Task<> CfsMerit::countPairsOf(Context& context, std::uint32_t feature) {
  std::vector<Fixed> line(relevance_.size());
  std::vector<std::uint32_t> others;
  for (std::uint32_t other = 0; other < line.size(); ++other) {
    if (!redundancy_[other].empty()) {
      line[other] = redundancy_[other][feature];
    } else if (other != feature) {
      others.push_back(other);
    }
  }
  std::vector<double> values(others.size());
  const std::array runs{PairTable::Run{feature, others, values}};
  co_await table_.measure(context, runs);
  for (std::size_t i = 0; i < others.size(); ++i) line[others[i]] = point_.truncate(values[i]);
  redundancy_[feature] = std::move(line);

  // A search seldom takes back an early member, so in a wide table those can be forgotten.
  constexpr std::size_t mostValues = 1U << 24U;
  counted_.push_back(feature);
  if (counted_.size() > 1 + (mostValues / relevance_.size())) {
    redundancy_[counted_.front()] = std::vector<Fixed>();
    counted_.pop_front();
  }
}

Task<> CfsMerit::moveTo(Context& context, const Subset& base) {
  Subset changed;
  std::ranges::set_symmetric_difference(base_, base, std::back_inserter(changed));
  for (const std::uint32_t feature : changed) {
    if (redundancy_[feature].empty()) co_await countPairsOf(context, feature);
    inBase_[feature].flip();
    const Fixed sign = inBase_[feature] ? 1 : -1;
    std::ranges::transform(withBase_, redundancy_[feature], withBase_.begin(),
                           [=](Fixed sum, Fixed value) { return sum + (sign * value); });
    co_await context.checkpoint(withBase_.size());
  }
  base_ = base;
  baseRelevance_ = baseSpread_ = 0;
  for (const std::uint32_t member : base) {
    baseRelevance_ += relevance_[member];
    baseSpread_ += 1 + point_.value(withBase_[member]);
  }
}

Task<std::vector<double>> CfsMerit::of(Context& context, const SubsetBatch& batch) {
  std::vector<double> merits(batch.size());
  for (std::size_t i = 0; i < batch.size(); ++i) {
    const auto [base, feature] = batch.steps[i];
    if (i == 0 || base != batch.steps[i - 1].base) co_await moveTo(context, batch.bases[base]);
    const double sign = inBase_[feature] ? -1 : 1;
    const double spread = 1 + (2 * point_.value(withBase_[feature]));
    merits[i] = withoutRoundoff(baseRelevance_ + (sign * relevance_[feature])) /
                std::sqrt(baseSpread_ + (sign * spread));
  }
  co_return merits;
}

}  // namespace infogain
