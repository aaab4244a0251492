#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "core/context.hpp"
#include "discretize/binner.hpp"
#include "discretize/target.hpp"
#include "info/codes.hpp"
#include "info/scores.hpp"
#include "rank/fingerprint.hpp"
#include "table/column.hpp"

namespace infogain {

/// How much is worked out about a feature. Each step includes those before it.
enum class Detail : std::uint8_t {
  /// Cuts and the plain scores.
  Gain,
  /// Every score, and what the flags need.
  Scores,
  /// Each row's level too, for work on pairs.
  Codes,
};

/// A column, binned and scored against a target. It no longer needs the column's cells.
struct Feature {
  Detail detail = Detail::Gain;
  Kind kind = Kind::Numeric;
  bool declared = false;
  bool constant = false;
  bool noCut = false;
  bool identifier = false;
  std::uint32_t missing = 0;
  SharedArray<double> cuts;
  Scores scores;
  std::uint64_t fingerprint = 0;
  /// In the target's rows.
  Codes codes;
};

/// The binned table.
using Features = std::vector<std::shared_ptr<const Feature>>;

/// An identifier's adjusted scores are 0.
inline void discountIdentifier(Scores& scores) { scores.adjustedGain = scores.adjustedUncert = 0; }

/// Turns one column after another into a feature. Keep one a thread.
class Analyser {
 public:
  /// Bins and scores a column, to the `detail` that the feature has.
  Task<> analyse(Context& context, const Column& column, const Target& target,
                 const Binning& binning, Feature& feature);

  /// It holds the bins of the last column.
  [[nodiscard]] Binner& binner() { return binner_; }

 private:
  Binner binner_;
  Fingerprinter fingerprinter_;
};

/// Analyses the columns of a table. Where `known` has a column's feature for the same target and
/// binning, its bins are reused; it may be empty or hold nulls.
Task<Features> analyse(Context& context, const Columns& columns, const Target& target,
                       const Binning& binning, Detail detail, Features known = {});

}  // namespace infogain
