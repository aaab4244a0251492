#pragma once

#include <cstdint>
#include <span>

#include "info/classes.hpp"
#include "info/codes.hpp"
#include "info/rows_by_level.hpp"

namespace infogain {

/// The rows in each level of X and class of Y. It holds only the cells that are not empty, so
/// many levels against many classes cost no more than the rows do. Reuse one to reuse its memory.
class Contingency {
 public:
  struct Cell {
    std::uint32_t classCode;
    std::uint32_t rows;
  };

  /// Counts every row.
  Task<> count(Context& context, const Codes& x, const Classes& y);

  /// Starts an empty table, to be filled a level at a time with `add` and `endLevel`.
  void reset(std::uint32_t classCount);

  /// Makes room, so that no long copy comes while it is filled.
  void reserve(std::size_t levels, std::size_t rows, std::uint32_t classCount);

  void add(std::uint32_t classCode, std::uint32_t rows) {
    if (rows == 0) return;
    if (open_[classCode] == 0) cells_.push_back({classCode, 0});
    open_[classCode] += rows;
  }

  /// Adds a row count for each class.
  void add(std::span<const std::uint32_t> classCounts) {
    for (std::uint32_t code = 0; code < classCounts.size(); ++code) add(code, classCounts[code]);
  }

  void endLevel();
  /// Adds a whole level, which has `rowsOf(code)` of each class.
  template <class Count, class RowsOf>
  void addLevel(Count classCount, RowsOf rowsOf) {
    std::uint32_t levelRows = 0;
    for (std::uint32_t code = 0; code < classCount; ++code) {
      const std::uint32_t rows = rowsOf(code);
      if (rows > 0) cells_.push_back({code, rows});
      levelRows += rows;
    }
    starts_.push_back(cells_.size());
    levelCounts_.push_back(levelRows);
  }

  [[nodiscard]] std::span<const std::uint32_t> levelCounts() const { return levelCounts_; }
  [[nodiscard]] std::span<const Cell> cells() const { return cells_; }
  [[nodiscard]] std::span<const Cell> cells(std::size_t level) const {
    return cells().subspan(starts_[level], starts_[level + 1] - starts_[level]);
  }

 private:
  void addFromGrid(Block levels, std::uint32_t classes);

  RawVector<Cell> cells_;
  RawVector<std::uint32_t> starts_;
  RawVector<std::uint32_t> levelCounts_;
  /// The class counts of the level being filled.
  RawVector<std::uint32_t> open_;
  RawVector<std::uint32_t> grid_;
  RowsByLevel byLevel_;
  RawVector<std::uint32_t> unlisted_;
};

}  // namespace infogain
