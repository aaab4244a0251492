#include "search/adjusted_r2.hpp"

#include <algorithm>
#include <iterator>
#include <numeric>
#include <utility>

#include "core/error.hpp"
#include "core/limits.hpp"

namespace infogain {
namespace {

Task<Regressor> responseOf(Context& context, const Column& target) {
  const auto refusal = [&](const char* fault) {
    return Error("invalid-data", "The target \"" + target.name + "\" " + fault, {target.name});
  };
  if (co_await countRegressors(context, target) > 1) {
    throw refusal(
        "is categorical, and 'adjustedR2' needs numbers or two classes. Use 'cfs', or set its kind "
        "in `types`.");
  }
  auto regressors = co_await regressorsOf(context, target);
  if (regressors.empty()) throw refusal("is constant, so there is no variance to explain.");
  co_return std::move(regressors[0]);
}

/// Names the column with the most dummies, if it is much of the cause.
void checkCount(const Columns& columns, std::span<const std::uint32_t> counts) {
  try {
    limits::regressors.check(std::accumulate(counts.begin(), counts.end(), 0.0));
  } catch (const Error& error) {
    const auto most = std::ranges::max_element(counts);
    if (*most < limits::regressors.most / 20) throw;
    const std::string& name = columns[most - counts.begin()].name;
    throw Error(
        error.code(),
        "Column \"" + name + "\" has " + std::to_string(*most + 1) + " levels. " + error.what(),
        {name});
  }
}

}  // namespace

Task<std::unique_ptr<AdjustedR2>> AdjustedR2::make(Context& context, const Columns& columns,
                                                   const Column& target) {
  const std::uint32_t rows = target.rows;
  Regressor response = co_await responseOf(context, target);

  const Work eachColumn{.items = columns.size(), .cellsPerItem = cellsPerColumn(columns)};
  std::vector<std::uint32_t> counts(columns.size());
  co_await context.parallelTasks(eachColumn,
                                 [&](Context& lane, std::size_t index, unsigned) -> Task<> {
                                   counts[index] = co_await countRegressors(lane, columns[index]);
                                 });
  checkCount(columns, counts);

  std::vector<std::vector<Regressor>> byColumn(columns.size());
  co_await context.parallelTasks(eachColumn,
                                 [&](Context& lane, std::size_t index, unsigned) -> Task<> {
                                   byColumn[index] = co_await regressorsOf(lane, columns[index]);
                                 });
  std::vector<Regressor> regressors;
  std::vector<std::uint32_t> starts{0};
  for (auto& some : byColumn) {
    std::ranges::move(some, std::back_inserter(regressors));
    starts.push_back(regressors.size());
  }
  regressors.push_back(std::move(response));
  Correlations correlations = co_await correlate(context, regressors, rows);
  co_return std::make_unique<AdjustedR2>(context, std::move(correlations), std::move(starts), rows);
}

AdjustedR2::AdjustedR2(const Context& context, Correlations correlations,
                       std::vector<std::uint32_t> starts, std::uint32_t rows)
    : correlations_(std::move(correlations)),
      starts_(std::move(starts)),
      rows_(rows),
      fitters_(context, correlations_) {}

Task<std::vector<double>> AdjustedR2::of(Context& context, const SubsetBatch& batch) {
  // About the most regressors in a subset: a base's, and those of the largest attribute.
  std::size_t size = 0;
  for (std::uint32_t at = 0; at + 1 < starts_.size(); ++at) size = std::max(size, sizeOf(at));
  for (const std::uint32_t member : batch.bases.back()) size += sizeOf(member);
  if (batch.bases.size() == 1) {
    // A base that every subset shares may be large, so it is fitted once, with pauses.
    const std::span base(batch.bases[0]);
    Fitter& first = fitters_[0];
    std::size_t fitted = std::ranges::mismatch(base, first.base).in1 - base.begin();
    while (fitted < base.size()) {
      moveTo(first, base.first(++fitted));
      co_await context.checkpoint();
    }
    for (unsigned thread = 1; thread < context.threads(); ++thread) fitters_[thread] = first;
  }
  std::vector<double> scores(batch.size());
  co_await context.parallelFor({.items = batch.size(), .cellsPerItem = size * size},
                               [&](std::size_t index, unsigned thread) {
                                 const auto [base, attribute] = batch.steps[index];
                                 moveTo(fitters_[thread], batch.bases[base]);
                                 scores[index] = score(fitters_[thread], attribute);
                               });
  co_return scores;
}

std::size_t AdjustedR2::sizeOf(std::uint32_t attribute) const {
  return starts_[attribute + 1] - starts_[attribute];
}

void AdjustedR2::add(LeastSquares& fit, std::uint32_t attribute) const {
  for (std::uint32_t at = starts_[attribute]; at < starts_[attribute + 1]; ++at) fit.add(at);
}

void AdjustedR2::moveTo(Fitter& fitter, std::span<const std::uint32_t> base) const {
  const std::size_t shared = std::ranges::mismatch(base, fitter.base).in1 - base.begin();
  if (shared < fitter.base.size()) fitter.fit.undo(fitter.beforeEach[shared]);
  fitter.base.resize(shared);
  fitter.beforeEach.resize(shared);
  for (const std::uint32_t attribute : base.subspan(shared)) {
    fitter.base.push_back(attribute);
    fitter.beforeEach.push_back(fitter.fit.mark());
    add(fitter.fit, attribute);
  }
}

double AdjustedR2::score(Fitter& fitter, std::uint32_t toggled) const {
  if (std::ranges::binary_search(fitter.base, toggled)) {
    fitter.lesser = fitter.fit;
    fitter.lesser.remove(starts_[toggled], starts_[toggled + 1]);
    return score(fitter.lesser);
  }
  const LeastSquares::Mark mark = fitter.fit.mark();
  add(fitter.fit, toggled);
  const double result = score(fitter.fit);
  fitter.fit.undo(mark);
  return result;
}

double AdjustedR2::score(const LeastSquares& fit) const {
  const double freedom = rows_ - 1.0 - static_cast<double>(fit.rank());
  return freedom > 0 ? 1 - fit.unexplained() * (rows_ - 1.0) / freedom : missingNumber;
}

}  // namespace infogain
