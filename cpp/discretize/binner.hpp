#pragma once

#include <cstdint>
#include <vector>

#include "discretize/mdl.hpp"
#include "discretize/ordered_column.hpp"
#include "info/classes.hpp"
#include "info/codes.hpp"
#include "info/contingency.hpp"
#include "table/column.hpp"

namespace infogain {

/// How numbers and dates become levels. Categorical columns have theirs already.
struct Binning {
  enum class Method : std::uint8_t {
    /// MDL, and quartiles where it accepts no cut.
    Auto,
    Mdl,
    /// Each distinct number is a level.
    None,
    EqualFrequency,
  };

  Method method = Method::Auto;
  /// For `EqualFrequency`.
  std::uint32_t bins = 0;

  bool operator==(const Binning&) const = default;
};

/// Turns one column after another into levels, and counts them against the classes. What it
/// returns holds until the next column. Keep one a thread.
class Binner {
 public:
  /// The column has the same rows as `classes`.
  void bin(const Column& column, const Classes& classes, const Binning& binning);

  [[nodiscard]] const std::vector<double>& cuts() const { return cuts_; }

  /// Where each distinct number is a level, those numbers.
  [[nodiscard]] const std::vector<double>& levelValues() const { return levelValues_; }

  /// Missing values, if there are any, are the last level.
  [[nodiscard]] const Contingency& counts() const { return counts_; }
  [[nodiscard]] std::uint32_t missing() const { return missing_; }
  [[nodiscard]] bool mdlFoundNoCut() const { return mdlFoundNoCut_; }

  /// Each row's level. The counts do not need them, so they are worked out only on request.
  const Codes& codes();

 private:
  ClassedValues withClasses(const Classes& classes);
  void findCuts(const Binning& binning);

  Column column_;
  OrderedColumn ordered_;
  Mdl mdl_;
  std::vector<std::uint32_t> listedClasses_;
  std::vector<std::uint32_t> unlistedZeros_;
  std::vector<std::uint32_t> splits_;
  std::vector<double> cuts_;
  std::vector<double> levelValues_;
  Contingency counts_;
  Codes codes_;
  bool hasCodes_ = false;
  std::uint32_t missing_ = 0;
  bool mdlFoundNoCut_ = false;
};

}  // namespace infogain
