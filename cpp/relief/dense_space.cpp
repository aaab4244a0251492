#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "relief/space.hpp"

namespace infogain::relief {
namespace {

/// Rows are kept in panels, and queries taken in groups, so that all their sums fit in registers.
constexpr std::size_t panelRows = 8;
constexpr std::size_t groupQueries = 4;
using PanelCells = std::array<Lanes, 2>;
using GroupCells = std::array<std::uint32_t, groupQueries>;
using Sums = std::array<PanelCells, groupQueries>;

/// A label is kept as its code plus `knownLabel`, and a missing one as its difference from any
/// label, which is less. So the least of two cells and "one" is what a mismatch costs.
constexpr std::uint32_t knownLabel = 1U << 31U;

Lanes least(Lanes a, Lanes b) { return __builtin_elementwise_min(a, b); }

/// For each query and row, the sum of `term` over some attributes.
template <class Term>
Sums sumOver(const GroupCells* group, const PanelCells* panel, std::size_t attributes, Term term) {
  Sums sums{};
  for (std::size_t at = 0; at < attributes; ++at) {
    const PanelCells cells = panel[at];
#pragma clang loop unroll(full)
    for (std::size_t query = 0; query < groupQueries; ++query) {
      const Lanes own = Lanes{} + group[at][query];
      sums[query][0] += term(own, cells[0]);
      sums[query][1] += term(own, cells[1]);
    }
  }
  return sums;
}

/// Numbers cost two operations each, as |a - b| = a + b - 2 min(a, b). A missing number is a half
/// that is a further half from everything, since max(v, 1 - v) = |v - 1/2| + 1/2.
class DenseSpace final : public Space {
 public:
  DenseSpace(std::span<Attribute> attributes, std::uint32_t rows)
      : attributes_(attributes),
        grid_(attributes_.size()),
        rows_(rows),
        panelCount_((rows + panelRows - 1) / panelRows) {
    stride = panelCount_ * panelRows;
    cellsPerDistance = width();
    for (const Attribute& attribute : attributes_) order_.push_back(&attribute);
    const auto labels = std::ranges::partition(order_, [](auto* each) { return !each->labels; });
    numbers_ = order_.size() - labels.size();
  }

  Task<> pack(Context& context) {
    std::vector<std::uint8_t> rounded(width());
    co_await context.parallelTasks({.items = width(), .cellsPerItem = rows_},
                                   [&](Context& lane, std::size_t at, unsigned) -> Task<> {
                                     rounded[at] =
                                         co_await grid_.holds(lane, attributes_[at]) ? 0 : 1;
                                   });
    error = std::ranges::count(rounded, 1);

    panels_ = std::make_unique_for_overwrite<PanelCells[]>(panelCount_ * width());
    offsets_.assign(stride, 0);
    co_await context.parallelFor({.items = panelCount_, .cellsPerItem = panelRows * width()},
                                 [&](std::size_t panel, unsigned) { packPanel(panel); });
  }

  Task<> estimate(Context& context, std::span<const std::uint32_t> queries,
                  std::span<std::uint32_t> estimates) const override {
    const std::size_t groupCount = (queries.size() + groupQueries - 1) / groupQueries;
    std::vector<GroupCells> groups(groupCount * width());
    co_await context.parallelFor(
        {.items = queries.size(), .cellsPerItem = width()}, [&](std::size_t query, unsigned) {
          const std::uint32_t row = queries[query];
          const PanelCells* panel = &panels_[row / panelRows * width()];
          GroupCells* group = &groups[query / groupQueries * width()];
          for (std::size_t at = 0; at < width(); ++at)
            group[at][query % groupQueries] = panel[at][row % panelRows / 4][row % 4];
        });

    // One group after another meets a tile of panels, which stays in cache meanwhile.
    const std::size_t tile = std::max<std::size_t>(1, 2048 / width());
    const std::size_t tileCount = (panelCount_ + tile - 1) / tile;
    co_await context.parallelFor(
        {.items = tileCount * groupCount, .cellsPerItem = tile * width()},
        [&](std::size_t item, unsigned) {
          const std::size_t group = item % groupCount;
          const std::size_t first = item / groupCount * tile;
          const std::size_t query = group * groupQueries;
          const auto members =
              queries.subspan(query, std::min(groupQueries, queries.size() - query));
          for (std::size_t panel = first; panel < std::min(first + tile, panelCount_); ++panel)
            compare(members, &groups[group * width()], panel, &estimates[query * stride]);
        });
  }

