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
  SparseSpace(std::vector<Attribute> attributes, std::uint32_t rows)
      : attributes_(std::move(attributes)), starts_(rows + 1), fromZero_(rows) {
    stride = rows;
  }

  Task<> index(Context& context) {
    for (Attribute& attribute : attributes_) {
      if (!attribute.sparse) {
        attribute.rows.resize(stride);
        std::iota(attribute.rows.begin(), attribute.rows.end(), 0U);
      }
      for (const std::uint32_t row : attribute.rows) ++starts_[row + 1];
      co_await context.checkpoint();
    }
    const std::uint32_t mostEntries = std::ranges::max(starts_);
    grid_ = Grid(std::min<std::size_t>(2 * mostEntries, attributes_.size()));
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());

    entries_ = std::make_unique_for_overwrite<Entry[]>(starts_.back());
    std::vector<std::uint32_t> next = starts_;
    for (std::uint32_t at = 0; at < attributes_.size(); ++at) {
      const Attribute& attribute = attributes_[at];
      if (!grid_.holds(attribute)) error = mostEntries + 1;
      for (std::uint32_t place = 0; place < attribute.rows.size(); ++place) {
        const std::uint32_t row = attribute.rows[place];
        entries_[next[row]++] = {at, place};
        fromZero_[row] += units(attribute, attribute.values[place], attribute.zero);
      }
      co_await context.checkpoint();
    }
  }

  Task<> estimate(Context& context, std::span<const std::uint32_t> queries,
                  std::span<std::uint32_t> estimates) const override {
    co_await context.parallelFor({.items = queries.size(), .cellsPerItem = stride + starts_.back()},
                                 [&](std::size_t query, unsigned) {
                                   estimateFrom(queries[query], &estimates[query * stride]);
                                 });
  }

  [[nodiscard]] double distance(std::uint32_t a, std::uint32_t b) const override {
    double sum = 0;
    eachDifference(a, b, [&](std::uint32_t, double difference) { sum += difference; });
    return sum;
  }

  Task<> weigh(Context& context, std::span<const Pair> pairs,
               std::span<Evidence> sums) const override {
    constexpr std::size_t entriesBetweenPauses = 100'000;
    std::size_t entries = 0;
    for (const Pair& pair : pairs) {
      eachDifference(pair.row, pair.neighbour, [&](std::uint32_t at, double difference) {
        sums[at] += pair.weight * difference;
        ++entries;
      });
      if (++entries < entriesBetweenPauses) continue;
      entries = 0;
      co_await context.checkpoint();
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

  void estimateFrom(std::uint32_t query, std::uint32_t* estimates) const {
    std::ranges::transform(fromZero_, estimates,
                           [own = fromZero_[query]](std::uint32_t other) { return own + other; });
    for (const auto [at, place] : entriesOf(query)) {
      const Attribute& attribute = attributes_[at];
      const double own = attribute.values[place];
      const std::uint32_t ownFromZero = units(attribute, own, attribute.zero);
      for (std::size_t i = 0; i < attribute.rows.size(); ++i) {
        const double other = attribute.values[i];
        estimates[attribute.rows[i]] +=
            units(attribute, own, other) - ownFromZero - units(attribute, other, attribute.zero);
      }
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

  std::vector<Attribute> attributes_;
  Grid grid_{0};
  /// The entries by row, and where each row's start.
  std::unique_ptr<Entry[]> entries_;
  std::vector<std::uint32_t> starts_;
  std::vector<std::uint32_t> fromZero_;
};

}  // namespace

Task<std::unique_ptr<Space>> sparseSpace(Context& context, std::vector<Attribute> attributes,
                                         std::uint32_t rows) {
  auto space = std::make_unique<SparseSpace>(std::move(attributes), rows);
  co_await space->index(context);
  co_return std::move(space);
}

}  // namespace infogain::relief
