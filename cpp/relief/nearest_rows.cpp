#include "relief/nearest_rows.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace infogain::relief {
namespace {

/// The first row from `row` on whose estimate is below the bound, or else `end`.
std::uint32_t nextBelow(const std::uint32_t* estimates, std::uint32_t row, std::uint32_t end,
                        std::uint32_t bound) {
  for (; row + 8 <= end; row += 8) {
    const Lanes lesser = __builtin_elementwise_min(simd::load<Lanes>(estimates + row),
                                                   simd::load<Lanes>(estimates + row + 4));
    if (simd::any(lesser < bound)) break;
  }
  while (row < end && estimates[row] >= bound) ++row;
  return row;
}

/// Replaces the greatest item of a heap with a lesser one.
template <class T>
void replaceTop(std::vector<T>& heap, T item) {
  std::size_t place = 0;
  for (std::size_t child = 1; child < heap.size(); child = 2 * place + 1) {
    if (child + 1 < heap.size()) child += heap[child + 1] > heap[child] ? 1 : 0;
    if (heap[child] <= item) break;
    heap[place] = heap[child];
    place = child;
  }
  heap[place] = item;
}

Task<> keepIf(Context& context, std::vector<std::uint32_t>& rows,
              FunctionRef<bool(std::size_t)> isKept) {
  std::size_t kept = 0;
  co_await context.inBlocks(rows.size(), [&](Block block) {
    for (const std::size_t place : block) {
      if (isKept(place)) rows[kept++] = rows[place];
    }
  });
  rows.resize(kept);
}

}  // namespace

Task<std::span<const std::uint32_t>> NearestRows::find(Context& context, const Space& space,
                                                       std::uint32_t query,
                                                       const std::uint32_t* estimates, Block rows,
                                                       std::uint32_t count) {
  // Estimates that are this far apart are in the right order.
  const std::uint32_t doubt = space.error == 0 ? 0 : 2 * space.error + 2;
  rows_.clear();
  least_.clear();
  co_await context.inBlocks(rows.size(), [&](Block some) {
    gather(query, estimates, {rows.first + some.first, rows.first + some.last}, count, doubt);
    // Doubling from here would soon be a long copy.
    if (rows_.size() > 1U << 20U) rows_.reserve(rows.size());
  });
  co_await keepIf(context, rows_, [&, bound = least_.front() + doubt](std::size_t place) {
    return estimates[rows_[place]] <= bound;
  });
  if (rows_.size() == count) co_return rows_;
  co_await measure(context, space, query, estimates, doubt);
  co_await keepNearest(context, doubt > 0 ? 1e-12 : 0);
  co_return rows_;
}

/// Adds to `rows_` every row that may be among the nearest so far.
void NearestRows::gather(std::uint32_t query, const std::uint32_t* estimates, Block rows,
                         std::uint32_t count, std::uint32_t doubt) {
  std::uint32_t row = rows.first;
  for (; least_.size() < count; ++row) {
    if (row == rows.last) return;
    if (row == query) continue;
    rows_.push_back(row);
    least_.push_back(estimates[row]);
    std::ranges::push_heap(least_);
  }
  for (; (row = nextBelow(estimates, row, rows.last, least_.front() + doubt)) < rows.last; ++row) {
    if (row == query) continue;
    rows_.push_back(row);
    if (estimates[row] < least_.front()) replaceTop(least_, estimates[row]);
  }
}

/// Works out the distances that the estimates leave in doubt, until enough are 0.
Task<> NearestRows::measure(Context& context, const Space& space, std::uint32_t query,
                            const std::uint32_t* estimates, std::uint32_t doubt) {
  distances_.clear();
  distances_.reserve(rows_.size());
  nearest_.assign(least_.size(), std::numeric_limits<double>::infinity());
  std::size_t unbeatable = 0;
  co_await context.inBlocks({rows_.size(), space.cellsPerDistance}, [&](Block block) {
    // Far outliers squeeze all other values into one step of the grid, and leave every row in
    // doubt.
    const Block run{rows_[block.first], rows_[block.last - 1] + 1};
    const bool isCrowded = doubt > 0 && block.size() >= 32 && run.size() <= 2 * block.size();
    run_.resize(isCrowded && unbeatable < nearest_.size() ? run.size() : 0);
    if (!run_.empty()) space.distances(query, run, run_);
    const auto distanceTo = [&](std::uint32_t row) {
      const double known = run_.empty() ? missingNumber : run_[row - run.first];
      return std::isnan(known) ? space.distance(query, row) : known;
    };

    for (const std::uint32_t row : block.of(rows_)) {
      if (unbeatable == nearest_.size()) return;
      const std::uint32_t estimate = estimates[row];
      double distance = estimate;
      if (doubt > 0) distance = estimate + doubt <= least_.front() ? -1 : distanceTo(row);
      distances_.push_back(distance);
      if (distance < nearest_.front()) replaceTop(nearest_, distance);
      if (distance == 0) ++unbeatable;
    }
  });
  rows_.resize(distances_.size());
}

/// Distances that are equal but for rounding are a tie.
Task<> NearestRows::keepNearest(Context& context, double tolerance) {
  const double last = nearest_.front();
  const double margin = tolerance * std::max(1.0, last);
  auto ties =
      std::ranges::count_if(nearest_, [&](double distance) { return distance >= last - margin; });
  co_await keepIf(context, rows_, [&](std::size_t place) {
    const double distance = distances_[place];
    return distance < last - margin || (distance <= last + margin && ties-- > 0);
  });
}

}  // namespace infogain::relief
