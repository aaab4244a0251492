#include "rank/histogram.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "discretize/cuts.hpp"
#include "discretize/levels.hpp"

namespace infogain {
namespace {

std::vector<double> edgesOf(const Column& column, const FiniteRange& range, std::uint32_t bars) {
  const auto [least, greatest] = range;
  const bool whole =
      std::max(-least, greatest) < 1e15 &&
      std::ranges::none_of(storedNumbers(column), [](double x) { return x > std::floor(x); });
  if (!whole) {
    std::vector<double> edges = equalWidthCuts(least, greatest, bars);
    edges.insert(edges.begin(), least);
    edges.push_back(greatest);
    return edges;
  }
  const double width = std::ceil((greatest - least + 1) / bars);
  std::vector<double> edges{least - 0.5};
  while (edges.back() < greatest) edges.push_back(edges.back() + width);
  return edges;
}

}  // namespace

Histogram histogramOf(const Column& column, const Classes& classes, std::uint32_t bars) {
  Histogram histogram;
  const auto range = finiteRange(column);
  if (!range) return histogram;
  histogram.edges = edgesOf(column, *range, bars);
  Codes codes;
  codeBins(column, std::span(histogram.edges).subspan(1, histogram.edges.size() - 2), true, codes);
  histogram.counts.count(codes, classes);
  return histogram;
}

}  // namespace infogain
