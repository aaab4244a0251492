#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "core/context.hpp"
#include "core/shared_array.hpp"
#include "table/format.hpp"
#include "table/text_list.hpp"

namespace infogain {

/// How a column's values are taken. A date is milliseconds since 1970 in UTC.
enum class Kind : std::uint8_t { Numeric, Categorical, Date };

inline constexpr double missingNumber = std::numeric_limits<double>::quiet_NaN();
inline constexpr std::uint32_t missingCode = std::numeric_limits<std::uint32_t>::max();

/// A number a row. NaN is missing.
struct Numbers {
  SharedArray<double> values;
};

/// The rows that are not zero, in rising order, and their values. NaN is missing.
struct SparseNumbers {
  SharedArray<std::uint32_t> rows;
  SharedArray<double> values;
};

/// A code a row: an index into `labels`, or `missingCode`. The labels are distinct and all in use.
struct Labels {
  SharedArray<std::uint32_t> codes;
  std::shared_ptr<const TextList> labels;
};

/// What is known of a column from outside its cells.
enum class Role : std::uint8_t {
  Feature,
  /// Its name says that it is an ID, such as `customer_id`.
  NamedLikeId,
  /// It was found to name the groups that the rows come in.
  GroupId,
};

/// Cheap to copy: copies share their cells.
struct Column {
  /// For messages about its cells. Empty for a column that arrived as numbers.
  std::string name;
  /// Labels are always categorical. Numbers that are categorical have a level a distinct value.
  Kind kind = Kind::Numeric;
  /// The user stated the kind, so the column is never taken for an identifier.
  bool declared = false;
  Role role = Role::Feature;
  std::uint32_t rows = 0;
  std::variant<Numbers, SparseNumbers, Labels> cells;
  /// Null for a column that arrived as numbers.
  std::shared_ptr<Provenance> provenance;
};

using Columns = std::vector<Column>;

/// The mean number of cells that the columns store.
std::size_t cellsPerColumn(const Columns& columns);

std::uint32_t countMissing(const Column& column);

/// The numbers that a column of numbers holds: all, or all but a sparse one's zeros.
std::span<const double> storedNumbers(const Column& column);

/// Whether each is a finite whole number.
bool areWhole(std::span<const double> values);

/// Writes the new code of each code, and leaves `missingCode` as it is. It can work in place.
void renumber(std::span<const std::uint32_t> codes, std::span<const std::uint32_t> newCodes,
              std::span<std::uint32_t> results);

struct FiniteRange {
  double least;
  double greatest;
};

/// Of a column of numbers. Nothing if none of them is finite.
std::optional<FiniteRange> finiteRange(const Column& column);

/// Every row's value in a column of numbers. It writes out the zeros of a sparse one.
SharedArray<double> denseNumbers(const Column& column);

}  // namespace infogain
