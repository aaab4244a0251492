#pragma once

#include <optional>
#include <vector>

#include "discretize/target.hpp"
#include "evidence/three_way.hpp"
#include "rank/bit_table.hpp"
#include "rank/feature.hpp"

namespace infogain {

struct PairEvidence {
  double pValue = 1;
  /// How far the deviance is above its mean, which orders the p-values that no double can hold.
  double strength = 0;
};

/// Features, made ready for testing whether the effect of one depends on another.
class CoarseTable {
 public:
  /// Call it once. The features need `Detail::Coarse`, and the target must outlive the table.
  Task<> prepare(Context& context, Features features, const Target& target);

  /// About how many cells a pair with this column costs.
  [[nodiscard]] std::size_t costOf(std::uint32_t column) const { return costs_[column]; }

 private:
  friend class PairTest;

  struct Margins {
    Margin whole;
    /// With a number's quartiles joined into halves. `halfOf` gives each level's.
    Margin halves;
    std::vector<std::uint8_t> halfOf;
  };

  Features features_;
  const Target* target_ = nullptr;
  Classes classes_;
  BitTable bits_;
  std::vector<std::optional<Margins>> margins_;
  std::vector<std::size_t> costs_;
};

/// Tests pairs of a table, on halves and on quartiles. Keep one a thread.
class PairTest {
 public:
  /// Pairs whose p-value is plainly above `cutoff` are not fitted.
  PairTest(const CoarseTable& table, double cutoff);

  /// Nothing if the p-value is above the cutoff. It is quickest if `pivot` seldom changes.
  std::optional<PairEvidence> operator()(std::uint32_t other, std::uint32_t pivot);

 private:
  void count(std::uint32_t other, std::uint32_t pivot);
  void countByRows(std::uint32_t other, std::uint32_t pivot);
  void halve(const CoarseTable::Margins& x, const CoarseTable::Margins& w);
  [[nodiscard]] bool mayPass(Deviance bound) const;

  const CoarseTable& table_;
  double cutoff_;
  /// No lesser deviance has a p-value below the cutoff, nor has a lesser normal value.
  double leastDeviance_ = 0;
  double leastNormal_ = 0;
  ThreeWayTest test_;
  std::vector<std::uint32_t> counts_;
  std::vector<std::uint32_t> halves_;
  std::optional<std::uint32_t> pivot_;
  std::vector<std::uint8_t> pivotLevels_;
};

}  // namespace infogain
