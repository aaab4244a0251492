#include "rank/pair_table.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace infogain {
namespace {

/// Cells in one item of a loop, and in the runs between two reports of progress.
constexpr std::uint32_t cellsPerBlock = 50'000;
constexpr std::uint64_t cellsPerBatch = 20'000'000;
/// What a pair costs, in cells, before any row is counted.
constexpr std::uint32_t cellsPerPair = 32;
constexpr std::uint64_t pairsPerBatch = cellsPerBatch / cellsPerPair;
/// Sizes of levels whose chance terms are worked out between two pauses.
constexpr std::size_t sizesAtOnce = 8;

}  // namespace

PairTable::Counter::Counter(const PairTable& table)
    : terms(table.cellTerms_,
            !table.isJoint() ? PairTerms::Levels::Ignored
            : table.adjust_  ? PairTerms::Levels::WithChance
                             : PairTerms::Levels::Plain,
            *table.classes_.chance, table.rows_),
      pivot(table.classes_) {
  if (table.adjust_ && !table.isJoint()) chance.emplace(table.rows_);
}

PairTable::PairTable(const Context& context, Features features, const Classes& target,
                     PairMeasure measure, bool adjust)
    : features_(std::move(features)),
      measure_(measure),
      adjust_(adjust),
      rows_(target.rows()),
      classes_(isJoint() ? target : oneClass_),
      cellTerms_(rows_),
      counters_(context) {}

Task<> PairTable::prepare(Context& context) {
  if (!isJoint()) oneClass_ = Classes::one(rows_);
  std::vector<const Codes*> codes;
  for (const auto& feature : features_) codes.push_back(&feature->codes);
  co_await bits_.pack(context, codes, classes_);

  const BitLayout& layout = bits_.layout();
  co_await grow(context, columns_, features_.size());
  std::uint64_t cells = 0;
  co_await context.inBlocks({columns_.size(), 16}, [&](Block block) {
    for (const std::size_t index : block) {
      Prepared& column = columns_[index];
      column.bits = bits_[index];
      const std::uint32_t levels = column.bits.levels;
      column.codesCost = cellsPerPair + codes[index]->stored();
      column.bitsCost =
          cellsPerPair + (levels * levels * ((layout.chunks() / 2) + layout.classes()));
      cells += column.bits.chunks ? cellsPerPair : column.codesCost;
      // Here and not in the loop below, where threads would contend for the allocator.
      if (adjust_ && !isJoint()) column.sizes.reserve(levels);
    }
  });
  if (isJoint()) co_return;
  co_await context.parallelTasks(
      {.items = columns_.size(), .cellsPerItem = static_cast<std::size_t>(cells / columns_.size())},
      [&](Context& lane, std::size_t index, unsigned) {
        return countLevels(lane, columns_[index], *codes[index]);
      });
}

Task<> PairTable::countLevels(Context& context, Prepared& column, const Codes& codes) const {
  RawVector<std::uint32_t> counted;
  if (!column.bits.chunks) counted = co_await codes.levelCounts(context);
  const std::span counts(column.bits.chunks ? column.bits.margins : counted.data(), codes.levels);
  column.entropy = cellTerms_.entropy(cellTerms_.sum(counts));
  if (!adjust_) co_return;
  findLevelSizes(counts, column.sizes);
  // A level of every row gains nothing by chance.
  if (column.sizes.front().rowsEach == rows_) column.sizes.clear();
}

std::uint32_t PairTable::costOf(std::uint32_t x, std::uint32_t w) const {
  const Prepared& other = columns_[x];
  const Prepared& pivot = columns_[w];
  if (other.bits.chunks && pivot.bits.chunks) return std::max(other.bitsCost, pivot.bitsCost);
  return other.codesCost + (8 * other.sizes.size() * pivot.sizes.size());
}

