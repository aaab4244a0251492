#include "rank/stability.hpp"

#include <algorithm>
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

struct Half {
  KeptRows rows;
  Classes classes;
};

Half drawHalf(const Target& target, Random random) {
  const Classes& classes = target.classes;
  std::vector<std::uint32_t> unseen = classes.counts;
  std::vector<std::uint32_t> wanted(classes.size());
  // Classes of an odd size round up and down by turns.
  std::uint32_t carry = classes.rows() == 1 ? 1 : random.below(2);
  for (std::uint32_t code = 0; code < classes.size(); ++code) {
    wanted[code] = (unseen[code] + carry) / 2;
    carry = (unseen[code] + carry) % 2;
  }

  // Taking each row with the chance wanted / unseen makes every half equally likely.
  std::vector<std::uint32_t> positions((classes.rows() / 2) + 2);
  std::vector<std::uint32_t> codes(positions.size());
  std::size_t count = 0;
  for (std::uint32_t position = 0; position < classes.rows(); ++position) {
    const std::uint32_t code = classes.codes[position];
    const std::uint32_t taken = random.below(unseen[code]--) < wanted[code] ? 1 : 0;
    wanted[code] -= taken;
    positions[count] = position;
    codes[count] = code;
    count += taken;
  }
  positions.resize(count);
  codes.resize(count);
  return {target.rows.narrowed(std::move(positions), classes.rows()),
          {std::move(codes), classes.size()}};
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
  Stability stability{.shares = std::vector<double>(count),
                      .rankPercentiles = std::vector<std::uint32_t>(3 * count),
                      .identifiers = std::vector<std::uint8_t>(count)};
  co_await context.parallelFor(eachColumn, [&](std::size_t index, unsigned) {
    stability.identifiers[index] = isIdentifier(columns[index]) ? 1 : 0;
  });

  std::vector<std::vector<std::uint32_t>> ranks(count,
                                                std::vector<std::uint32_t>(options.resamples));
  std::vector<double> scores(count);
  std::vector<std::uint8_t> weak(count);
  PerThread<Binner> binners(context);
  for (std::uint32_t resample = 0; resample < options.resamples; ++resample) {
    const Half half = drawHalf(target, Random(options.seed, resample));
    co_await context.parallelFor(eachColumn, [&](std::size_t index, unsigned thread) {
      Binner& binner = binners[thread];
      binner.bin(half.rows.of(columns[index]), half.classes, options.binning);
      const Scores all = scoresOf(binner, half.classes, stability.identifiers[index] != 0);
      scores[index] = all.*options.score;
      weak[index] = isWeak(all, half.classes.rows()) ? 1 : 0;
    });
    std::uint32_t rank = 0;
    for (const std::uint32_t index : orderByScore(scores)) {
      ranks[index][resample] = ++rank;
      if (rank <= options.k && weak[index] == 0) stability.shares[index] += 1;
    }
    context.report({"resampling", resample + 1.0, static_cast<double>(options.resamples)});
  }

  co_await context.parallelFor(
      {.items = count, .cellsPerItem = options.resamples}, [&](std::size_t index, unsigned) {
        stability.shares[index] /= options.resamples;
        std::ranges::sort(ranks[index]);
        std::size_t place = 3 * index;
        for (const std::size_t percent : {5, 50, 95})
          stability.rankPercentiles[place++] = percentile(ranks[index], percent);
      });
  co_return stability;
}

}  // namespace infogain
