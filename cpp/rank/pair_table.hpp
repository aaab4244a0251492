#pragma once

#include <cmath>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "core/context.hpp"
#include "core/per_thread.hpp"
#include "core/raw_vector.hpp"
#include "rank/bit_table.hpp"
#include "rank/feature.hpp"
#include "rank/pair_bits.hpp"
#include "rank/pair_pivot.hpp"

namespace infogain {

/// What is worked out for two features X and W. If adjusted, a gain is less its chance value, and
/// may be below 0.
enum class PairMeasure : std::uint8_t {
  /// I(X;W)
  Gain,
  /// symUncert of X and W or, if adjusted, adjustedUncert.
  Uncertainty,
  /// I(X,W;Y)
  JointGain,
};

/// A feature's gain about the target, on the same footing as a `PairMeasure`.
inline double gainOf(const Scores& scores, bool adjust) {
  return adjust ? scores.infoGain - scores.chanceGain : scores.infoGain;
}

inline double uncertaintyOf(const Scores& scores, bool adjust) {
  return adjust ? scores.adjustedUncert : scores.symUncert;
}

/// 0 for a difference of gains that only rounding keeps from 0.
inline double withoutRoundoff(double gain) { return std::abs(gain) < scoreTolerance ? 0 : gain; }

/// The binned table, made ready for counting pairs of its columns. A value depends on nothing but
/// how the two columns and the target group the rows.
class PairTable {
 public:
  /// Some pairs that share a column. Each value is written to the place of its other column.
  struct Run {
    std::uint32_t pivot;
    std::span<const std::uint32_t> others;
    std::span<double> values;
  };

  /// The features need `Detail::Codes`, and `target` must outlive the table.
  PairTable(const Context& context, Features features, const Classes& target, PairMeasure measure,
            bool adjust);
  PairTable(const PairTable&) = delete;
  PairTable& operator=(const PairTable&) = delete;

  /// Fills in the runs' values, on threads.
  Task<> measure(Context& context, std::span<const Run> runs);

  /// Measures every pair, with progress. `use` gets each column in turn, on the calling thread,
  /// with its values against all later ones.
  Task<> measureAll(Context& context,
                    std::function<void(std::uint32_t, std::span<const double>)> use);

 private:
  struct Prepared {
    BitColumn bits;
    /// About how many cells it takes to count it against a column like itself, and against any.
    std::uint32_t bitsCost = 0;
    std::uint32_t codesCost = 0;
    double entropy = 0;
    LevelSizes sizes;
  };

  struct Counter {
    explicit Counter(const PairTable& table);
    PairTerms terms;
    Pivot pivot;
    std::optional<PairChance> chance;
  };

  Task<> prepare(Context& context);
  Task<> countLevels(Context& context, Prepared& column, const Codes& codes) const;
  [[nodiscard]] std::uint32_t costOf(std::uint32_t x, std::uint32_t w) const;
  Task<> measure(Context& context, const Run& run, Counter& counter) const;
  [[nodiscard]] double valueOf(const Prepared& x, const Prepared& w, Fixed sum,
                               double chance) const;
  [[nodiscard]] bool isJoint() const { return measure_ == PairMeasure::JointGain; }

  Features features_;
  PairMeasure measure_;
  bool adjust_;
  std::uint32_t rows_;
  /// Only a joint gain looks at the target. The other measures have all rows in one class.
  Classes oneClass_;
  const Classes& classes_;
  CellTerms cellTerms_;
  BitTable bits_;
  std::vector<Prepared> columns_;
  PerThread<std::optional<Counter>> counters_;
};

}  // namespace infogain
