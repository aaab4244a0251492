#pragma once

#include <cstdint>

#include "core/raw_vector.hpp"
#include "table/column.hpp"

namespace infogain {

/// The rows of a table that an analysis uses. By default that is every row.
class KeptRows {
 public:
  KeptRows() = default;
  /// Keeps `rows`, which rise, of a table of `tableRows`.
  KeptRows(RawVector<std::uint32_t> rows, std::uint32_t tableRows);

  /// The rows that are kept, if any is dropped.
  [[nodiscard]] std::span<const std::uint32_t> listed() const { return rows_; }

  [[nodiscard]] std::uint32_t dropped() const {
    return static_cast<std::uint32_t>(positions_.size() - rows_.size());
  }

  /// Only the rows at these rising positions among the `keptCount` that are kept.
  [[nodiscard]] KeptRows narrowed(RawVector<std::uint32_t> positions,
                                  std::uint32_t keptCount) const;

  /// The column in those rows alone. Some of its labels may then be unused.
  Task<Column> of(Context& context, Column column) const;

 private:
  RawVector<std::uint32_t> rows_;
  /// Each table row's position among the kept ones, or `missingCode`.
  RawVector<std::uint32_t> positions_;
};

}  // namespace infogain
