#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/pages.hpp"
#include "core/raw_vector.hpp"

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
  std::span<ClassedRow> input(std::size_t count) { return renew(rows_, count); }

  /// Those rows in order, which stay where they are until `clear`.
  const ClassedRow* sort();

  void clear() { kept_.clear(); }

 private:
  bool spreadInto(std::span<ClassedRow> sorted);

  RawVector<ClassedRow> rows_;
  std::vector<std::uint32_t> starts_;
  Pages<ClassedRow> pages_;
  std::vector<std::shared_ptr<ClassedRow>> kept_;
};

}  // namespace infogain
