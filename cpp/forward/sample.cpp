#include "forward/sample.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/random.hpp"
#include "core/sort.hpp"

namespace infogain::forward {
namespace {

/// The outcome's class for each of the target's. Where there are too many, they are dealt out from
/// the commonest down, so that a column that tells them apart still tells the merged ones apart.
std::vector<std::uint32_t> mergeClasses(const Classes& classes) {
  std::vector<std::uint32_t> order(classes.size());
  std::iota(order.begin(), order.end(), 0);
  heapSort(order, [&](std::uint32_t a, std::uint32_t b) {
    return std::pair(classes.counts[b], a) < std::pair(classes.counts[a], b);
  });
  std::vector<std::uint32_t> merged(order.size());
  for (std::uint32_t place = 0; place < order.size(); ++place)
    merged[order[place]] = place % mostClasses;
  return merged;
}

/// How many rows to take of each class: its share, but no fewer than a quarter of an equal share.
std::vector<std::uint32_t> quotasFor(const std::vector<std::uint32_t>& counts, std::uint32_t rows,
                                     std::uint32_t width) {
  // This many show a gain of a thousandth of the loss, and less than that is never picked.
  const std::uint32_t most = std::clamp(48'000 / width, 8'000U, 20'000U);
  if (rows <= most) return counts;
  std::vector<std::uint32_t> quotas;
  for (const std::uint32_t count : counts) {
    const auto share = static_cast<std::uint32_t>(std::uint64_t{count} * most / rows);
    quotas.push_back(
        std::min<std::uint32_t>(count, std::max<std::uint32_t>(share, most / (4 * counts.size()))));
  }
  return quotas;
}

/// In standard deviations from the mean. An infinite number counts as the nearest finite one.
std::vector<float> standardize(std::span<const double> values) {
  // Sorted, they add up alike whatever the order of the rows.
  RawVector<double> sorted(values.begin(), values.end());
  std::erase_if(sorted, [](double value) { return !std::isfinite(value); });
  std::ranges::sort(sorted);
  std::vector<float> scores(values.size());
  if (sorted.empty() || sorted.front() == sorted.back()) return scores;
  const double least = sorted.front();
  const double greatest = sorted.back();
  // From 0 to 1 first, so that no square overflows.
  const auto scaled = [&](double value) {
    return ((std::clamp(value, least, greatest) / 2) - (least / 2)) /
           ((greatest / 2) - (least / 2));
  };
  const auto count = static_cast<double>(sorted.size());
  double mean = 0;
  for (const double value : sorted) mean += scaled(value) / count;
  double variance = 0;
  for (const double value : sorted)
    variance += (scaled(value) - mean) * (scaled(value) - mean) / count;
  for (std::size_t i = 0; i < values.size(); ++i)
    scores[i] = static_cast<float>((scaled(values[i]) - mean) / std::sqrt(variance));
  return scores;
}

/// Numbered from 0, and below the number of rows.
std::vector<std::uint32_t> groupsAt(std::span<const std::uint32_t> groupOf,
                                    std::span<const std::uint32_t> rows) {
  std::vector<std::uint32_t> groups;
  for (const std::uint32_t row : rows) groups.push_back(groupOf[row]);
  std::vector<std::uint32_t> sorted = groups;
  std::ranges::sort(sorted);
  for (std::uint32_t& group : groups)
    group = std::ranges::lower_bound(sorted, group) - sorted.begin();
  return groups;
}

}  // namespace

Task<Sample> drawSample(Context& context, const Target& target, std::uint64_t seed) {
  const Classes& classes = target.classes;
  Outcome outcome{.classes = target.isNumeric() ? 0 : std::min(classes.occupied, mostClasses)};
  // Numbers are drawn as one class.
  const std::vector<std::uint32_t> merged =
      target.isNumeric() ? std::vector<std::uint32_t>(classes.size()) : mergeClasses(classes);
  std::vector<std::uint32_t> counts(mostClasses);
  for (std::size_t code = 0; code < merged.size(); ++code)
    counts[merged[code]] += classes.counts[code];
  counts.resize(std::max(outcome.classes, 1U));
  outcome.entropy = entropyOf(counts);

  std::vector<std::uint32_t> wanted = quotasFor(counts, classes.rows(), outcome.width());
  for (std::size_t code = 0; code < outcome.classes && wanted != counts; ++code)
    outcome.classWeights.push_back(static_cast<double>(counts[code]) / wanted[code]);
  RawVector<std::uint32_t> rows;
  Random random(seed);
  co_await context.inBlocks(classes.rows(), [&](Block block) {
    for (const std::size_t row : block) {
      const std::uint32_t code = merged[classes.codes[row]];
      if (random.below(counts[code]--) >= wanted[code]) continue;
      --wanted[code];
      rows.push_back(row);
    }
  });

  if (target.groups) outcome.groups = groupsAt(target.groups->members.codes, rows);
  std::optional<Outcome> rating;
  if (target.isOrdered()) {
    std::vector<double> values;
    for (const std::uint32_t row : rows) values.push_back(storedNumbers(target.column)[row]);
    Outcome& numbers =
        target.isNumeric() ? outcome : rating.emplace(Outcome{.groups = outcome.groups});
    numbers.values = standardize(values);
  }
  if (!target.isNumeric()) {
    for (const std::uint32_t row : rows) outcome.values.push_back(merged[classes.codes[row]]);
  }
  co_return Sample{target.rows.narrowed(std::move(rows), classes.rows()), std::move(outcome),
                   std::move(rating)};
}

}  // namespace infogain::forward
