#include "forward/tree.hpp"

#include <algorithm>
#include <numeric>

namespace infogain::forward {

using simd::Floats;

template <bool Single>
Tree<Single>::Tree(const Design& design, const Fold& fold, Layout<Single> layout)
    : design_(design),
      layout_(layout),
      trainingCount_(fold.trainingCount),
      rows_(fold.rows.size()),
      spare_(fold.rows.size()) {}

template <bool Single>
float Tree<Single>::grow(const Floats* residuals, const Limits& limits,
                         std::optional<std::uint32_t> root) {
  residuals_ = residuals;
  limits_ = limits;
  leaves_.clear();
  histograms_.resize(std::size_t{limits.depth} * design_.bins * layout_.width());
  std::iota(rows_.begin(), rows_.end(), 0);
  const Node all{std::span(rows_).first(trainingCount_), std::span(rows_).subspan(trainingCount_)};
  Floats* const histogram = histograms_.data();
  count(all.training, histogram);
  return divide(all, root ? medianSplit(histogram, *root) : bestSplit(histogram, 0), histogram, 1);
}

template <bool Single>
void Tree<Single>::count(std::span<const std::uint32_t> rows, Floats* histogram) const {
  const Layout<Single> layout = layout_;
  const std::uint32_t width = layout.width();
  std::fill_n(histogram, design_.bins * width, Floats{});
  const std::size_t columns = design_.columns.size();
  const auto countColumns = [&]<std::size_t Count>(std::size_t first) {
    std::array<Floats*, Count> sums{};
    std::array<const std::uint8_t*, Count> cells{};
    for (std::size_t i = 0; i < Count; ++i) {
      const std::uint32_t column = design_.dense[first + i];
      sums[i] = histogram + (design_.columns[column].offset * width);
      cells[i] = design_.cells.data() + column;
    }
    const Floats* const residuals = residuals_;
    for (const std::uint32_t row : rows) {
      std::array<Floats*, Count> own{};
      for (std::size_t i = 0; i < Count; ++i) own[i] = sums[i] + (cells[i][row * columns] * width);
      for (std::uint32_t part = 0; part < width; ++part) {
        const Floats residual = residuals[(row * width) + part];
        for (Floats* const sum : own) sum[part] += residual;
      }
    }
  };
  const std::size_t dense = design_.dense.size();
  std::size_t done = 0;
  for (; done + 4 <= dense; done += 4) countColumns.template operator()<4>(done);
  if (dense - done == 3) countColumns.template operator()<3>(done);
  if (dense - done == 2) countColumns.template operator()<2>(done);
  if (dense - done == 1) countColumns.template operator()<1>(done);
  if (dense < columns) countUnusual(rows, histogram);
}

/// A column's usual bin has what its other bins leave of the total.
template <bool Single>
void Tree<Single>::countUnusual(std::span<const std::uint32_t> rows, Floats* histogram) const {
  const Layout<Single> layout = layout_;
  const std::uint32_t width = layout.width();
  const std::uint32_t* const starts = design_.starts.data();
  const std::uint32_t* const unusual = design_.unusual.data();
  for (const std::uint32_t row : rows) {
    for (std::uint32_t i = starts[row], end = starts[row + 1]; i < end; ++i)
      layout.add(histogram + (unusual[i] * width), residuals_ + (row * width));
  }
  const Sum total = sumOf(histogram, design_.columns.front());
  for (const Design::Column& column : design_.columns) {
    if (!column.usual) continue;
    layout.subtract(histogram + ((column.offset + *column.usual) * width), total.data(),
                    sumOf(histogram, column).data());
  }
}

template <bool Single>
auto Tree<Single>::sumOf(const Floats* histogram, const Design::Column& column) const -> Sum {
  Sum sum{};
  for (std::uint32_t bin = 0; bin < column.allBins(); ++bin)
    layout_.add(sum.data(), histogram + ((column.offset + bin) * layout_.width()));
  return sum;
}

template <bool Single>
auto Tree<Single>::bestSplit(const Floats* histogram, std::uint32_t depth) const
    -> std::optional<Split> {
  const Layout<Single> layout = layout_;
  const std::uint32_t width = layout.width();
  const float ridge = limits_.ridge;
  const Sum total = sumOf(histogram, design_.columns.front());
  const float unsplit = layout.gainOf(total.data(), ridge);

  Split best{limits_.leastGain};
  Sum right{};
  for (std::uint32_t index = 0; index < design_.columns.size(); ++index) {
    const Design::Column& column = design_.columns[index];
    const Floats* const sums = histogram + (column.offset * width);
    const std::uint32_t stride = std::max(column.bins / limits_.thresholds, 1U);
    const std::uint32_t phase = (limits_.turn + depth + index) % stride;
    float toBeat = unsplit + (best.gain * column.designEffect);
    for (const bool missingGoesLeft : {false, true}) {
      Sum left{};
      if (missingGoesLeft) layout.add(left.data(), sums + (column.bins * width));
      // After the last bin, only missing values are left to go right.
      const std::uint32_t splits = column.bins - (column.hasMissing && !missingGoesLeft ? 0 : 1);
      for (std::uint32_t bin = 0, next = phase; bin < splits; ++bin) {
        layout.add(left.data(), sums + (bin * width));
        if (bin != next && bin + 1 < column.bins) continue;
        next += stride;
        layout.subtract(right.data(), total.data(), left.data());
        const float gain = layout.gainOf(left.data(), ridge) + layout.gainOf(right.data(), ridge);
        if (gain <= toBeat) continue;
        toBeat = gain;
        best = {(gain - unsplit) / column.designEffect, index, bin, missingGoesLeft};
      }
      if (!column.hasMissing) break;
    }
  }
  return best.gain > limits_.leastGain ? std::optional(best) : std::nullopt;
}

template <bool Single>
auto Tree<Single>::medianSplit(const Floats* histogram, std::uint32_t column) const -> Split {
  const Design::Column& own = design_.columns[column];
  const auto weightOf = [&](std::uint32_t bin) {
    return layout_.weightOf(histogram + ((own.offset + bin) * layout_.width()));
  };
  float excess = 0;
  for (std::uint32_t bin = 0; bin < own.bins; ++bin) excess += weightOf(bin);
  Split split{.gain = 0, .column = column};
  // The weight on the right less that on the left. A bin moves left while that evens them out.
  excess -= 2 * weightOf(0);
  while (split.bin + 2 < own.bins && weightOf(split.bin + 1) < excess)
    excess -= 2 * weightOf(++split.bin);
  return split;
}

/// Keeps the order on each side, and returns the number that go left.
template <bool Single>
std::size_t Tree<Single>::partition(std::span<std::uint32_t> rows, const Split& split) {
  static_assert(mostBins < 64);
  const std::uint64_t leftBins =
      ((std::uint64_t{2} << split.bin) - 1) |
      (split.missingGoesLeft ? std::uint64_t{1} << design_.columns[split.column].bins : 0);
  const std::uint8_t* const cells = design_.cells.data() + split.column;
  const std::size_t columns = design_.columns.size();
  std::uint32_t* left = rows.data();
  std::uint32_t* right = spare_.data();
  for (const std::uint32_t row : rows) {
    const auto goesLeft = static_cast<std::uint32_t>(leftBins >> cells[row * columns]) & 1U;
    *left = *right = row;
    left += goesLeft;
    right += 1 - goesLeft;
  }
  std::copy(spare_.data(), right, left);
  return left - rows.data();
}

template <bool Single>
float Tree<Single>::divide(Node node, const std::optional<Split>& split, Floats* histogram,
                           std::uint32_t depth) {
  if (!split) {
    leaves_.push_back(node);
    return 0;
  }
  const std::size_t training = partition(node.training, *split);
  const std::size_t heldOut = partition(node.heldOut, *split);
  Node small{node.training.first(training), node.heldOut.first(heldOut)};
  Node large{node.training.subspan(training), node.heldOut.subspan(heldOut)};
  if (depth == limits_.depth) {
    leaves_.insert(leaves_.end(), {small, large});
    return split->gain;
  }
  if (small.training.size() > large.training.size()) std::swap(small, large);
  // Only the smaller side is counted. What it leaves of this histogram is the larger side's.
  const std::size_t size = std::size_t{design_.bins} * layout_.width();
  Floats* const ofSmall = histogram + size;
  count(small.training, ofSmall);
  for (std::size_t i = 0; i < size; ++i) histogram[i] -= ofSmall[i];
  const float smallGain = divide(small, bestSplit(ofSmall, depth), ofSmall, depth + 1);
  return split->gain + smallGain + divide(large, bestSplit(histogram, depth), histogram, depth + 1);
}

template class Tree<true>;
template class Tree<false>;

}  // namespace infogain::forward
