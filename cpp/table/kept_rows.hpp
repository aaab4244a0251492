#pragma once

#include <cstdint>
#include <vector>

#include "table/column.hpp"

namespace infogain {

/// The rows of a table that an analysis uses.
class KeptRows {
 public:
  /// Keeps every row.
  KeptRows() = default;

  /// Keeps `rows`, which rise, of a table of `tableRows`.
  KeptRows(std::vector<std::uint32_t> rows, std::uint32_t tableRows);

  [[nodiscard]] std::uint32_t dropped() const {
    return static_cast<std::uint32_t>(positions_.size() - rows_.size());
  }

  /// Only the rows at these rising positions among the `keptCount` that are kept.
  [[nodiscard]] KeptRows narrowed(std::vector<std::uint32_t> positions,
                                  std::uint32_t keptCount) const;

  /// The column in those rows alone. Some of its labels may then be unused.
  [[nodiscard]] Column of(const Column& column) const;

  bool operator==(const KeptRows&) const = default;

 private:
  std::vector<std::uint32_t> rows_;
  /// Each table row's position among the kept ones, or `missingCode`.
  std::vector<std::uint32_t> positions_;
};

}  // namespace infogain
