#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/raw_vector.hpp"
#include "info/classes.hpp"
#include "info/codes.hpp"
#include "rank/bit_counts.hpp"

namespace infogain {

/// A column of few levels as a bitset a level, so that counting is AND and popcount. The last
/// level needs none: its counts are what the others leave over.
struct BitColumn {
  /// Past this, a bitset a level is slower than a counter a cell.
  static constexpr unsigned mostLevels = 10;

  /// For each 128 places of the layout, a chunk of each bitset. Null if the column is not packed.
  bits::Chunk* chunks = nullptr;
  /// For each class, its rows in each level.
  std::uint32_t* margins = nullptr;
  std::uint32_t levels = 0;
};

/// The place of each row in a bitset. Each class has whole chunks of its own, so that counting a
/// pair by class takes one pass and not one a class.
class BitLayout {
 public:
  /// Call it once, before all else. The classes must outlive the layout.
  void layOut(const Classes& classes);

  /// Whether bitsets are quicker than these codes, and take about as little memory.
  [[nodiscard]] bool suits(const Codes& codes) const;

  [[nodiscard]] std::uint32_t classes() const { return classChunks_.size(); }
  [[nodiscard]] std::uint32_t chunks() const { return chunks_; }
  [[nodiscard]] std::span<const std::uint32_t> classChunks() const { return classChunks_; }

  /// Fills the chunks and margins that `column` points to.
  void pack(const Codes& codes, const BitColumn& column, RawVector<std::uint8_t>& arranged) const;

 private:
  void arrange(const Codes& codes, RawVector<std::uint8_t>& arranged) const;

  std::span<const std::uint32_t> classCounts_;
  std::vector<std::uint32_t> classChunks_;
  std::uint32_t chunks_ = 0;
  /// The place of each row, and the rows by class. Empty for one class, whose rows do not move.
  RawVector<std::uint32_t> places_;
  RawVector<std::uint32_t> byClass_;
};

}  // namespace infogain
