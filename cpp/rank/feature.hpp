#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "core/context.hpp"
#include "discretize/binner.hpp"
#include "discretize/target.hpp"
#include "info/codes.hpp"
#include "info/scores.hpp"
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
  std::vector<double> cuts;
  Scores scores;
  std::uint64_t fingerprint = 0;
  /// In the target's rows.
  Codes codes;
};

/// The binned table.
using Features = std::vector<std::shared_ptr<const Feature>>;

/// Every score of the column that was last binned. An identifier's adjusted scores are 0.
Task<Scores> scoresOf(Context& context, const Binner& binner, const Classes& classes,
                      bool identifier);

/// Bins and scores a column that has the same rows as `classes`. The caller sets the feature's
/// `detail`, and also `identifier`, for that is decided on all of a table's rows.
Task<> analyse(Context& context, Binner& binner, const Column& column, const Classes& classes,
               const Binning& binning, Feature& feature);

/// Analyses the columns of a table. Where `known` has a column's feature for the same target and
/// binning, its bins are reused; it may be empty or hold nulls.
Task<Features> analyse(Context& context, const Columns& columns, const Target& target,
                       const Binning& binning, Detail detail, Features known = {});

}  // namespace infogain
