#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "info/codes.hpp"
#include "info/scores.hpp"
#include "rank/direction.hpp"
#include "rank/reading.hpp"
#include "table/column.hpp"

namespace infogain {

/// How much is worked out about a feature. Each step includes those before it.
enum class Detail : std::uint8_t {
  /// Cuts and the plain scores.
  Gain,
  /// Every score, the p-value and the reading.
  Evidence,
  /// The direction, and what the flags need.
  Scores,
  /// Each row's level too, for work on pairs.
  Codes,
  /// Coarse levels too, for the test of interactions.
  Coarse,
};

/// A column's equal values, where they may be groups of rows: see rank/grouping.hpp.
struct Ties {
  std::uint32_t count = 0;
  /// Whether it could be an ID, and not a measurement.
  bool mayNameGroups = false;
  /// Whether they are so plain that no other column need share them.
  bool suffice = false;
  /// Of the target's tendency to be alike within them.
  double pValue = 1;
};

/// A few levels that were made without a look at the target.
struct CoarseCodes {
  Codes codes;
  /// For numbers: how many levels are bins, and how many of those are below the median.
  std::uint32_t bins = 0;
  std::uint32_t lowerBins = 0;
};

/// A column, binned and scored against a target. It no longer needs the column's cells.
struct Feature {
  /// Whether it names rows or their groups, and so is of no use to a model.
  [[nodiscard]] bool isName() const { return identifier || role == Role::GroupId; }

  Detail detail = Detail::Gain;
  Kind kind = Kind::Numeric;
  Role role = Role::Feature;
  Reading reading = Reading::Plain;
  Direction direction = Direction::None;
  bool declared = false;
  bool constant = false;
  bool noCut = false;
  /// It is no longer one once it is read by its presence.
  bool identifier = false;
  /// It gives the target away in a way that its gain does not show.
  bool givesAway = false;
  std::uint32_t missing = 0;
  SharedArray<double> cuts;
  Scores scores;
  /// Its correlation within the target's groups.
  double clustering = 0;
  /// At least the share of the rows that its commonest value has.
  double commonest = 1;
  /// Of how its levels group the rows and, if it is a few whole numbers, of how those do.
  std::uint64_t fingerprint = 0;
  std::uint64_t valuesFingerprint = 0;
  std::optional<Ties> ties;
  /// In the target's rows.
  Codes codes;
  std::shared_ptr<const CoarseCodes> coarse;
};

/// The binned table.
using Features = std::vector<std::shared_ptr<const Feature>>;

}  // namespace infogain
