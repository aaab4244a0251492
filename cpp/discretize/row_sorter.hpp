#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/scratch.hpp"

namespace infogain {

struct ClassedRow {
  double value;
  std::uint32_t classCode;

  bool operator<(const ClassedRow& other) const { return value < other.value; }
};

/// Sorts the rows of one bucket after another by value, and keeps them. Reuse one to reuse its
/// memory.
class RowSorter {
 public:
  /// Room for the rows, in any order. None may be NaN.
  std::span<ClassedRow> input(std::size_t count) { return rows_ = memory_.take(count); }

  /// Those rows in order, which stay where they are until `clear`.
  const ClassedRow* sort();

  void clear() {
    usedPages_ = 0;
    free_ = {};
  }

 private:
  std::span<ClassedRow> room();
  bool spreadInto(std::span<ClassedRow> sorted);

  std::span<ClassedRow> rows_;
  Scratch<ClassedRow> memory_;
  std::vector<std::uint32_t> starts_;
  /// In pages, for one growing array would be copied and would hold its rows twice.
  std::vector<Scratch<ClassedRow>> pages_;
  std::size_t usedPages_ = 0;
  std::span<ClassedRow> free_;
};

}  // namespace infogain
