#pragma once

#include <optional>
#include <vector>

#include "discretize/binner.hpp"
#include "rank/effect.hpp"
#include "rank/feature.hpp"

namespace infogain {

/// The rows of each class.
using ClassCounts = RawVector<std::uint32_t>;

struct DescriptionOptions {
  Binning binning;
  std::uint32_t histogramBins = 0;
  /// The most labels, or distinct numbers, to list one by one.
  std::uint32_t maxLevels = 0;
  std::optional<std::uint32_t> positive;
};

/// What a plot of one column needs.
struct Description {
  struct OtherLevels {
    std::uint32_t levels = 0;
    ClassCounts counts;
  };
  struct Bars {
    std::vector<double> edges;
    std::vector<ClassCounts> counts;
  };

  /// What `counts` are of: bins, labels or distinct numbers.
  std::variant<Intervals, TextList, std::vector<double>> levels;
  std::vector<ClassCounts> counts;
  std::optional<ClassCounts> missingCounts;
  std::optional<OtherLevels> otherLevels;
  std::optional<Bars> histogram;
  /// For each of `counts`, then the missing values, the other levels and all the rows. Empty if the
  /// target has neither a rate nor a mean.
  std::vector<Effect> effects;
};

Task<Description> describe(Context& context, const Column& whole, const Target& target,
                           const DescriptionOptions& options);

}  // namespace infogain
