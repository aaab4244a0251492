#include "discretize/binner.hpp"

#include <utility>

#include "discretize/cuts.hpp"
#include "discretize/equal_frequency.hpp"
#include "discretize/levels.hpp"

namespace infogain {

void Binner::bin(const Column& column, const Classes& classes, const Binning& binning) {
  column_ = column;
  cuts_.clear();
  levelValues_.clear();
  mdlFoundNoCut_ = false;
  hasCodes_ = column.kind == Kind::Categorical || binning.method == Binning::Method::None;
  if (hasCodes_) {
    missing_ = countMissing(column);
    levelValues_ = codeLevels(column, missing_ > 0, codes_);
    counts_.count(codes_, classes);
    return;
  }
  ordered_.load(withClasses(classes));
  missing_ = ordered_.missing();
  findCuts(binning);
  ordered_.tabulate(splits_, counts_);
}

const Codes& Binner::codes() {
  if (!std::exchange(hasCodes_, true)) codeBins(column_, cuts_, missing_ > 0, codes_);
  return codes_;
}

ClassedValues Binner::withClasses(const Classes& classes) {
  const auto* sparse = std::get_if<SparseNumbers>(&column_.cells);
  if (!sparse) return {storedNumbers(column_), classes.codes, classes.size(), {}};
  listedClasses_.resize(sparse->rows.size());
  unlistedZeros_ = classes.counts;
  for (std::size_t i = 0; i < sparse->rows.size(); ++i) {
    listedClasses_[i] = classes.codes[sparse->rows[i]];
    --unlistedZeros_[listedClasses_[i]];
  }
  return {sparse->values, listedClasses_, classes.size(), unlistedZeros_};
}

void Binner::findCuts(const Binning& binning) {
  if (binning.method == Binning::Method::EqualFrequency) {
    equalFrequencySplits(ordered_, binning.bins, splits_);
  } else {
    mdl_.findSplits(ordered_, splits_);
    mdlFoundNoCut_ = splits_.empty();
    if (mdlFoundNoCut_ && binning.method == Binning::Method::Auto)
      equalFrequencySplits(ordered_, 4, splits_);
  }

  std::size_t kept = 0;
  for (const std::uint32_t split : splits_) {
    const double above = ordered_.valueAt(split);
    const double cut = cutBetween(ordered_.valueAt(split - 1), above);
    if (cut == above) continue;  // No finite cut parts -Infinity from the least finite number.
    splits_[kept++] = split;
    cuts_.push_back(cut);
  }
  splits_.resize(kept);
}

}  // namespace infogain