Task<> PairTable::measure(Context& context, const Run& run, Counter& counter) const {
  const Prepared& w = columns_[run.pivot];
  for (std::size_t i = 0; i < run.others.size(); ++i) {
    const std::uint32_t other = run.others[i];
    const Prepared& x = columns_[other];
    Fixed sum = 0;
    if (x.bits.chunks && w.bits.chunks) {
      sum = sumOfBits(bits_.layout(), x.bits, w.bits, counter.terms);
    } else {
      sum = co_await counter.pivot.sum(context, features_[other]->codes,
                                       features_[run.pivot]->codes, counter.terms);
    }
    double chance = 0;
    for (std::size_t first = 0; counter.chance && first < x.sizes.size(); first += sizesAtOnce) {
      const auto some = Block{first, std::min(first + sizesAtOnce, x.sizes.size())}.of(x.sizes);
      chance = counter.chance->add(chance, some, w.sizes, run.pivot);
      co_await context.checkpoint(8 * some.size() * w.sizes.size());
    }
    run.values[i] = valueOf(x, w, sum, chance / rows_);
  }
}

double PairTable::valueOf(const Prepared& x, const Prepared& w, Fixed sum, double chance) const {
  if (isJoint()) return classes_.entropy + cellTerms_.perRow(sum);
  const double jointEntropy = cellTerms_.entropy(sum);
  if (measure_ == PairMeasure::Gain) return x.entropy + w.entropy - jointEntropy - chance;
  Scores scores{.entropy = x.entropy, .jointEntropy = jointEntropy};
  setPlainScores(scores, w.entropy);
  if (adjust_) setAdjustedScores(scores, w.entropy, chance);
  return uncertaintyOf(scores, adjust_);
}

Task<> PairTable::measure(Context& context, std::span<const Run> runs) {
  if (columns_.size() < features_.size()) co_await prepare(context);
  std::vector<Run> blocks;
  std::uint64_t total = 0;
  for (const auto& [pivot, others, values] : runs) {
    for (std::size_t begin = 0, end = 0; begin < others.size(); begin = end) {
      std::uint32_t cells = 0;
      while (end < others.size() && cells < cellsPerBlock) cells += costOf(others[end++], pivot);
      blocks.push_back({pivot, others.subspan(begin, end - begin), values.subspan(begin)});
      total += cells;
    }
  }
  if (blocks.empty()) co_return;
  co_await context.parallelTasks(
      {.items = blocks.size(), .cellsPerItem = static_cast<std::size_t>(total / blocks.size())},
      [&](Context& lane, std::size_t block, unsigned thread) {
        auto& counter = counters_[thread];
        return measure(lane, blocks[block], counter ? *counter : counter.emplace(*this));
      });
}

Task<> PairTable::measureAll(Context& context,
                             std::function<void(std::uint32_t, std::span<const double>)> use) {
  const auto count = static_cast<std::uint32_t>(features_.size());
  Progress progress{.phase = "pairing", .total = count * (count - 1.0) / 2};
  if (count < 2) co_return;
  context.report(progress);
  if (columns_.empty()) co_await prepare(context);
  std::vector<std::uint32_t> all(count);
  std::iota(all.begin(), all.end(), 0);
  RawVector<double> room;
  const auto values = renew(room, std::min<double>(progress.total, pairsPerBatch + count));
  std::vector<Run> runs;
  for (std::uint32_t pivot = 0; pivot + 1 < count;) {
    runs.clear();
    std::size_t pairs = 0;
    for (std::uint64_t cells = 0; pivot + 1 < count && cells < cellsPerBatch; ++pivot) {
      const auto later = std::span(all).subspan(pivot + 1);
      runs.push_back({pivot, later, values.subspan(pairs, later.size())});
      pairs += later.size();
      cells += std::uint64_t{costOf(pivot + 1, pivot)} * later.size();
    }
    co_await measure(context, runs);
    for (const Run& run : runs) {
      use(run.pivot, run.values);
      co_await context.checkpoint();
    }
    progress.done += static_cast<double>(pairs);
    context.report(progress);
  }
}

}  // namespace infogain
