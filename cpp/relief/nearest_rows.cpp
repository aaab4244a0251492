#include "relief/nearest_rows.hpp"

#include <algorithm>

namespace infogain::relief {
namespace {

/// The first row from `row` on whose estimate is below the bound, or else `end`.
std::uint32_t nextBelow(const std::uint32_t* estimates, std::uint32_t row, std::uint32_t end,
                        std::uint32_t bound) {
  for (; row + 8 <= end; row += 8) {
    const Lanes lesser = __builtin_elementwise_min(simd::load<Lanes>(estimates + row),
                                                   simd::load<Lanes>(estimates + row + 4));
    const auto below = __builtin_bit_cast(simd::Longs, lesser < bound);
    if ((below[0] | below[1]) != 0) break;
  }
  while (row < end && estimates[row] >= bound) ++row;
  return row;
}

/// Replaces the greatest item of a heap with a lesser one.
void replaceTop(std::span<std::uint32_t> heap, std::uint32_t item) {
  std::size_t place = 0;
  for (std::size_t child = 1; child < heap.size(); child = 2 * place + 1) {
    if (child + 1 < heap.size()) child += heap[child + 1] > heap[child] ? 1 : 0;
    if (heap[child] <= item) break;
    heap[place] = heap[child];
    place = child;
  }
  heap[place] = item;
}

}  // namespace

std::span<const std::uint32_t> NearestRows::find(const Space& space, std::uint32_t query,
                                                 const std::uint32_t* estimates,
                                                 std::uint32_t begin, std::uint32_t end,
                                                 std::uint32_t count) {
  // Estimates that are this far apart are in the right order.
  const std::uint32_t doubt = space.error == 0 ? 0 : 2 * space.error + 2;
  gather(query, estimates, begin, end, count, doubt);
  if (rows_.size() == count) return rows_;

  const std::uint32_t last = least_.front();
  distances_.clear();
  std::uint32_t unbeatable = 0;
  for (std::size_t i = 0; i < rows_.size() && unbeatable < count; ++i) {
    const std::uint32_t estimate = estimates[rows_[i]];
    double distance = estimate;
    if (doubt > 0) distance = estimate + doubt <= last ? -1 : space.distance(query, rows_[i]);
    distances_.push_back(distance);
    if (distance == 0) ++unbeatable;
  }
  keepNearest(count, doubt > 0 ? 1e-12 : 0);
  return rows_;
}

/// Leaves in `rows_` every row that may be among the nearest.
void NearestRows::gather(std::uint32_t query, const std::uint32_t* estimates, std::uint32_t begin,
                         std::uint32_t end, std::uint32_t count, std::uint32_t doubt) {
  rows_.clear();
  least_.clear();
  std::uint32_t row = begin;
  for (; rows_.size() < count; ++row) {
    if (row == query) continue;
    rows_.push_back(row);
    least_.push_back(estimates[row]);
  }
  if (row == end || count == 0) return;
  std::ranges::make_heap(least_);
  for (; (row = nextBelow(estimates, row, end, least_.front() + doubt)) < end; ++row) {
    if (row == query) continue;
    rows_.push_back(row);
    if (estimates[row] < least_.front()) replaceTop(least_, estimates[row]);
  }
  std::erase_if(rows_, [&, bound = least_.front() + doubt](std::uint32_t candidate) {
    return estimates[candidate] > bound;
  });
}

/// Distances that are equal but for rounding are a tie.
void NearestRows::keepNearest(std::uint32_t count, double tolerance) {
  sorted_ = distances_;
  const auto last = sorted_.begin() + (count - 1);
  std::ranges::nth_element(sorted_, last);
  const double margin = tolerance * std::max(1.0, *last);
  std::int64_t ties = std::int64_t{count} - std::ranges::count_if(distances_, [&](double distance) {
                        return distance < *last - margin;
                      });
  std::size_t kept = 0;
  for (std::size_t i = 0; i < distances_.size(); ++i) {
    const double distance = distances_[i];
    if (distance < *last - margin || (distance <= *last + margin && ties-- > 0))
      rows_[kept++] = rows_[i];
  }
  rows_.resize(kept);
}

}  // namespace infogain::relief
