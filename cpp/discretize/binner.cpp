#include "discretize/binner.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

#include "core/limits.hpp"
#include "discretize/cuts.hpp"
#include "discretize/quantiles.hpp"

namespace infogain {
namespace {

constexpr std::uint32_t fewValues = 256;

}  // namespace

void Binner::load(const Column& column, const Classes& classes) {
  assert(column.rows == classes.rows());
  column_ = &column;
  classes_ = &classes;
  isOrdered_ = false;
}

Task<> Binner::bin(Context& context, Binning binning, double designEffect) {
  using Method = Binning::Method;
  cuts_.clear();
  mdlFoundNoCut_ = false;
  pending_ = binning.keepsLevelsOf(*column_) ? Pending::Nothing : Pending::Cuts;
  if (pending_ == Pending::Nothing) {
    co_await keepLevels(context);
    co_return;
  }
  if (binning.cuts) {
    cuts_ = std::move(*binning.cuts);
    levels_ = {.missing = countMissing(*column_)};
    co_await findCodes(context);
    co_await counts_.count(context, codes_, *classes_);
    co_return;
  }

  if (!isOrdered_) co_await order(context);
  const bool usesMdl = binning.method != Method::EqualFrequency;
  if (usesMdl) {
    co_await mdl_.findSplits(context, ordered_, splits_, designEffect);
    mdlFoundNoCut_ = splits_.empty();
  }
  if (!usesMdl || (mdlFoundNoCut_ && binning.method != Method::Mdl))
    co_await equalFrequency_.findSplits(context, ordered_, usesMdl ? 4 : binning.bins, splits_);
  co_await ordered_.tabulate(context, splits_, counts_);
  if (!splits_.empty()) co_await findCuts(context);
}

/// Hashing is the quicker way to a few distinct numbers, and sorting to many.
Task<> Binner::keepLevels(Context& context) {
  const bool maySort = column_->kind != Kind::Categorical && column_->rows <= limits::levels.most &&
                       std::holds_alternative<Numbers>(column_->cells);
  const std::size_t most = maySort ? std::min(fewValues, column_->rows / 4) : limits::levels.most;
  if (auto few = co_await codeFewLevels(context, *column_, most, codes_)) {
    levels_ = *std::move(few);
    co_await counts_.count(context, codes_, *classes_);
    co_return;
  }
  if (!maySort) limits::levels.refuse();
  if (!isOrdered_) co_await order(context);
  co_await countValues(context);
}

Task<> Binner::cutAt(Context& context, std::span<const double> quantiles) {
  co_await countAt(context, quantiles);
  co_await findCuts(context);
}

Task<> Binner::countAt(Context& context, std::span<const double> quantiles) {
  if (!isOrdered_) co_await order(context);
  tiedQuantiles_ = co_await splitAtQuantiles(context, ordered_, quantiles, splits_, counts_);
  pending_ = Pending::Splits;
}

Task<> Binner::countValues(Context& context) {
  pending_ = Pending::Values;
  return ordered_.tabulateValues(context, levels_.values, counts_);
}

Task<> Binner::cutFinely(Context& context, std::uint32_t bins) {
  co_await order(context);
  co_await equalFrequency_.findSplits(context, ordered_, bins, splits_);
  // With fewer bins than were asked for, every distinct value has one already.
  if (splits_.size() + 1 == bins) {
    std::vector<std::uint32_t> sharp;
    co_await mdl_.findSplits(context, ordered_, sharp, 1);
    // Against many classes MDL can make thousands, which then add nothing to the others.
    if (sharp.size() <= bins / 2) splits_.insert(splits_.end(), sharp.begin(), sharp.end());
    std::ranges::sort(splits_);
    splits_.erase(std::ranges::unique(splits_).begin(), splits_.end());
  }
  co_await findCuts(context);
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
  if (pending_ == Pending::Splits) co_await findCuts(context);
  const Pending pending = std::exchange(pending_, Pending::Nothing);
  if (pending == Pending::Cuts) co_await codeBins(context, *column_, cuts_, missing() > 0, codes_);
  if (pending != Pending::Values) co_return;
  const std::span<const double> values = levels_.values;
  if (values.size() <= fewValues) {
    co_await codeLevels(context, *column_, codes_);
  } else {
    co_await codeBins(context, *column_, values.first(values.size() - 1), missing() > 0, codes_);
  }
}

Task<> Binner::order(Context& context) {
  isOrdered_ = true;
  const Classes& classes = *classes_;
  ClassedValues input{storedNumbers(*column_), classes.codes, classes.size(), {}};
  if (const auto* sparse = std::get_if<SparseNumbers>(&column_->cells)) {
    input.classes = renew(listedClasses_, sparse->rows.size());
    input.unlistedZeros = unlistedZeros_ = classes.counts;
    co_await context.inBlocks(sparse->rows.size(), [&](Block block) {
      // Apart from the counting, the reads wait for memory together.
      for (const std::size_t i : block) listedClasses_[i] = classes.codes[sparse->rows[i]];
      for (const std::uint32_t code : block.of(listedClasses_)) --unlistedZeros_[code];
    });
  }
  co_await ordered_.load(context, input);
  levels_.missing = ordered_.missing();
}

Task<> Binner::findCuts(Context& context) {
  cuts_.clear();
  pending_ = Pending::Cuts;
  std::size_t kept = 0;
  for (const std::uint32_t split : splits_) {
    const std::uint32_t upper = ordered_.bucketAt(split);
    const std::uint32_t lower = split == ordered_.firstRank(upper) ? upper - 1 : upper;
    for (const std::uint32_t bucket : {lower, upper}) {
      if (!ordered_.openAtOnce(context, bucket)) co_await ordered_.open(context, bucket);
    }
    const double above = ordered_.valueAt(upper, split);
    const double cut = cutBetween(ordered_.valueAt(lower, split - 1), above);
    if (cut == above) continue;  // No finite cut parts -Infinity from the least finite number.
    splits_[kept++] = split;
    cuts_.push_back(cut);
    co_await context.checkpoint(32);
  }
  if (kept == splits_.size()) co_return;
  splits_.resize(kept);
  co_await ordered_.tabulate(context, splits_, counts_);
}

}  // namespace infogain
