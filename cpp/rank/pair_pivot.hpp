#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "info/classes.hpp"
#include "info/codes.hpp"
#include "rank/pair_terms.hpp"

namespace infogain {

/// Counts any column X against one column W, the pivot, in time that grows with the entries that
/// X stores, whatever the numbers of levels and classes. Keep one a thread.
///
/// The pivot's *cells* are its rows of one level and one class, and its *groups* are its levels.
class Pivot {
 public:
  explicit Pivot(const Classes& classes) : classes_(classes) {}

  /// The sum of the terms of a pair's table. A change of pivot costs about as much as a pair.
  Fixed sum(const Codes& x, const Codes& w, PairTerms& terms);

 private:
  /// Counters of which few are in use at a time.
  class Tally {
   public:
    void reserve(std::size_t size);

    void add(std::uint32_t index, std::uint32_t rows) {
      used_[usedCount_] = index;
      usedCount_ += counts_[index] == 0 ? 1 : 0;
      counts_[index] += rows;
    }

    /// Calls `use(index, rows)` for each counter in use, and clears it.
    template <class Use>
    void drain(Use use) {
      for (const std::uint32_t index : std::span(used_).first(std::exchange(usedCount_, 0)))
        use(index, std::exchange(counts_[index], 0));
    }

   private:
    std::vector<std::uint32_t> counts_;
    std::vector<std::uint32_t> used_;
    std::size_t usedCount_ = 0;
  };

  struct Cell {
    std::uint32_t rows;
    std::uint32_t group;
  };

  void turnTo(const Codes& w, PairTerms& terms);
  template <class Item>
  void sortByLevel(const Codes& codes, Item itemOf);
  Fixed sumInGrid(const Codes& x, PairTerms& terms);
  Fixed sumByLevel(const Codes& x, PairTerms& terms);

  const Classes& classes_;
  const Codes* pivot_ = nullptr;
  std::vector<std::uint32_t> cellOfRow_;
  /// A group's cells are together. The first group has one a class, in the classes' order.
  std::vector<Cell> cells_;
  std::vector<std::uint32_t> groupRows_;
  /// The sum for an X of one level.
  Fixed sumAlone_ = 0;

  std::vector<std::uint32_t> grid_;
  std::vector<std::uint32_t> sorted_;
  std::vector<std::uint32_t> levelEnds_;
  Tally levelCells_;
  Tally levelGroups_;
  Tally listedCells_;
  Tally listedGroups_;
};

}  // namespace infogain
