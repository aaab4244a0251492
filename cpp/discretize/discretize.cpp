#include "discretize/discretize.hpp"

#include <cmath>
#include <utility>

#include "core/best_few.hpp"
#include "core/per_thread.hpp"
#include "discretize/cuts.hpp"
#include "discretize/optimal.hpp"
#include "discretize/outcome.hpp"

namespace infogain {
namespace {

using Method = CutRule::Method;

/// What all the columns are binned by.
struct Job {
  [[nodiscard]] const Listing& listed(std::size_t index) const {
    static const Listing none;
    return rule.listed.empty() ? none : rule.listed[index];
  }

  [[nodiscard]] OptimalGoal goal(std::size_t index) const {
    // 7% of 100 rows is a hair above 7 in doubles.
    const double fewestRows = std::ceil((rule.minShare * target.classes.rows()) - 1e-7);
    return {target.classes,
            rule.positive,
            values,
            {rule.bins, static_cast<std::uint32_t>(std::max(fewestRows, 1.0)),
             rule.trends.empty() ? Trend::Any : rule.trends[index]}};
  }

  const CutRule& rule;
  /// The rows and classes that the method looks at.
  const Target& target;
  std::span<const double> values;
};

/// Bins one column after another. Keep one a thread.
class ColumnBinner {
 public:
  Task<> binNumbers(Context& context, const Column& column, std::size_t index, const Job& job,
                    Discretized& result) {
    std::vector<double> cuts = job.rule.cuts.empty()
                                   ? co_await findCuts(context, column, index, job)
                                   : job.rule.cuts[index];
    co_await codeBins(context, column, cuts, true, result.bins);
    result.binCount = cuts.size() + 1 + job.listed(index).binCount;
    result.intervals = intervalsOf(column, std::move(cuts), result.bins);
    co_await codeListed(context, column, job.listed(index), result.bins);
  }

  Task<> binLabels(Context& context, const Column& column, std::size_t index, const Job& job,
                   Discretized& result) {
    const Listing& listed = job.listed(index);
    const Listing& made = result.listing.emplace(
        job.rule.method == Method::Saved ? Listing{}
                                         : co_await listLabels(context, column, index, job));
    result.binCount = made.binCount + listed.binCount;

    co_await levels_.load(context, column);
    const std::uint32_t other =
        made.otherBin.value_or(listed.otherBin.value_or(result.binCount + 1));
    std::vector<std::uint32_t> bins = co_await levels_.find(context, made);
    const std::vector<std::uint32_t> listedBins = co_await levels_.find(context, listed);
    for (std::size_t level = 0; level < bins.size(); ++level) {
      if (listedBins[level] != missingCode) bins[level] = made.binCount + listedBins[level];
      if (bins[level] == missingCode) bins[level] = other;
    }
    bins.push_back(result.binCount);
    result.bins = co_await recoded(context, levels_.codes(), bins, result.binCount + 2);
  }

 private:
  Task<std::vector<double>> findCuts(Context& context, const Column& whole, std::size_t index,
                                     const Job& job) {
    const auto& [rule, target, values] = job;
    const Column column =
        co_await withoutListed(context, co_await target.rows.of(context, whole), job.listed(index));
    if (rule.method == Method::Optimal)
      co_return co_await optimal_.findCuts(context, column, job.goal(index));
    if (rule.method == Method::EqualWidth) {
      const auto range = finiteRange(column);
      co_return range ? equalWidthCuts(range->least, range->greatest, rule.bins)
                      : std::vector<double>();
    }
    const bool isMdl = rule.method == Method::Mdl;
    binner_.load(column, target.classes);
    co_await binner_.bin(
        context, {isMdl ? Binning::Method::Mdl : Binning::Method::EqualFrequency, rule.bins});
    co_return binner_.cuts();
  }

  /// Makes bins of the labels that have a row with a target, and that are not listed.
  Task<Listing> listLabels(Context& context, const Column& whole, std::size_t index,
                           const Job& job) {
    co_await levels_.load(context, co_await job.target.rows.of(context, whole));
    const RawVector<std::uint32_t> sizes = co_await levels_.codes().levelCounts(context);
    const std::vector<std::uint32_t> listed = co_await levels_.find(context, job.listed(index));
    const auto isBefore = [&](std::uint32_t a, std::uint32_t b) { return levels_.isBefore(a, b); };
    BestFew<std::uint32_t, decltype(isBefore)> sorter(levels_.size(), isBefore);
    co_await context.inBlocks({levels_.size(), 16}, [&](Block block) {
      for (const std::uint32_t level : block) {
        if (sizes[level] > 0 && listed[level] == missingCode) sorter.offer(level);
      }
    });
    const std::vector<std::uint32_t> sorted = co_await sorter.inOrder(context);
    if (job.rule.method == Method::Optimal || (job.rule.bins > 0 && sorted.size() > job.rule.bins))
      co_return co_await optimal_.joinLabels(context, levels_, sorted, job.goal(index));

    Listing listing;
    co_await context.inBlocks({sorted.size(), 8}, [&](Block block) {
      for (const std::uint32_t level : block.of(sorted))
        levels_.list(level, listing.binCount++, listing);
    });
    co_return listing;
  }

  Binner binner_;
  OptimalBinner optimal_;
  LabelLevels levels_;
};

}  // namespace

Task<std::vector<std::optional<Discretized>>> discretize(Context& context, const Columns& columns,
                                                         const Target* target,
                                                         const CutRule& rule) {
  std::vector<std::optional<Discretized>> results;
  if (columns.empty()) co_return results;
  co_await grow(context, results, columns.size());
  const bool isBlind =
      !target || rule.method == Method::EqualFrequency || rule.method == Method::EqualWidth;
  const Target everyRow = isBlind && rule.cuts.empty() ? withoutTarget(columns[0].rows) : Target{};
  const auto values = !isBlind && rule.method >= Method::Optimal && rule.bins > 0 && !rule.positive
                          ? outcomeOf(*target, {})
                          : std::nullopt;
  const Job job{rule, isBlind ? everyRow : *target, values ? *values : std::span<const double>()};
  std::optional<BinCounter> counter;
  if (target) counter.emplace(*target, rule.positive);

  PerThread<ColumnBinner> binners(context);
  co_await context.parallelTasks(
      {.phase = "discretizing", .items = columns.size(), .cellsPerItem = cellsPerColumn(columns)},
      [&](Context& lane, std::size_t index, unsigned thread) -> Task<> {
        const Column& column = columns[index];
        const bool isLabels = column.kind == Kind::Categorical;
        if (isLabels && rule.method < Method::Optimal) co_return;
        Discretized& result = results[index].emplace();
        co_await (isLabels ? binners[thread].binLabels(lane, column, index, job, result)
                           : binners[thread].binNumbers(lane, column, index, job, result));
        if (counter) result.counts = co_await (*counter)(lane, result.bins, result.binCount + 1);
      });
  co_return results;
}

SparseNumbers binsFromZero(const Discretized& column) {
  const Codes& bins = column.bins;
  const std::uint32_t binOfZero = bins.sparse ? bins.sparse->rest : 0;
  RawVector<std::uint32_t> rows;
  RawVector<double> values;
  rows.reserve(bins.stored());
  values.reserve(bins.stored());
  const auto add = [&](std::uint32_t row, std::uint32_t bin) {
    if (bin == binOfZero) return;
    rows.push_back(row);
    values.push_back(bin >= column.binCount ? missingNumber : static_cast<double>(bin) - binOfZero);
  };
  bins.forEach({0, bins.stored()}, add);
  return {std::move(rows), std::move(values)};
}

}  // namespace infogain
