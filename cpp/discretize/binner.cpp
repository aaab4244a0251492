#include "discretize/binner.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

#include "discretize/cuts.hpp"

namespace infogain {

Task<> Binner::bin(Context& context, const Column& whole, const Target& target, Binning binning) {
  const bool dropsRows = target.rows.dropped() > 0;
  if (dropsRows) {
    kept_ = {};
    kept_ = co_await target.rows.of(context, whole);
  }
  column_ = dropsRows ? &kept_ : &whole;
  const Column& column = *column_;
  const Classes& classes = target.classes;
  assert(column.rows == classes.rows());
  cuts_.clear();
  mdlFoundNoCut_ = false;
  hasCodes_ = binning.keepsLevelsOf(column);
  if (hasCodes_) {
    levels_ = co_await codeLevels(context, column, codes_);
    co_await counts_.count(context, codes_, classes);
    co_return;
  }
  ClassedValues input{storedNumbers(column), classes.codes, classes.size(), {}};
  if (const auto* sparse = std::get_if<SparseNumbers>(&column.cells)) {
    co_await listClasses(context, *sparse, classes);
    input.classes = listedClasses_;
    input.unlistedZeros = unlistedZeros_;
  }
  co_await ordered_.load(context, input);
  levels_ = {.missing = ordered_.missing()};

  const bool usesMdl = binning.method != Binning::Method::EqualFrequency;
  if (usesMdl) {
    co_await mdl_.findSplits(context, ordered_, splits_);
    mdlFoundNoCut_ = splits_.empty();
  }
  if (!usesMdl || (mdlFoundNoCut_ && binning.method == Binning::Method::Auto))
    co_await equalFrequency_.findSplits(context, ordered_, usesMdl ? 4 : binning.bins, splits_);
  if (!splits_.empty()) co_await findCuts(context);
  co_await ordered_.tabulate(context, splits_, counts_);
}

SharedArray<double> Binner::keepCuts() {
  if (cuts_.empty()) return {};
  std::shared_ptr<double> room = keptCuts_.take(cuts_.size());
  const std::span kept(room.get(), cuts_.size());
  std::ranges::copy(cuts_, kept.begin());
  return {kept, std::move(room)};
}

Task<> Binner::findCodes(Context& context) {
  if (std::exchange(hasCodes_, true)) return {};
  return codeBins(context, *column_, cuts_, missing() > 0, codes_);
}

Task<> Binner::listClasses(Context& context, const SparseNumbers& sparse, const Classes& classes) {
  renew(listedClasses_, sparse.rows.size());
  unlistedZeros_ = classes.counts;
  co_await context.inBlocks(sparse.rows.size(), [&](Block block) {
    // Apart from the counting, the reads wait for memory together.
    for (const std::size_t i : block) listedClasses_[i] = classes.codes[sparse.rows[i]];
    for (const std::uint32_t code : block.of(listedClasses_)) --unlistedZeros_[code];
  });
}

Task<> Binner::findCuts(Context& context) {
  std::size_t kept = 0;
  for (const std::uint32_t split : splits_) {
    const std::uint32_t upper = ordered_.bucketAt(split);
    const std::uint32_t lower = split == ordered_.firstRank(upper) ? upper - 1 : upper;
    co_await ordered_.open(context, lower);
    co_await ordered_.open(context, upper);
    const double above = ordered_.valueAt(upper, split);
    const double cut = cutBetween(ordered_.valueAt(lower, split - 1), above);
    if (cut == above) continue;  // No finite cut parts -Infinity from the least finite number.
    splits_[kept++] = split;
    cuts_.push_back(cut);
    co_await context.checkpoint(32);
  }
  splits_.resize(kept);
}

}  // namespace infogain
