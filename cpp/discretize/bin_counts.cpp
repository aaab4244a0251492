#include "discretize/bin_counts.hpp"

#include <cmath>

namespace infogain {
namespace {

/// A bin that lacks one side gets half a row of it, and as many of the other as the table has for
/// that half. So its weight is finite, and has the right sign however rare that side is.
double weightOfEvidence(double others, double positives, double allOthers, double allPositives) {
  if (allOthers == 0 || allPositives == 0) return 0;
  const double added = positives == 0 ? 0.5 / allPositives : others == 0 ? 0.5 / allOthers : 0;
  return std::log(((others / allOthers) + added) / ((positives / allPositives) + added));
}

}  // namespace

BinCounter::BinCounter(const Target& target, std::optional<std::uint32_t> positive)
    : hasPositive_(positive.has_value()) {
  const Classes& classes = target.classes;
  const auto kept = target.rows.listed();
  marks_.assign(classes.rows() + target.rows.dropped(), NoTarget);
  for (std::uint32_t i = 0; i < classes.rows(); ++i)
    marks_[kept.empty() ? i : kept[i]] = classes.codes[i] == positive ? Positive : Other;
  totals_[Positive] = positive ? classes.counts[*positive] : 0;
  totals_[Other] = classes.rows() - totals_[Positive];
  totals_[NoTarget] = target.rows.dropped();
}

Task<BinCounts> BinCounter::operator()(Context& context, const Codes& bins,
                                       std::uint32_t count) const {
  std::vector<std::array<std::uint32_t, MarkCount>> tally(bins.levels);
  co_await context.inBlocks(bins.stored(), [&](Block block) {
    bins.forEach(block, [cells = tally.data(), marks = marks_.data()](
                            std::uint32_t row, std::uint32_t bin) { ++cells[bin][marks[row]]; });
  });
  if (bins.sparse) {
    for (const Mark mark : {Other, Positive}) {
      std::uint32_t unlisted = totals_[mark];
      for (const auto& bin : tally) unlisted -= bin[mark];
      tally[bins.sparse->rest][mark] += unlisted;
    }
  }

  BinCounts counts;
  const double allOthers = totals_[Other];
  const double allPositives = totals_[Positive];
  co_await context.inBlocks({count, 8}, [&](Block block) {
    for (const auto& [others, positives, noTarget] : block.of(tally)) {
      counts.rows.push_back(others + positives);
      if (!hasPositive_) continue;
      const double woe = weightOfEvidence(others, positives, allOthers, allPositives);
      counts.positives.push_back(positives);
      counts.woe.push_back(woe);
      if (woe != 0)
        counts.informationValue += ((others / allOthers) - (positives / allPositives)) * woe;
    }
  });
  co_return counts;
}

}  // namespace infogain
