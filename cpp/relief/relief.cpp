#include "relief/relief.hpp"

#include <algorithm>
#include <numeric>
#include <optional>
#include <utility>

#include "core/per_thread.hpp"
#include "core/random.hpp"
#include "core/raw_vector.hpp"
#include "relief/nearest_rows.hpp"
#include "relief/space.hpp"

namespace infogain::relief {
namespace {

RawVector<std::uint32_t> rowNumbers(std::uint32_t rows) {
  RawVector<std::uint32_t> numbers(rows);
  std::iota(numbers.begin(), numbers.end(), 0);
  return numbers;
}

/// Chooses and weighs a row's neighbours. Rows are put in order of class, each class being a group
/// that gives neighbours of its own. A numeric target makes one group.
class Neighbourhoods {
 public:
  explicit Neighbourhoods(std::uint32_t neighbours) : neighbours_(neighbours) {}

  /// Call it once, before all else.
  Task<> group(Context& context, const Target& target) {
    const Classes& classes = target.classes;
    starts_ = {0};
    if (target.isNumeric()) {
      places_ = rowNumbers(classes.rows());
      starts_.push_back(rows());
      outcome_ = co_await Attribute::of(context, target.column, places_);
    } else {
      for (const std::uint32_t count : classes.counts) starts_.push_back(starts_.back() + count);
      std::vector<std::uint32_t> next = starts_;
      places_.resize(classes.rows());
      for (std::uint32_t row = 0; row < rows(); ++row) places_[row] = next[classes.codes[row]]++;
    }
    for (std::size_t group = 0; group + 1 < starts_.size(); ++group)
      mostPairs_ += std::min(neighbours_, sizeOf(group));
  }

  [[nodiscard]] std::uint32_t rows() const { return static_cast<std::uint32_t>(places_.size()); }
  [[nodiscard]] std::span<const std::uint32_t> places() const { return places_; }
  [[nodiscard]] std::size_t mostPairs() const { return mostPairs_; }
  [[nodiscard]] bool isAlone(std::uint32_t query) const { return sizeOf(groupOf(query)) == 1; }

  /// Fills `mostPairs` pairs. One that is left over has no weight.
  Task<> pair(Context& context, const Space& space, NearestRows& nearest, std::uint32_t query,
              const std::uint32_t* estimates, std::span<Pair> pairs) const {
    pairs.back() = {.weight = {0, 0}, .row = query, .neighbour = query};
    auto next = pairs.begin();
    const std::size_t own = groupOf(query);
    for (std::size_t group = 0; group + 1 < starts_.size(); ++group) {
      const std::uint32_t count = std::min(neighbours_, sizeOf(group) - (group == own ? 1 : 0));
      if (count == 0) continue;
      Evidence weight{0, 1};
      if (group != own) weight = Evidence{static_cast<double>(sizeOf(group)) / others(own), 0};
      const Block members{starts_[group], starts_[group + 1]};
      for (const std::uint32_t row :
           co_await nearest.find(context, space, query, estimates, members, count)) {
        if (outcome_) {
          const double apart = outcome_->difference(outcome_->values[query], outcome_->values[row]);
          weight = Evidence{apart, 1 - apart};
        }
        *next++ = {weight / static_cast<double>(count), query, row};
      }
    }
  }

 private:
  [[nodiscard]] std::uint32_t sizeOf(std::size_t group) const {
    return starts_[group + 1] - starts_[group];
  }
  [[nodiscard]] double others(std::size_t group) const { return rows() - sizeOf(group); }
  [[nodiscard]] std::size_t groupOf(std::uint32_t place) const {
    return std::ranges::upper_bound(starts_, place) - starts_.begin() - 1;
  }

