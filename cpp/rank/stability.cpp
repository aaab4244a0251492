#include "rank/stability.hpp"

#include <algorithm>
#include <new>
#include <span>
#include <utility>

#include "core/per_thread.hpp"
#include "core/random.hpp"
#include "info/order_by_score.hpp"
#include "rank/feature.hpp"
#include "rank/flags.hpp"
#include "rank/identifier.hpp"

namespace infogain {
namespace {

Task<Target> drawHalf(Context& context, const Target& target, Random random) {
  const Classes& classes = target.classes;
  RawVector<std::uint32_t> unseen = classes.counts;
  std::vector<std::uint32_t> wanted(classes.size());
  // Classes of an odd size round up and down by turns.
  std::uint32_t carry = classes.rows() == 1 ? 1 : random.below(2);
  for (std::uint32_t code = 0; code < classes.size(); ++code) {
    wanted[code] = (unseen[code] + carry) / 2;
    carry = (unseen[code] + carry) % 2;
  }

  // Taking each row with the chance wanted / unseen makes every half equally likely.
  RawVector<std::uint32_t> positions((classes.rows() / 2) + 2);
  RawVector<std::uint32_t> codes(positions.size());
  std::size_t count = 0;
  co_await context.inBlocks(classes.rows(), [&](Block block) {
    for (const std::size_t position : block) {
      const std::uint32_t code = classes.codes[position];
      const std::uint32_t taken = random.below(unseen[code]--) < wanted[code] ? 1 : 0;
      wanted[code] -= taken;
      positions[count] = position;
      codes[count] = code;
      count += taken;
    }
  });
  positions.resize(count);
  codes.resize(count);
  Target half{.rows = target.rows.narrowed(std::move(positions), classes.rows())};
  half.classes = co_await Classes::of(context, std::move(codes), classes.size());
  co_return half;
}

/// By nearest rank.
std::uint32_t percentile(std::span<const std::uint32_t> sorted, std::size_t percent) {
  return sorted[(((sorted.size() * percent) + 99) / 100) - 1];
}

}  // namespace

Task<Stability> rankStability(Context& context, const Columns& columns, const Target& target,
                              const StabilityOptions& options) {
  const std::size_t count = columns.size();
  const Work eachColumn{.items = count, .cellsPerItem = cellsPerColumn(columns)};
  const auto score = scoreNamed(options.score);
  Stability stability{.shares = std::vector<double>(count)};
  stability.bestRanks = stability.medianRanks = stability.worstRanks =
      std::vector<std::uint32_t>(count);
  stability.identifiers = co_await findIdentifiers(context, columns);

  if (count > SIZE_MAX / options.resamples) throw std::bad_alloc();
  RawVector<std::uint32_t> allRanks;
  allRanks.assign(count * options.resamples, 0);
  const auto ranksOf = [&](std::size_t index) {
    return std::span(allRanks).subspan(index * options.resamples, options.resamples);
  };
  std::vector<double> scores(count);
  std::vector<std::uint8_t> weak(count);
  PerThread<Binner> binners(context);
  for (std::uint32_t resample = 0; resample < options.resamples; ++resample) {
    const Target half = co_await drawHalf(context, target, Random(options.seed, resample));
    co_await context.parallelTasks(
        eachColumn, [&](Context& lane, std::size_t index, unsigned thread) -> Task<> {
          Binner& binner = binners[thread];
          co_await binner.bin(lane, columns[index], half, options.binning);
          Scores all = co_await scoresOf(lane, binner.counts(), half.classes,
                                         Extras::all(binner.missing() > 0));
          if (std::ranges::binary_search(stability.identifiers, index)) discountIdentifier(all);
          scores[index] = all.*score;
          weak[index] = isWeak(all, half.classes.rows()) ? 1 : 0;
        });
    std::uint32_t rank = 0;
    for (const std::uint32_t index : co_await orderByScore(context, scores)) {
      ranksOf(index)[resample] = ++rank;
      if (rank <= options.k && weak[index] == 0) stability.shares[index] += 1;
    }
    context.report({"resampling", resample + 1.0, static_cast<double>(options.resamples)});
  }

  co_await context.parallelFor({.items = count, .cellsPerItem = options.resamples},
                               [&](std::size_t index, unsigned) {
                                 stability.shares[index] /= options.resamples;
                                 std::ranges::sort(ranksOf(index));
                                 stability.bestRanks[index] = percentile(ranksOf(index), 5);
                                 stability.medianRanks[index] = percentile(ranksOf(index), 50);
                                 stability.worstRanks[index] = percentile(ranksOf(index), 95);
                               });
  stability.order = co_await orderByScore(context, stability.shares);
  co_return stability;
}

}  // namespace infogain
