#include "discretize/listing.hpp"

#include <algorithm>
#include <cmath>
#include <string_view>
#include <unordered_map>
#include <utility>

namespace infogain {
namespace {

/// Finds a value's bin in a listing.
template <class Value>
class BinFinder {
 public:
  template <class Values>
  Task<> load(Context& context, const Values& values, std::span<const std::uint32_t> bins) {
    bins_.reserve(values.size());
    co_await context.inBlocks({values.size(), 16}, [&](Block block) {
      for (const std::size_t i : block) {
        if constexpr (std::is_same_v<Value, double>) {
          if (std::isnan(values[i])) continue;
        }
        bins_.emplace(values[i], bins[i]);
      }
    });
  }

  std::uint32_t operator()(Value value) const {
    const auto found = bins_.find(value);
    return found == bins_.end() ? missingCode : found->second;
  }

 private:
  std::unordered_map<Value, std::uint32_t> bins_;
};

/// Gives codes new levels, by `newLevel(place, level)` for each stored one.
template <class NewLevel>
Task<Codes> mapped(Context& context, const Codes& codes, std::uint32_t levelCount,
                   NewLevel newLevel) {
  RawVector<std::uint32_t> levels(codes.stored());
  co_await context.inBlocks({levels.size(), 4}, [&](Block block) {
    std::visit(
        [&](const auto& old) {
          for (const std::size_t i : block) levels[i] = newLevel(i, old[i]);
        },
        codes.values);
  });
  Codes result{.sparse = codes.sparse, .rows = codes.rows};
  result.assign(levels, levelCount);
  co_return result;
}

}  // namespace

Task<> LabelLevels::load(Context& context, const Column& column) {
  const auto* labels = std::get_if<Labels>(&column.cells);
  labels_ = labels ? labels->labels : nullptr;
  numbers_ = (co_await codeLevels(context, column, codes_)).values;
}

void LabelLevels::list(std::uint32_t level, std::uint32_t bin, Listing& listing) const {
  if (labels_) {
    listing.labels.emplace_back((*labels_)[level]);
  } else {
    listing.numbers.push_back(numbers_[level]);
  }
  listing.bins.push_back(bin);
}

Task<std::vector<std::uint32_t>> LabelLevels::find(Context& context, const Listing& listing) const {
  BinFinder<std::string_view> ofLabel;
  BinFinder<double> ofNumber;
  co_await (labels_ ? ofLabel.load(context, listing.labels, listing.bins)
                    : ofNumber.load(context, listing.numbers, listing.bins));
  std::vector<std::uint32_t> bins(size());
  co_await context.inBlocks({bins.size(), 16}, [&](Block block) {
    for (const std::uint32_t level : block)
      bins[level] = labels_ ? ofLabel((*labels_)[level]) : ofNumber(numbers_[level]);
  });
  co_return bins;
}

Task<Codes> recoded(Context& context, const Codes& codes, std::span<const std::uint32_t> newLevels,
                    std::uint32_t levelCount) {
  Codes result = co_await mapped(context, codes, levelCount,
                                 [&](std::size_t, std::uint32_t old) { return newLevels[old]; });
  if (result.sparse) result.sparse->rest = newLevels[result.sparse->rest];
  co_return result;
}

Task<Column> withoutListed(Context& context, Column column, const Listing& special) {
  if (special.binCount == 0) co_return column;
  BinFinder<double> binOf;
  co_await binOf.load(context, special.numbers, special.bins);
  if (binOf(0) != missingCode) column.cells = Numbers{denseNumbers(column)};
  const auto stored = storedNumbers(column);
  RawVector<double> values(stored.size());
  co_await context.inBlocks({values.size(), 4}, [&](Block block) {
    for (const std::size_t i : block)
      values[i] = binOf(stored[i]) == missingCode ? stored[i] : missingNumber;
  });
  auto* sparse = std::get_if<SparseNumbers>(&column.cells);
  (sparse ? sparse->values : std::get<Numbers>(column.cells).values) = std::move(values);
  co_return column;
}

Task<> codeListed(Context& context, const Column& column, const Listing& special, Codes& bins) {
  if (special.binCount == 0) co_return;
  BinFinder<double> binOf;
  co_await binOf.load(context, special.numbers, special.bins);
  const std::uint32_t intervals = bins.levels - 1;
  const auto newBin = [&](double value, std::uint32_t bin) {
    if (bin == intervals) return intervals + special.binCount;
    const std::uint32_t own = binOf(value);
    return own == missingCode ? bin : intervals + own;
  };
  const auto values = storedNumbers(column);
  bins = co_await mapped(context, bins, bins.levels + special.binCount,
                         [&](std::size_t i, std::uint32_t bin) { return newBin(values[i], bin); });
  if (bins.sparse) bins.sparse->rest = newBin(0, bins.sparse->rest);
}

}  // namespace infogain