  [[nodiscard]] double distance(std::uint32_t a, std::uint32_t b) const override {
    double sum = 0;
    for (const Attribute& attribute : attributes_)
      sum += attribute.difference(attribute.values[a], attribute.values[b]);
    return sum;
  }

  // A missing value makes the sum NaN.
  void distances(std::uint32_t query, Block rows, std::span<double> results) const override {
    std::ranges::fill(results, 0);
    double* const sums = results.data();
    for (const Attribute& attribute : attributes_) {
      const double own = attribute.values[query];
      const double* const others = attribute.values.data() + rows.first;
      for (std::size_t i = 0; i < results.size(); ++i)
        sums[i] += Attribute::knownDifference(own, others[i]);
    }
  }

  Task<> weigh(Context& context, std::span<const Pair> pairs,
               std::span<Evidence> sums) const override {
    co_await context.parallelTasks({.items = width(), .cellsPerItem = pairs.size()},
                                   [&](Context& lane, std::size_t at, unsigned) -> Task<> {
                                     co_await lane.inBlocks(pairs.size(), [&](Block block) {
                                       const Attribute& attribute = attributes_[at];
                                       const double* values = attribute.values.data();
                                       Evidence sum = sums[at];
                                       for (const auto& [weight, row, neighbour] : block.of(pairs))
                                         sum += weight * attribute.difference(values[row],
                                                                              values[neighbour]);
                                       sums[at] = sum;
                                     });
                                   });
  }

 private:
  [[nodiscard]] std::size_t width() const { return attributes_.size(); }

  void packPanel(std::size_t panel) {
    const std::uint32_t half = grid_.units(0.5);
    for (std::size_t at = 0; at < width(); ++at) {
      const Attribute& attribute = *order_[at];
      std::array<std::uint32_t, panelRows> cells{};
      for (std::size_t row = panel * panelRows; row < (panel + 1) * panelRows && row < rows_;
           ++row) {
        const double value = attribute.values[row];
        std::uint32_t& cell = cells[row % panelRows];
        if (attribute.labels) {
          cell = std::isnan(value) ? grid_.units(attribute.fromMissingLabel)
                                   : knownLabel + static_cast<std::int32_t>(value);
        } else {
          cell = std::isnan(value) ? half : grid_.units(value);
          offsets_[row] += std::isnan(value) ? 2 * half : cell;
        }
      }
      panels_[panel * width() + at] = simd::load<PanelCells>(cells.data());
    }
  }

  void compare(std::span<const std::uint32_t> queries, const GroupCells* group, std::size_t panel,
               std::uint32_t* estimates) const {
    const PanelCells* cells = &panels_[panel * width()];
    const Sums shared =
        sumOver(group, cells, numbers_, [](Lanes own, Lanes other) { return least(own, other); });
    const Sums mismatches =
        sumOver(group + numbers_, cells + numbers_, width() - numbers_,
                [one = Lanes{} + grid_.units(1)](Lanes own, Lanes other) {
                  // A missing label matches nothing, not even another.
                  const auto differs = (own | (own < knownLabel)) != other;
                  return least(least(own, one), other) & __builtin_bit_cast(Lanes, differs);
                });
    for (std::size_t query = 0; query < queries.size(); ++query) {
      for (std::size_t half = 0; half < 2; ++half) {
        const std::size_t row = panel * panelRows + 4 * half;
        simd::store(&estimates[query * stride + row],
                    simd::load<Lanes>(&offsets_[row]) + offsets_[queries[query]] -
                        2 * shared[query][half] + mismatches[query][half]);
      }
    }
  }

  std::span<Attribute> attributes_;
  Grid grid_;
  std::uint32_t rows_;
  std::size_t panelCount_;
  /// The order of the attributes in a panel: `numbers_` of numbers, then those of labels.
  std::vector<const Attribute*> order_;
  std::size_t numbers_ = 0;
  std::unique_ptr<PanelCells[]> panels_;
  /// What each row adds to its distance from any other. Sums may wrap around; a distance cannot.
  RawVector<std::uint32_t> offsets_;
};

}  // namespace

Task<std::unique_ptr<Space>> denseSpace(Context& context, std::span<Attribute> attributes,
                                        std::uint32_t rows) {
  auto space = std::make_unique<DenseSpace>(attributes, rows);
  co_await space->pack(context);
  co_return std::move(space);
}

}  // namespace infogain::relief
