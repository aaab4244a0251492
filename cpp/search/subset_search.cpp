#include "search/subset_search.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <numeric>
#include <utility>

#include "core/limits.hpp"
#include "info/scores.hpp"

namespace infogain {
namespace {

bool beats(double score, double rival) {
  return std::isnan(rival) ? !std::isnan(score) : score - rival > scoreTolerance;
}

Subset firstOfSize(std::uint32_t size) {
  Subset subset(size);
  std::iota(subset.begin(), subset.end(), 0U);
  return subset;
}

/// Moves to the next subset of the same size in lexicographic order, if there is one.
bool advance(Subset& subset, std::uint32_t attributes) {
  for (std::size_t place = subset.size(); place-- > 0;) {
    if (subset[place] + (subset.size() - place) < attributes) {
      std::iota(subset.begin() + static_cast<std::ptrdiff_t>(place), subset.end(),
                subset[place] + 1);
      return true;
    }
  }
  return false;
}

double choose(std::uint32_t n, std::uint32_t k) {
  double ways = 1;
  for (std::uint32_t i = 0; i < std::min(k, n - k) && std::isfinite(ways); ++i)
    ways = ways * (n - i) / (i + 1);
  return ways;
}

}  // namespace

SubsetSearch::SubsetSearch(Plan plan) : plan_(std::move(plan)) {
  if (plan_.attributes == 0) return;
  if (plan_.mode == Mode::Exhaustive) {
    for (const std::uint32_t size : plan_.sizes) {
      total_ += choose(plan_.attributes, size);
      if (std::isinf(total_)) limits::subsets.refuse();
    }
    limits::subsets.check(total_);
    enumerate();
  } else if (plan_.direction == Direction::Forward) {
    expand({});
  } else {
    // The full set is scored first, alone.
    const std::uint32_t last = plan_.attributes - 1;
    batch_ = {.bases = {firstOfSize(last)}, .steps = {{0, last}}};
  }
}

void SubsetSearch::tell(std::span<const double> scores) {
  const bool improved = takeBest(scores);
  if (plan_.mode == Mode::Exhaustive) return enumerate();
  if (expanded_.empty()) return expand(firstOfSize(plan_.attributes));

  // A greedy search is a best-first search that gives up at the first setback.
  const unsigned patience = plan_.mode == Mode::Greedy ? 1 : 5;
  fruitless_ = improved ? 0 : fruitless_ + 1;
  remember(scores);
  batch_ = {};
  for (; fruitless_ < patience && !candidates_.empty(); ++fruitless_) {
    expandBestCandidate();
    if (!done()) return;
  }
}

bool SubsetSearch::takeBest(std::span<const double> scores) {
  std::size_t winner = scores.size();
  for (std::size_t index = 0; index < scores.size(); ++index) {
    if (!beats(scores[index], best_.score)) continue;
    best_.score = scores[index];
    winner = index;
  }
  if (winner == scores.size()) return false;
  best_.subset = batch_.subset(winner);
  return true;
}

void SubsetSearch::enumerate() {
  constexpr std::size_t membersABatch = 1U << 17U;
  batch_ = {};
  for (std::size_t members = 0; members < membersABatch && sizeAt_ < plan_.sizes.size();) {
    if (next_.empty()) next_ = firstOfSize(plan_.sizes[sizeAt_]);
    const std::span prefix(next_.data(), next_.size() - 1);
    if (batch_.bases.empty() || !std::ranges::equal(batch_.bases.back(), prefix))
      batch_.bases.emplace_back(prefix.begin(), prefix.end());
    batch_.steps.push_back({static_cast<std::uint32_t>(batch_.bases.size() - 1), next_.back()});
    members += next_.size();
    if (!advance(next_, plan_.attributes)) {
      next_.clear();
      ++sizeAt_;
    }
  }
}

void SubsetSearch::remember(std::span<const double> scores) {
  const auto parent = static_cast<std::uint32_t>(expanded_.size() - 1);
  for (std::size_t index = 0; index < batch_.size(); ++index) {
    if (!std::isnan(scores[index]))
      candidates_.push_back({scores[index], {parent, batch_.steps[index].attribute}});
  }
  // Memory stays flat. A candidate below these could be reached only after expanding them all.
  constexpr std::ptrdiff_t kept = 4096;
  if (std::ssize(candidates_) < 2 * kept) return;
  std::vector<double> order(candidates_.size());
  std::ranges::transform(candidates_, order.begin(), &Candidate::score);
  std::ranges::nth_element(order, order.end() - kept);
  std::erase_if(candidates_, [least = *(order.end() - kept)](const Candidate& candidate) {
    return beats(least, candidate.score);
  });
}

void SubsetSearch::expandBestCandidate() {
  auto winner = candidates_.begin();
  for (auto other = winner; other != candidates_.end(); ++other) {
    if (beats(other->score, winner->score)) winner = other;
  }
  Subset base = expanded_[winner->step.base];
  toggle(base, winner->step.attribute);
  candidates_.erase(winner);
  expand(std::move(base));
}

void SubsetSearch::expand(Subset base) {
  const bool forward = plan_.direction == Direction::Forward;
  std::vector<bool> open(plan_.attributes, forward);
  for (const std::uint32_t member : base) open[member] = !forward && base.size() > 1;
  // Two bases of one size that differ by a swap have a step in common, and no others do.
  Subset difference;
  for (const Subset& earlier : expanded_) {
    if (earlier.size() != base.size()) continue;
    difference.clear();
    std::ranges::set_symmetric_difference(earlier, base, std::back_inserter(difference));
    if (difference.size() == 2) open[difference[0]] = open[difference[1]] = false;
  }
  batch_ = {.bases = {base}};
  for (std::uint32_t attribute = 0; attribute < plan_.attributes; ++attribute) {
    if (open[attribute]) batch_.steps.push_back({0, attribute});
  }
  expanded_.push_back(std::move(base));
}

}  // namespace infogain
