#pragma once

#include <cstdint>
#include <span>
#include <utility>

#include "info/classes.hpp"
#include "info/codes.hpp"
#include "info/rows_by_level.hpp"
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
  Task<Fixed> sum(Context& context, const Codes& x, const Codes& w, PairTerms& terms);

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
    RawVector<std::uint32_t> counts_;
    RawVector<std::uint32_t> used_;
    std::size_t usedCount_ = 0;
  };

  struct Cell {
    std::uint32_t rows;
    std::uint32_t group;
  };

  Task<> turnTo(Context& context, const Codes& w, PairTerms& terms);
  Task<Fixed> sumInGrid(Context& context, const Codes& x, PairTerms& terms);
  Task<Fixed> sumByLevel(Context& context, const Codes& x, PairTerms& terms);

  const Classes& classes_;
  const Codes* pivot_ = nullptr;
  RawVector<std::uint32_t> cellOfRow_;
  /// A group's cells are together. The first group has one a class, in the classes' order.
  RawVector<Cell> cells_;
  RawVector<std::uint32_t> groupRows_;
  /// The sum for an X of one level.
  Fixed sumAlone_ = 0;

  RawVector<std::uint32_t> grid_;
  RowsByLevel byLevel_;
  Tally levelCells_;
  Tally levelGroups_;
  Tally listedCells_;
  Tally listedGroups_;
};

}  // namespace infogain
