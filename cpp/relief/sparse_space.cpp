#include <algorithm>
#include <numeric>
#include <utility>

#include "relief/space.hpp"

namespace infogain::relief {
namespace {

/// Two rows are as far apart as both are from a row of zeros, but for the attributes in which both
/// have an entry. So a query reads only the columns of its own entries.
class SparseSpace final : public Space {
 public:
  SparseSpace(std::span<Attribute> attributes, std::uint32_t rows) : attributes_(attributes) {
    stride = rows;
  }

  Task<> index(Context& context) {
    starts_.assign(stride + 1, 0);
    for (Attribute& attribute : attributes_) {
      attribute.rows.resize(attribute.values.size());
      co_await context.inBlocks(attribute.rows.size(), [&](Block block) {
        if (!attribute.sparse)
          std::iota(&attribute.rows[block.first], attribute.rows.data() + block.last, block.first);
        for (const std::uint32_t row : block.of(attribute.rows)) ++starts_[row + 1];
      });
    }
    // Each row's start is put a place late, and moves to the next row's as its entries are added.
    const std::uint32_t mostEntries = std::ranges::max(starts_);
    const std::uint32_t entries = std::reduce(starts_.begin(), starts_.end());
    countsToStarts(starts_);
    grid_ = Grid(std::min<std::size_t>(2 * mostEntries, attributes_.size()));
    cellsPerDistance = 1 + (2 * (entries / stride));

    entries_ = std::make_unique_for_overwrite<Entry[]>(entries);
    fromZero_.assign(stride, 0);
    for (std::uint32_t at = 0; at < attributes_.size(); ++at) {
      const Attribute& attribute = attributes_[at];
      if (!co_await grid_.holds(context, attribute)) error = mostEntries + 1;
      co_await context.inBlocks(attribute.rows.size(), [&](Block places) {
        for (const std::uint32_t place : places) {
          const std::uint32_t row = attribute.rows[place];
          entries_[starts_[row + 1]++] = {at, place};
          fromZero_[row] += units(attribute, attribute.values[place], attribute.zero);
        }
      });
    }
  }

  Task<> estimate(Context& context, std::span<const std::uint32_t> queries,
                  std::span<std::uint32_t> estimates) const override {
    co_await context.parallelTasks(
        {.items = queries.size(), .cellsPerItem = stride + starts_.back()},
        [&](Context& lane, std::size_t query, unsigned) {
          return estimateFrom(lane, queries[query], &estimates[query * stride]);
        });
  }

  [[nodiscard]] double distance(std::uint32_t a, std::uint32_t b) const override {
    double sum = 0;
    eachDifference(a, b, [&](std::uint32_t, double difference) { sum += difference; });
    return sum;
  }

  Task<> weigh(Context& context, std::span<const Pair> pairs,
               std::span<Evidence> sums) const override {
    for (const Pair& pair : pairs) {
      eachDifference(pair.row, pair.neighbour, [&](std::uint32_t at, double difference) {
        sums[at] += pair.weight * difference;
      });
      co_await context.checkpoint(1 + entriesOf(pair.row).size() +
                                  entriesOf(pair.neighbour).size());
    }
  }

 private:
  /// An attribute, and a place among its values.
  struct Entry {
    std::uint32_t attribute;
    std::uint32_t place;
  };

  [[nodiscard]] std::span<const Entry> entriesOf(std::uint32_t row) const {
    return {entries_.get() + starts_[row], entries_.get() + starts_[row + 1]};
  }

  [[nodiscard]] std::uint32_t units(const Attribute& attribute, double a, double b) const {
    return grid_.units(attribute.difference(a, b));
  }

  Task<> estimateFrom(Context& context, std::uint32_t query, std::uint32_t* estimates) const {
    co_await context.inBlocks(stride, [&](Block block) {
      std::ranges::transform(block.of(fromZero_), estimates + block.first,
                             [own = fromZero_[query]](std::uint32_t other) { return own + other; });
    });
    for (const Entry entry : entriesOf(query)) {
      const Attribute& attribute = attributes_[entry.attribute];
      co_await context.inBlocks(attribute.rows.size(), [&](Block block) {
        const double own = attribute.values[entry.place];
        const std::uint32_t ownFromZero = units(attribute, own, attribute.zero);
        for (const std::size_t i : block) {
          const double other = attribute.values[i];
          estimates[attribute.rows[i]] +=
              units(attribute, own, other) - ownFromZero - units(attribute, other, attribute.zero);
        }
      });
    }
  }

  /// Visits, in order, the attributes in which either row has an entry.
  template <class Visit>
  void eachDifference(std::uint32_t a, std::uint32_t b, Visit visit) const {
    auto first = entriesOf(a);
    auto second = entriesOf(b);
    const auto head = [](auto row) { return row.empty() ? missingCode : row[0].attribute; };
    for (std::uint32_t at = 0; (at = std::min(head(first), head(second))) != missingCode;) {
      const Attribute& attribute = attributes_[at];
      const auto take = [&](auto& row) {
        if (head(row) != at) return attribute.zero;
        return attribute.values[std::exchange(row, row.subspan(1))[0].place];
      };
      visit(at, attribute.difference(take(first), take(second)));
    }
  }

  std::span<Attribute> attributes_;
  Grid grid_{0};
  /// The entries by row, and where each row's start.
  std::unique_ptr<Entry[]> entries_;
  RawVector<std::uint32_t> starts_;
  RawVector<std::uint32_t> fromZero_;
};

}  // namespace

Task<std::unique_ptr<Space>> sparseSpace(Context& context, std::span<Attribute> attributes,
                                         std::uint32_t rows) {
  auto space = std::make_unique<SparseSpace>(attributes, rows);
  co_await space->index(context);
  co_return std::move(space);
}

}  // namespace infogain::relief
