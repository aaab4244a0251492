#include "rank/pair_table.hpp"

#include <algorithm>
#include <new>
#include <numeric>
#include <utility>

namespace infogain {
namespace {

/// Cells in one item of a loop, and in the runs between two reports of progress.
constexpr std::uint32_t cellsABlock = 50'000;
constexpr std::uint64_t cellsABatch = 20'000'000;
/// What a pair costs, in cells, before any row is counted.
constexpr std::uint32_t cellsAPair = 32;
constexpr std::uint64_t pairsABatch = cellsABatch / cellsAPair;

template <class T>
T* roomFor(Scratch<T>& scratch, std::uint64_t count) {
  if (count >= SIZE_MAX / sizeof(T)) throw std::bad_alloc();
  return scratch.take(count + 1).data();
}

}  // namespace

PairTable::Counter::Counter(const PairTable& table)
    : terms(table.cellTerms_,
            table.oneClass_ ? PairTerms::Levels::Ignored
            : table.adjust_ ? PairTerms::Levels::WithChance
                            : PairTerms::Levels::Plain,
            *table.classes_.chance, table.classes_.rows()),
      pivot(table.classes_) {}

PairTable::PairTable(const Context& context, Features features, const Classes& target,
                     PairMeasure measure, bool adjust)
    : features_(std::move(features)),
      measure_(measure),
      adjust_(adjust),
      classes_(measure == PairMeasure::JointGain
                   ? target
                   : oneClass_.emplace(std::vector<std::uint32_t>(target.rows()), 1)),
      cellTerms_(target.rows()),
      layout_(classes_),
      counters_(context, *this) {}

Task<> PairTable::prepare(Context& context) {
  columns_.resize(features_.size());
  std::uint64_t bitsets = 0;
  std::uint64_t levels = 0;
  std::uint64_t cells = 0;
  for (std::size_t index = 0; index < features_.size(); ++index) {
    const Codes& codes = features_[index]->codes;
    Prepared& column = columns_[index];
    column.codesCost = cellsAPair + (codes.sparse ? codes.sparse->rows.size() : codes.rows);
    cells += column.codesCost;
    if (!layout_.suits(codes)) continue;
    column.bits.levels = codes.levels;
    // Here and not in the loop below, where threads would queue for the allocator.
    if (adjust_ && oneClass_) column.sizes.reserve(codes.levels);
    column.bitsCost =
        cellsAPair + (codes.levels * codes.levels * ((layout_.blocks() / 2) + layout_.classes()));
    bitsets += codes.levels - 1;
    levels += codes.levels;
  }
  bits::Block* blocks = roomFor(bitsets_, bitsets * layout_.blocks());
  std::uint32_t* margins = roomFor(margins_, levels * layout_.classes());
  for (Prepared& column : columns_) {
    if (column.bits.levels == 0) continue;
    column.bits.blocks =
        std::exchange(blocks, blocks + ((column.bits.levels - 1) * layout_.blocks()));
    column.bits.margins =
        std::exchange(margins, margins + (column.bits.levels * layout_.classes()));
  }

  PerThread<Scratch<std::uint8_t>> scratch(context);
  co_await context.parallelFor(
      {.items = columns_.size(),
       .cellsPerItem = static_cast<std::size_t>(cells / columns_.size() / 4)},
      [&](std::size_t index, unsigned thread) {
        prepare(columns_[index], features_[index]->codes, scratch[thread]);
      });
}

void PairTable::prepare(Prepared& column, const Codes& codes,
                        Scratch<std::uint8_t>& scratch) const {
  if (column.bits.blocks) layout_.pack(codes, column.bits, scratch);
  if (!oneClass_) return;
  const auto counted = column.bits.blocks ? std::vector<std::uint32_t>() : codes.levelCounts();
  const auto counts = column.bits.blocks
                          ? std::span<const std::uint32_t>(column.bits.margins, codes.levels)
                          : counted;
  column.entropy = cellTerms_.entropy(cellTerms_.sum(counts));
  if (adjust_) findLevelSizes(counts, codes.rows, column.sizes);
  if (!column.bits.blocks) column.sizes.shrink_to_fit();
}

std::uint32_t PairTable::costOf(std::uint32_t x, std::uint32_t w) const {
  const Prepared& other = columns_[x];
  const Prepared& pivot = columns_[w];
  if (other.bits.blocks && pivot.bits.blocks) return std::max(other.bitsCost, pivot.bitsCost);
  return other.codesCost + (8 * other.sizes.size() * pivot.sizes.size());
}

void PairTable::measure(const Run& run, Counter& counter) const {
  const Prepared& w = columns_[run.pivot];
  if (adjust_ && oneClass_ && !counter.chance) counter.chance.emplace(classes_.rows());
  for (std::size_t i = 0; i < run.others.size(); ++i) {
    const std::uint32_t other = run.others[i];
    const Prepared& x = columns_[other];
    const Fixed sum = x.bits.blocks && w.bits.blocks
                          ? layout_.sum(x.bits, w.bits, counter.terms)
                          : counter.pivot.sum(features_[other]->codes, features_[run.pivot]->codes,
                                              counter.terms);
    if (measure_ == PairMeasure::JointGain) {
      run.values[i] = classes_.entropy + cellTerms_.perRow(sum);
      continue;
    }
    const double jointEntropy = cellTerms_.entropy(sum);
    const double chance = counter.chance ? counter.chance->of(x.sizes, w.sizes, run.pivot) : 0;
    if (measure_ == PairMeasure::Gain) {
      run.values[i] = x.entropy + w.entropy - jointEntropy - chance;
      continue;
    }
    Scores scores{.entropy = x.entropy, .jointEntropy = jointEntropy};
    setPlainScores(scores, w.entropy);
    if (adjust_) setAdjustedScores(scores, w.entropy, chance);
    run.values[i] = uncertaintyOf(scores, adjust_);
  }
}

Task<> PairTable::measure(Context& context, std::span<const Run> runs) {
  if (columns_.size() < features_.size()) co_await prepare(context);
  std::vector<Run> blocks;
  std::uint64_t total = 0;
  for (const auto& [pivot, others, values] : runs) {
    for (std::size_t begin = 0, end = 0; begin < others.size(); begin = end) {
      std::uint32_t cells = 0;
      while (end < others.size() && cells < cellsABlock) cells += costOf(others[end++], pivot);
      blocks.push_back({pivot, others.subspan(begin, end - begin), values.subspan(begin)});
      total += cells;
    }
  }
  if (blocks.empty()) co_return;
  co_await context.parallelFor(
      {.items = blocks.size(), .cellsPerItem = static_cast<std::size_t>(total / blocks.size())},
      [&](std::size_t block, unsigned thread) { measure(blocks[block], counters_[thread]); });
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
  Scratch<double> room;
  const auto values = room.take(std::min<double>(progress.total, pairsABatch + count));
  std::vector<Run> runs;
  for (std::uint32_t pivot = 0; pivot + 1 < count;) {
    runs.clear();
    std::size_t pairs = 0;
    for (std::uint64_t cells = 0; pivot + 1 < count && cells < cellsABatch; ++pivot) {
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
