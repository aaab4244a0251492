#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <set>
#include <span>
#include <utility>
#include <vector>

/// The rules of binning, written plainly over a sorted column.
namespace infogain::oracle {

using Sorted = std::vector<std::pair<double, std::uint32_t>>;

inline Sorted sorted(std::span<const double> values, std::span<const std::uint32_t> classes) {
  Sorted rows;
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (!std::isnan(values[i])) rows.emplace_back(values[i], classes[i]);
  }
  std::ranges::sort(rows);
  return rows;
}

/// The class counts of some rows.
class Tally {
 public:
  void add(std::uint32_t code, int change) {
    if (code >= counts_.size()) counts_.resize(code + 1);
    int& count = counts_[code];
    classes += (count + change > 0 ? 1 : 0) - (count > 0 ? 1 : 0);
    terms_ += term(count + change) - term(count);
    count += change;
    rows += change;
  }
  [[nodiscard]] long double entropy() const { return (term(rows) - terms_) / rows; }

  int rows = 0;
  int classes = 0;

 private:
  static long double term(int n) {
    static std::vector<long double> known{0};
    while (std::cmp_less_equal(known.size(), n))
      known.push_back(known.size() * std::log(static_cast<long double>(known.size())));
    return known[n];
  }

  std::vector<int> counts_;
  long double terms_ = 0;
};

inline void mdl(const Sorted& rows, std::uint32_t begin, std::uint32_t end,
                std::set<std::uint32_t>& splits) {
  Tally whole;
  for (std::uint32_t i = begin; i < end; ++i) whole.add(rows[i].second, 1);
  if (whole.classes < 2) return;
  Tally left;
  Tally right = whole;
  std::uint32_t best = 0;
  long double bestEntropy = 1e300;
  long double bestSides = 0;
  for (std::uint32_t i = begin + 1; i < end; ++i) {
    left.add(rows[i - 1].second, 1);
    right.add(rows[i - 1].second, -1);
    const long double entropy =
        ((left.rows * left.entropy()) + (right.rows * right.entropy())) / whole.rows;
    if (rows[i - 1].first == rows[i].first || entropy >= bestEntropy - 1e-14) continue;
    best = i;
    bestEntropy = entropy;
    bestSides = (left.classes * left.entropy()) + (right.classes * right.entropy());
  }
  const long double price = std::log(whole.rows - 1.0L) +
                            std::log(std::pow(3.0L, whole.classes) - 2) -
                            (whole.classes * whole.entropy()) + bestSides;
  if (best == 0 || whole.entropy() - bestEntropy <= price / whole.rows) return;
  splits.insert(best);
  mdl(rows, begin, best, splits);
  mdl(rows, best, end, splits);
}

inline std::vector<std::uint32_t> mdl(const Sorted& rows) {
  std::set<std::uint32_t> splits;
  mdl(rows, 0, rows.size(), splits);
  return {splits.begin(), splits.end()};
}

/// The boundary between distinct values in (begin, end) nearest to `scaled / scale`, or 0.
inline std::uint32_t nearest(const Sorted& rows, std::int64_t begin, std::int64_t end,
                             std::int64_t scaled, std::int64_t scale) {
  std::int64_t best = 0;
  for (std::int64_t i = begin + 1; i < end; ++i) {
    if (rows[i - 1].first == rows[i].first) continue;
    if (best == 0 || std::abs((i * scale) - scaled) < std::abs((best * scale) - scaled)) best = i;
  }
  return best;
}

inline std::vector<std::uint32_t> equalFrequency(const Sorted& rows, std::uint32_t bins) {
  const auto n = static_cast<std::int64_t>(rows.size());
  if (n == 0) return {};
  std::set<std::uint32_t> edges{0, static_cast<std::uint32_t>(n)};
  for (std::int64_t i = 1; i < bins; ++i) edges.insert(nearest(rows, 0, n, i * n, bins));
  while (edges.size() <= bins) {
    std::uint32_t largest = 0;
    std::uint32_t split = 0;
    for (auto low = edges.begin(), high = std::next(low); high != edges.end(); ++low, ++high) {
      const std::uint32_t middle = nearest(rows, *low, *high, *low + *high, 2);
      if (middle == 0 || *high - *low <= largest) continue;
      largest = *high - *low;
      split = middle;
    }
    if (split == 0) break;
    edges.insert(split);
  }
  return {std::next(edges.begin()), std::prev(edges.end())};
}

}  // namespace infogain::oracle
