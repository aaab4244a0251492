#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "info/codes.hpp"

namespace infogain::forward {

/// The most bins that a number may have, missing values aside.
inline constexpr std::uint32_t mostBins = 63;
/// The most classes that a model tells apart.
inline constexpr std::uint32_t mostClasses = 63;

/// A column, coded without a look at the target.
struct Predictor {
  /// Bins in rising order, or labels from the commonest down.
  Codes codes;
  bool ordered = false;
  /// The last of the ordered levels is the missing values.
  bool hasMissing = false;
  /// How many rows it takes to give one row's worth of evidence, where rows come in groups.
  double designEffect = 1;
  /// What the ranking says of it: its gain in nats, and the evidence for that.
  double gain = 0;
  double pValue = 1;
  double qValue = 1;

  [[nodiscard]] std::uint32_t presentLevels() const { return codes.levels - (hasMissing ? 1 : 0); }
};

/// What is predicted: classes or numbers.
struct Outcome {
  /// 0 for numbers.
  std::uint32_t classes = 0;
  /// Of the classes in the whole table, in nats.
  double entropy = 0;
  /// Each row's class, or its number in standard deviations from the mean.
  std::vector<float> values;
  /// For each class, the rows of the table that a row of the sample stands for. Empty if all alike.
  std::vector<double> classWeights;
  /// Each row's group. Empty if the rows are independent.
  std::vector<std::uint32_t> groups;

  [[nodiscard]] std::size_t rows() const { return values.size(); }
  [[nodiscard]] std::uint32_t classOf(std::uint32_t row) const {
    return static_cast<std::uint32_t>(values[row]);
  }
  [[nodiscard]] std::uint32_t groupOf(std::uint32_t row) const {
    return groups.empty() ? row : groups[row];
  }

  /// The numbers in a prediction. One is enough for two classes.
  [[nodiscard]] std::uint32_t outputs() const { return classes > 2 ? classes : 1; }
  /// The vectors of four that hold a residual for each output, and after those their weight.
  [[nodiscard]] std::uint32_t width() const { return (outputs() / 4) + 1; }
};

struct Problem {
  std::span<const Predictor> predictors;
  const Outcome& outcome;
  /// The risk of picking noise that is accepted.
  double fdr = 0.05;
};

/// A predictor in a model.
struct Term {
  std::uint32_t predictor;
  /// It works through another, so a greedy tree would see no reason to split on it first.
  bool interacts = false;

  bool operator==(const Term&) const = default;
};

using Terms = std::vector<Term>;
using Rows = std::vector<std::uint32_t>;

}  // namespace infogain::forward
