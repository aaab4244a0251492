#pragma once

#include <array>
#include <optional>
#include <vector>

#include "discretize/target.hpp"

namespace infogain {

/// What a scorecard shows of a column, with an entry a bin.
struct BinCounts {
  /// Those that have a target.
  std::vector<std::uint32_t> rows;
  /// These three are empty or 0 if no class is the positive one.
  std::vector<std::uint32_t> positives;
  /// The weight of evidence: ln(the bin's share of the other rows / its share of the positive
  /// ones).
  std::vector<double> woe;
  double informationValue = 0;
};

/// Counts the bins of whole columns against a target.
class BinCounter {
 public:
  BinCounter(const Target& target, std::optional<std::uint32_t> positive);

  /// Gives the first `count` levels. No row of a later one has a target.
  Task<BinCounts> operator()(Context& context, const Codes& bins, std::uint32_t count) const;

 private:
  enum Mark : std::uint8_t { Other, Positive, NoTarget, MarkCount };

  /// One for each row of the table.
  RawVector<Mark> marks_;
  std::array<std::uint32_t, MarkCount> totals_{};
  bool hasPositive_;
};

}  // namespace infogain
