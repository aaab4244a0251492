#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "discretize/levels.hpp"
#include "info/classes.hpp"
#include "table/column.hpp"
#include "table/kept_rows.hpp"

namespace infogain {

/// What the features are scored against: the rows that have a target, and the class of each.
/// Classes are in sorted order, so the order of the rows does not show.
struct Target {
  /// The rows that have a target. Pass a table's columns through `rows.of`.
  KeptRows rows;
  Classes classes;
  /// The target as it was, in the kept rows.
  Column column;

  // What the classes are. One of these three says.
  TextList labels;
  RawVector<double> values;
  struct Bins {
    std::vector<double> cuts;
    BinRanges ranges;
    /// The number of distinct values, if they are whole and few enough to be codes of classes.
    std::optional<std::uint32_t> possibleClasses;
  };
  std::optional<Bins> bins;
};

/// The rows in which a target is not missing. Throws if there are none.
Task<KeptRows> rowsWithTarget(Context& context, const Column& column);

/// Numbers are taken as classes or binned by the rule in docs/data.md. `bins` forces binning.
Task<Target> makeTarget(Context& context, const Column& column, std::optional<std::uint32_t> bins);

/// One class of all the rows, for binning that needs no target.
Task<Target> withoutTarget(Context& context, std::uint32_t rows);

/// Whether they have the same rows in the same classes.
Task<bool> groupAlike(Context& context, const Target& first, const Target& second);

}  // namespace infogain
