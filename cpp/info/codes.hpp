#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <variant>

#include "core/raw_vector.hpp"
#include "core/shared_array.hpp"

namespace infogain {

/// What is known of a column's levels beyond their counts.
struct LevelOrder {
  /// They are bins, in rising order.
  bool isOrdered = false;
  /// The last is the missing values.
  bool hasMissing = false;
};

/// The level of each row, in the narrowest integer that fits: the X of a score.
struct Codes {
  /// Sparse codes list only some rows, in rising order. All the others have the level `rest`.
  struct Sparse {
    SharedArray<std::uint32_t> rows;
    std::uint32_t rest = 0;
  };

  /// One a row or, if sparse, one a listed row.
  std::variant<RawVector<std::uint8_t>, RawVector<std::uint16_t>, RawVector<std::uint32_t>> values;
  std::optional<Sparse> sparse;
  std::uint32_t rows = 0;
  /// Every code is below this. A level may be empty.
  std::uint32_t levels = 0;

  /// Makes room for `count` codes of `levelCount` levels, in the memory it has if it can.
  void resize(std::size_t count, std::uint32_t levelCount);

  /// Takes wide codes. Any that is past the last level is given that one.
  void assign(std::span<const std::uint32_t> wide, std::uint32_t levelCount);

  /// The number of `values`.
  [[nodiscard]] std::uint32_t stored() const;

  /// Calls `use(row, level)` for a block of the stored codes.
  template <class Use>
  void forEach(Block block, Use use) const {
    std::visit(
        [=, this](const auto& codes) {
          const auto* const levelOf = codes.data();
          if (sparse) {
            const std::uint32_t* const listed = sparse->rows.data();
            for (const std::size_t i : block) use(listed[i], levelOf[i]);
          } else {
            for (const std::size_t row : block) use(row, levelOf[row]);
          }
        },
        values);
  }

  /// Every row's level.
  [[nodiscard]] RawVector<std::uint32_t> expand() const;

  /// The rows in each level.
  Task<RawVector<std::uint32_t>> levelCounts(Context& context) const;

  /// The same, less the rows that are not listed.
  Task<> countStored(Context& context, RawVector<std::uint32_t>& counts) const;
};

}  // namespace infogain
