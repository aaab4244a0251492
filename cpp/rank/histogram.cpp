#include "rank/histogram.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "discretize/cuts.hpp"
#include "discretize/levels.hpp"

namespace infogain {
namespace {

std::vector<double> edgesOf(const FiniteRange& range, bool whole, std::uint32_t bars) {
  const auto [least, greatest] = range;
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

Task<Histogram> histogramOf(Context& context, const Column& column, const Classes& classes,
                            std::uint32_t bars) {
  Histogram histogram;
  const auto range = finiteRange(column);
  if (!range) co_return histogram;
  const auto values = storedNumbers(column);
  const auto hasFraction = [](double x) { return x > std::floor(x); };
  const bool whole =
      std::max(-range->least, range->greatest) < 1e15 && std::ranges::none_of(values, hasFraction);
  histogram.edges = edgesOf(*range, whole, bars);
  Codes codes;
  co_await codeBins(context, column,
                    std::span(histogram.edges).subspan(1, histogram.edges.size() - 2), true, codes);
  co_await histogram.counts.count(context, codes, classes);
  co_return histogram;
}

}  // namespace infogain
