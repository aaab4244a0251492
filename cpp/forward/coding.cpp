#include "forward/coding.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/sort.hpp"

namespace infogain::forward {
namespace {

/// Puts `9` before `10`, as they would be had the same column come as numbers.
std::pair<double, std::string_view> sortKeyOf(std::string_view label) {
  double number = 0;
  fast_float::from_chars(label.data(), label.data() + label.size(), number);
  return {std::isnan(number) ? 0 : number, label};
}

/// Numbers the labels from the commonest down. Those of a single row predict nothing by
/// themselves, and become one more level.
void orderByCount(const Column& column, std::span<const std::uint32_t> counts, Codes& codes) {
  std::vector<std::uint32_t> order;
  for (std::uint32_t level = 0; level < counts.size(); ++level) {
    if (counts[level] > 1) order.push_back(level);
  }
  // Distinct numbers have their levels in order, but text has them as it came.
  const auto* text = std::get_if<Labels>(&column.cells);
  heapSort(order, [&](std::uint32_t a, std::uint32_t b) {
    if (counts[a] != counts[b]) return counts[a] > counts[b];
    const bool areText = text && std::max(a, b) < text->labels->size();
    return areText ? sortKeyOf((*text->labels)[a]) < sortKeyOf((*text->labels)[b]) : a < b;
  });
  const auto kept = static_cast<std::uint32_t>(order.size());
  std::vector<std::uint32_t> places(counts.size(), kept);
  for (std::uint32_t place = 0; place < kept; ++place) places[order[place]] = place;

  std::vector<std::uint32_t> renumbered;
  codes.forEach({0, codes.stored()},
                [&](std::uint32_t, std::uint32_t level) { renumbered.push_back(places[level]); });
  const std::uint32_t levels = kept + (std::ranges::count(counts, 1) > 0 ? 1 : 0);
  codes.assign(renumbered, levels);
  if (codes.sparse) codes.sparse->rest = std::min(places[codes.sparse->rest], levels - 1);
}

}  // namespace

Task<> codeColumn(Context& context, Binner& binner, const Column& column, const Classes& oneClass,
                  Predictor& predictor) {
  const auto bins = std::clamp(static_cast<std::uint32_t>(std::sqrt(column.rows)), 16U, mostBins);
  binner.load(column, oneClass);
  co_await binner.bin(context, {Binning::Method::EqualFrequency, bins});
  co_await binner.findCodes(context);
  predictor.codes = std::exchange(binner.codes(), {});
  if (column.kind == Kind::Categorical) {
    orderByCount(column, binner.counts().levelCounts(), predictor.codes);
    predictor.ordered = predictor.codes.levels <= 2;
  } else {
    predictor.ordered = true;
    predictor.hasMissing = binner.missing() > 0;
  }
}

}  // namespace infogain::forward
