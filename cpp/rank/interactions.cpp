#include "rank/interactions.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <tuple>
#include <utility>

#include "rank/pair_table.hpp"

namespace infogain {
namespace {

/// Synergies are compared in steps of the tolerance, so that a tie goes to the earlier pair.
bool isBetter(const Interaction& a, const Interaction& b) {
  const auto place = [](const Interaction& pair) {
    return std::tuple(std::rint(-pair.synergy / scoreTolerance), pair.first, pair.second);
  };
  return place(a) < place(b);
}

/// The best pairs so far, in a heap with the worst of them on top. Offer them in order.
class BestPairs {
 public:
  explicit BestPairs(std::size_t top) : top_(top) {}

  void offer(const Interaction& pair) {
    if (pair.synergy <= toBeat_) return;
    heap_.push_back(pair);
    std::ranges::push_heap(heap_, isBetter);
    if (heap_.size() > top_) {
      std::ranges::pop_heap(heap_, isBetter);
      heap_.pop_back();
    }
    if (heap_.size() == top_) toBeat_ = heap_.front().synergy;
  }

  Task<std::vector<Interaction>> inOrder(Context& context) {
    for (std::size_t left = heap_.size(); left > 0; --left) {
      std::ranges::pop_heap(std::span(heap_).first(left), isBetter);
      if (left % 4096 == 0) co_await context.checkpoint();
    }
    co_return std::move(heap_);
  }

 private:
  std::size_t top_;
  std::vector<Interaction> heap_;
  double toBeat_ = -std::numeric_limits<double>::infinity();
};

}  // namespace

Task<std::vector<Interaction>> findInteractions(Context& context, const Features& features,
                                                const Classes& target, std::size_t top) {
  Features candidates;
  std::vector<std::uint32_t> indices;
  std::vector<double> gains;
  for (std::uint32_t index = 0; index < features.size(); ++index) {
    if (features[index]->identifier) continue;
    candidates.push_back(features[index]);
    indices.push_back(index);
    gains.push_back(gainOf(features[index]->scores, true));
  }

  PairTable table(context, std::move(candidates), target, PairMeasure::JointGain, true);
  BestPairs best(top);
  co_await table.measureAll(context, [&](std::uint32_t first, std::span<const double> values) {
    std::uint32_t second = first;
    for (const double jointGain : values) {
      ++second;
      const double synergy = jointGain - (gains[first] + gains[second]);
      best.offer({indices[first], indices[second], withoutNoise(synergy), withoutNoise(jointGain)});
    }
  });
  co_return co_await best.inOrder(context);
}

}  // namespace infogain
