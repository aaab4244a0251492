#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <variant>
#include <vector>

#include "core/shared_array.hpp"

namespace infogain {

/// The level of each row, in the narrowest integer that fits: the X of a score.
struct Codes {
  /// Sparse codes list only some rows, in rising order. All the others have the level `rest`.
  struct Sparse {
    SharedArray<std::uint32_t> rows;
    std::uint32_t rest = 0;
  };

  /// One a row or, if sparse, one a listed row.
  std::variant<std::vector<std::uint8_t>, std::vector<std::uint16_t>, std::vector<std::uint32_t>>
      values;
  std::optional<Sparse> sparse;
  std::uint32_t rows = 0;
  /// Every code is below this. A level may be empty.
  std::uint32_t levels = 0;

  /// Makes room for `count` codes of `levelCount` levels, in the memory it has if it can.
  void resize(std::size_t count, std::uint32_t levelCount);

  /// Every row's level.
  [[nodiscard]] std::vector<std::uint32_t> expand() const;

  /// The rows in each level.
  [[nodiscard]] std::vector<std::uint32_t> levelCounts() const;
};

}  // namespace infogain
