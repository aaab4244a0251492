#pragma once

#include <cstdint>
#include <optional>
#include <variant>
#include <vector>

#include "discretize/levels.hpp"
#include "info/classes.hpp"
#include "table/column.hpp"
#include "table/kept_rows.hpp"

namespace infogain {

/// Rows that belong together, such as a customer's, and so are not independent.
struct Groups {
  struct Stratum {
    std::uint32_t classCode;
    std::uint32_t groupSize;
  };

  /// How many rows are worth one, for a column with this correlation within groups (Kish, 1965).
  [[nodiscard]] double designEffect(double clustering) const {
    return 1 + ((meanSize - 1) * clustering * targetClustering);
  }

  /// The group of each row.
  Classes members;
  /// The rows by their tested class and the size of their group, which is all that a test weighs.
  Classes strata;
  std::vector<Stratum> strataMeanings;
  /// The size of the average row's group.
  double meanSize = 0;
  /// The target's correlation within groups.
  double targetClustering = 0;
};

/// What the features are scored against. It is classes or numbers, and numbers are binned into
/// classes for the scores that count. Classes are sorted, so the order of the rows does not show.
struct Target {
  /// What each class is called: a label or, if the column holds numbers, one of those.
  struct ClassNames {
    TextList labels;
    RawVector<double> values;
  };

  /// The intervals that serve as classes.
  struct NumberBins {
    Intervals intervals;
    /// The number of distinct values, if they are whole and few enough to be codes of classes.
    std::optional<std::uint32_t> possibleClasses;
    /// They are as many as the rows allow.
    bool areFine = false;
  };

  [[nodiscard]] bool isNumeric() const { return std::holds_alternative<NumberBins>(kind); }

  /// Whether it is numbers, or four or more classes that are numbers and so may be a rating.
  [[nodiscard]] bool isOrdered() const {
    return isNumeric() || (column.kind != Kind::Categorical && classes.occupied > 3);
  }
  /// The classes that p-values are about, which no choice of bins changes.
  [[nodiscard]] const Classes& tested() const { return ranks ? *ranks : classes; }
  /// The groups, unless they make no difference.
  [[nodiscard]] const Groups* clusteredGroups() const {
    return groups && groups->targetClustering > 0 ? groups.get() : nullptr;
  }

  /// The rows that have a target. Pass a table's columns through `rows.of`.
  KeptRows rows;
  Classes classes;
  /// The target as it was, in the kept rows.
  Column column;
  std::variant<ClassNames, NumberBins> kind;
  /// For a numeric target that is to be tested: its bins at `testedQuantiles`.
  std::optional<Classes> ranks;
  std::shared_ptr<const Groups> groups;
};

/// The rows in which a target is not missing. Throws if there are none.
KeptRows rowsWithTarget(const Column& column);

/// How a numeric target is to be binned.
struct TargetBinning {
  /// Bins of equal frequency. Giving it forces binning.
  std::optional<std::uint32_t> bins;
  /// Otherwise: as many as the rows allow, and not the textbook's five.
  bool fine = false;
  /// It gets `ranks` too.
  bool tested = false;
  bool operator==(const TargetBinning&) const = default;
};

/// Numbers are taken as classes or binned by the rule in docs/data.md.
Task<Target> makeTarget(Context& context, const Column& column, TargetBinning binning);

/// One class of all the rows, for binning that needs no target.
inline Target withoutTarget(std::uint32_t rows) { return {.classes = Classes::one(rows)}; }

/// Whether they have the same rows in the same classes and groups.
bool classifyAlike(const Target& first, const Target& second);

}  // namespace infogain
