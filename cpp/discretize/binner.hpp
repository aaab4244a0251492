#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/pages.hpp"
#include "discretize/equal_frequency.hpp"
#include "discretize/levels.hpp"
#include "discretize/mdl.hpp"
#include "discretize/ordered_column.hpp"
#include "discretize/target.hpp"
#include "info/codes.hpp"
#include "info/contingency.hpp"
#include "table/column.hpp"

namespace infogain {

/// How numbers and dates become levels. Categorical columns have theirs already.
struct Binning {
  enum class Method : std::uint8_t {
    /// `MdlOrQuartiles`, with all that `Analyser` adds to it: groups of rows, and readings.
    Auto,
    /// MDL, and quartiles where it accepts no cut.
    MdlOrQuartiles,
    Mdl,
    /// Each distinct number is a level.
    None,
    EqualFrequency,
  };

  Method method = Method::Auto;
  /// For `EqualFrequency`.
  std::uint32_t bins = 0;
  /// The user's own, rising and finite. They take the place of the method's cuts and readings.
  std::optional<std::vector<double>> cuts = std::nullopt;
  /// `Analyser` need not bin or score numbers whose p-value is above this.
  double largestPValue = 1;

  /// Whether each of the column's labels or distinct numbers is a level, with no cuts.
  [[nodiscard]] bool keepsLevelsOf(const Column& column) const {
    return column.kind == Kind::Categorical || method == Method::None;
  }
  bool operator==(const Binning&) const = default;
};

/// Turns one column after another into levels, and counts them against the classes. What it
/// returns holds until the next column. Keep one a thread.
class Binner {
 public:
  /// Takes a column with the classes' rows, which can then be binned several ways for little more
  /// than the price of one. It must outlive every question about it.
  void load(const Column& column, const Classes& classes);
  /// MDL takes `designEffect` rows for one.
  Task<> bin(Context& context, Binning binning, double designEffect = 1);
  /// Cuts numbers into this many bins of equal frequency, and also wherever MDL would.
  Task<> cutFinely(Context& context, std::uint32_t bins);
  /// Cuts numbers near these quantiles.
  Task<> cutAt(Context& context, std::span<const double> quantiles);
  /// The same for their counts and codes alone: it leaves `cuts` for `findCodes` to work out.
  Task<> countAt(Context& context, std::span<const double> quantiles);
  /// What `Method::None` gives, but quicker for numbers that repeat and have been cut already.
  Task<> countValues(Context& context);
  /// How many of those quantiles fell among equal values.
  [[nodiscard]] std::uint32_t tiedQuantiles() const { return tiedQuantiles_; }

  [[nodiscard]] const Column& column() const { return *column_; }

  [[nodiscard]] const std::vector<double>& cuts() const { return cuts_; }

  /// A copy of them that lasts.
  SharedArray<double> keepCuts();

  /// Where each distinct number is a level, those numbers.
  [[nodiscard]] std::span<const double> levelValues() const { return levels_.values; }

  /// Missing values, if there are any, are the last level.
  [[nodiscard]] const Contingency& counts() const { return counts_; }
  [[nodiscard]] std::uint32_t missing() const { return levels_.missing; }
  [[nodiscard]] bool mdlFoundNoCut() const { return mdlFoundNoCut_; }

  /// Works out each row's level, which the counts do not need.
  Task<> findCodes(Context& context);
  [[nodiscard]] Codes& codes() { return codes_; }

 private:
  Task<> keepLevels(Context& context);
  Task<> order(Context& context);
  Task<> findCuts(Context& context);

  const Column* column_ = nullptr;
  const Classes* classes_ = nullptr;

  OrderedColumn ordered_;
  Mdl mdl_;
  EqualFrequency equalFrequency_;
  RawVector<std::uint32_t> listedClasses_;
  RawVector<std::uint32_t> unlistedZeros_;
  std::vector<std::uint32_t> splits_;
  std::vector<double> cuts_;
  Pages<double> keptCuts_;
  Levels levels_;
  Contingency counts_;
  Codes codes_;
  std::uint32_t tiedQuantiles_ = 0;
  bool isOrdered_ = false;
  /// What the levels are, of which the codes are yet to be found.
  enum class Pending : std::uint8_t { Nothing, Cuts, Splits, Values };
  Pending pending_ = Pending::Nothing;
  bool mdlFoundNoCut_ = false;
};

}  // namespace infogain
