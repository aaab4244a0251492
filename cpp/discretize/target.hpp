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
  };

  [[nodiscard]] bool isNumeric() const { return std::holds_alternative<NumberBins>(kind); }

  /// The rows that have a target. Pass a table's columns through `rows.of`.
  KeptRows rows;
  Classes classes;
  /// The target as it was, in the kept rows.
  Column column;
  std::variant<ClassNames, NumberBins> kind;
};

/// The rows in which a target is not missing. Throws if there are none.
KeptRows rowsWithTarget(const Column& column);

/// Numbers are taken as classes or binned by the rule in docs/data.md. `bins` forces binning.
Task<Target> makeTarget(Context& context, const Column& column, std::optional<std::uint32_t> bins);

/// One class of all the rows, for binning that needs no target.
inline Target withoutTarget(std::uint32_t rows) { return {.classes = Classes::one(rows)}; }

/// Whether they have the same rows in the same classes.
bool classifyAlike(const Target& first, const Target& second);

}  // namespace infogain
