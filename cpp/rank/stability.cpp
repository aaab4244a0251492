#include "rank/stability.hpp"

#include <algorithm>
#include <new>
#include <numeric>
#include <span>
#include <utility>

#include "core/random.hpp"
#include "evidence/clustering.hpp"
#include "info/order_by_score.hpp"
#include "rank/analyse_table.hpp"
#include "rank/ranking.hpp"

namespace infogain {
namespace {

/// Takes half of the units of each class, which are rows or groups. Every such half is as likely.
class HalfDrawer {
 public:
  HalfDrawer(std::span<const std::uint32_t> unitsOfClass, Random random)
      : unseen_(unitsOfClass.begin(), unitsOfClass.end()), random_(random) {
    // Classes of an odd size round up and down by turns.
    std::uint32_t carry = std::reduce(unseen_.begin(), unseen_.end()) == 1 ? 1 : random_.below(2);
    for (const std::uint32_t units : unseen_) {
      wanted_.push_back((units + carry) / 2);
      carry = (units + carry) % 2;
    }
  }

  /// 1 if the next unit of this class is taken, or else 0.
  std::uint32_t takes(std::uint32_t code) {
    const std::uint32_t taken = random_.below(unseen_[code]--) < wanted_[code] ? 1 : 0;
    wanted_[code] -= taken;
    return taken;
  }

 private:
  std::vector<std::uint32_t> unseen_;
  std::vector<std::uint32_t> wanted_;
  Random random_;
};

/// For each group, 1 if it is taken. Its class is that of its first row.
std::vector<std::uint8_t> drawGroups(const Classes& groups, const Classes& classes, Random random) {
  std::vector<std::uint8_t> taken(groups.size());
  std::vector<std::uint32_t> firstRows;
  std::vector<std::uint32_t> groupsOfClass(classes.size());
  for (std::uint32_t row = 0; row < groups.rows(); ++row) {
    if (std::exchange(taken[groups.codes[row]], 1) == 1) continue;
    firstRows.push_back(row);
    ++groupsOfClass[classes.codes[row]];
  }
  HalfDrawer drawer(groupsOfClass, random);
  for (const std::uint32_t row : firstRows)
    taken[groups.codes[row]] = drawer.takes(classes.codes[row]);
  return taken;
}

Task<Target> drawHalf(Context& context, const Target& target, Random random) {
  const Classes& classes = target.classes;
  const Classes* groups = target.groups ? &target.groups->members : nullptr;
  const auto takenGroups =
      groups ? drawGroups(*groups, classes, random) : std::vector<std::uint8_t>();
  HalfDrawer drawer(classes.counts, random);
  RawVector<std::uint32_t> positions(classes.rows() + 1);
  std::size_t count = 0;
  co_await context.inBlocks(classes.rows(), [&](Block block) {
    for (const std::size_t position : block) {
      positions[count] = position;
      count +=
          groups ? takenGroups[groups->codes[position]] : drawer.takes(classes.codes[position]);
    }
  });
  positions.resize(count);

  const auto codesInHalf = [&](const Classes& all) {
    RawVector<std::uint32_t> codes(count);
    renumber(positions, all.codes, codes);
    return codes;
  };
  Target half{.rows = target.rows.narrowed(positions, classes.rows()),
              .column = {.kind = target.column.kind},
              .kind = target.kind};
  half.classes = co_await Classes::of(context, codesInHalf(classes), classes.size());
  if (target.ranks)
    half.ranks = co_await Classes::of(context, codesInHalf(*target.ranks), target.ranks->size());
  if (groups)
    half.groups = std::make_shared<const Groups>(
        co_await groupsOf(context, codesInHalf(*groups), groups->size(), half));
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

  Stability stability{.shares = std::vector<double>(count)};
  stability.bestRanks = stability.medianRanks = stability.worstRanks =
      std::vector<std::uint32_t>(count);

  if (count > SIZE_MAX / options.resamples) throw std::bad_alloc();
  RawVector<std::uint32_t> allRanks;
  allRanks.assign(count * options.resamples, 0);
  const auto ranksOf = [&](std::size_t index) {
    return std::span(allRanks).subspan(index * options.resamples, options.resamples);
  };
  // The default order has no use for the scores of a weak column, and a q-value is no less than p.
  Binning binning = options.binning;
  if (!options.score) binning.largestPValue = options.fdr;
  for (std::uint32_t resample = 0; resample < options.resamples; ++resample) {
    const Target half = co_await drawHalf(context, target, Random(options.seed, resample));
    const Features features =
        co_await analyse(context, columns, half, binning, Detail::Evidence, {}, {});
    const Discoveries discoveries = co_await discoveriesAmong(context, features, options.fdr);
    std::uint32_t rank = 0;
    for (const Ranking ranking = co_await rankingOf(context, features, discoveries, options.score);
         const std::uint32_t index : ranking.order) {
      ranksOf(index)[resample] = ++rank;
      if (rank <= options.k && !discoveries.isWeak(index)) stability.shares[index] += 1;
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