  std::uint32_t neighbours_;
  RawVector<std::uint32_t> places_;
  std::vector<std::uint32_t> starts_;
  std::optional<Attribute> outcome_;
  std::size_t mostPairs_ = 0;
};

Task<RawVector<std::uint32_t>> sampleOf(Context& context, std::uint32_t rows,
                                        const Options& options) {
  RawVector<std::uint32_t> sample = rowNumbers(rows);
  if (options.sampleSize >= rows) co_return sample;
  Random random(options.seed);
  co_await context.inBlocks(options.sampleSize, [&](Block block) {
    random.sample(std::span(sample).subspan(block.first), block.size());
  });
  sample.resize(options.sampleSize);
  sample.shrink_to_fit();
  co_return sample;
}

/// Adds the evidence of every query's neighbours to `sums`, and returns the sum of their weights.
Task<Evidence> gatherEvidence(Context& context, const Space& space,
                              const Neighbourhoods& neighbourhoods, std::size_t width,
                              std::span<const std::uint32_t> sample, std::span<Evidence> sums) {
  // A round's distances fit in cache if they can. It has enough queries to repay reading the table.
  const std::size_t pairsPerQuery = neighbourhoods.mostPairs();
  const std::size_t fewest = space.stride + 8 * pairsPerQuery < 2'000'000 ? 16 : 4;
  const std::size_t fitting = std::min((1U << 18U) / space.stride, (1U << 22U) / width);
  const std::size_t round = std::max(fewest, fitting / 4 * 4);

  RawVector<std::uint32_t> estimateMemory;
  RawVector<Pair> pairMemory;
  PerThread<NearestRows> nearest(context);
  Evidence total{};
  for (std::size_t done = 0; done < sample.size(); done += round) {
    context.report({"neighbours", static_cast<double>(done), static_cast<double>(sample.size())});
    const auto queries = sample.subspan(done, std::min(round, sample.size() - done));
    const auto estimates = renew(estimateMemory, queries.size() * space.stride);
    const auto pairs = renew(pairMemory, queries.size() * pairsPerQuery);
    co_await space.estimate(context, queries, estimates);
    co_await context.parallelTasks({.items = queries.size(), .cellsPerItem = space.stride + width},
                                   [&](Context& lane, std::size_t at, unsigned thread) {
                                     return neighbourhoods.pair(
                                         lane, space, nearest[thread], queries[at],
                                         &estimates[at * space.stride],
                                         pairs.subspan(at * pairsPerQuery, pairsPerQuery));
                                   });
    co_await space.weigh(context, pairs, sums);
    for (const Pair& pair : pairs) total += pair.weight;
  }
  const auto count = static_cast<double>(sample.size());
  context.report({"neighbours", count, count});
  co_return total;
}

double share(double part, double whole) { return whole > 0 ? part / whole : 0; }

}  // namespace

Task<std::vector<double>> weights(Context& context, const Columns& columns, const Target& target,
                                  Options options) {
  std::vector<double> result(columns.size());
  if (target.classes.occupied < 2) co_return result;

  Neighbourhoods neighbourhoods(options.neighbours);
  co_await neighbourhoods.group(context, target);
  const std::uint32_t rows = neighbourhoods.rows();
  std::vector<Attribute> attributes;
  co_await grow(context, attributes, columns.size());
  co_await context.parallelTasks(
      {.phase = "scaling", .items = columns.size(), .cellsPerItem = cellsPerColumn(columns)},
      [&](Context& lane, std::size_t index, unsigned) -> Task<> {
        const Column column = co_await target.rows.of(lane, columns[index]);
        attributes[index] = co_await Attribute::of(lane, column, neighbourhoods.places());
      });
  std::vector<std::uint32_t> used;
  for (std::uint32_t index = 0; index < attributes.size(); ++index) {
    if (attributes[index].varies) used.push_back(index);
  }
  if (used.empty()) co_return result;
  std::erase_if(attributes, [](const Attribute& attribute) { return !attribute.varies; });

  const auto makeSpace =
      std::ranges::any_of(attributes, &Attribute::sparse) ? sparseSpace : denseSpace;
  const auto space = co_await makeSpace(context, attributes, rows);
  const auto sample = co_await sampleOf(context, rows, options);
  std::vector<Evidence> sums(used.size());
  const Evidence total =
      co_await gatherEvidence(context, *space, neighbourhoods, used.size(), sample, sums);

  // A row that is alone in its class has no hit, and nothing to hold against an attribute.
  const auto alone =
      std::ranges::count_if(sample, [&](auto query) { return neighbourhoods.isAlone(query); });
  const double withHits = 1 - static_cast<double>(alone) / static_cast<double>(sample.size());
  for (std::size_t at = 0; at < used.size(); ++at)
    result[used[at]] = share(sums[at][0], total[0]) - withHits * share(sums[at][1], total[1]);
  co_await release(context, attributes);
  co_return result;
}

}  // namespace infogain::relief
