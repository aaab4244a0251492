#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "cells/convention.hpp"

/// What may stand beside a measurement: a limit's sign, a unit or a flag.
namespace infogain::cells {

/// Such as "<20", "5 kg" or "79.4 e".
struct Qualified {
  std::string_view number;
  std::string_view suffix;
  bool hasSpace = false;
  bool hasFlag = false;
  bool isLimit = false;
  /// -1 for "<20", 1 for ">20", and 0 for "<=20" and the rest.
  int side = 0;
};

std::optional<Qualified> splitQualified(std::string_view text);

/// A footnote such as "*" or "(p)", or a statistical office's letters, such as "e" for estimated.
bool isFlag(std::string_view suffix);

/// A value just past a limit, on that side of it.
double beyond(double limit, int side);

/// Counts the rows of a column by their qualifiers, to find those that can be taken off.
class QualifierTally {
 public:
  /// Adds a text of `rows` rows. False once the column has too many suffixes to have a unit.
  bool add(const Qualified& parts, std::uint32_t rows);

  /// The suffix of most of the column, if that is its unit.
  [[nodiscard]] std::string_view unit(const Tally& tally, bool isDeclared, bool hasFewTexts) const;

  /// Whether any cell is a limit or has a flag.
  [[nodiscard]] bool hasLimitOrFlag() const { return hasLimitOrFlag_; }

 private:
  struct Suffix {
    std::string_view text;
    bool hasSpace;
    std::uint32_t rows;
  };

  std::vector<Suffix> suffixes_;
  std::uint32_t suffixRows_ = 0;
  bool hasLimitOrFlag_ = false;
};

}  // namespace infogain::cells
