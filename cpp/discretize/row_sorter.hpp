#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/scratch.hpp"

namespace infogain {

struct ClassedRow {
  double value;
  std::uint32_t classCode;
};

/// Sorts the rows of one bucket by value. Reuse one to reuse its memory.
class RowSorter {
 public:
  /// Room for the rows, in any order. None may be NaN.
  std::span<ClassedRow> input(std::size_t count) { return rows_ = memory_.take(count); }

  void sortInto(std::span<ClassedRow> sorted);

 private:
  bool spreadInto(std::span<ClassedRow> sorted);

  std::span<ClassedRow> rows_;
  Scratch<ClassedRow> memory_;
  std::vector<std::uint32_t> starts_;
};

}  // namespace infogain
