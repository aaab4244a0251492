#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "csv/sample.hpp"

namespace infogain::csv {

/// Knows totals and notes, which are left out when nothing but their like follows them.
class Footer {
 public:
  /// A longer run of such rows is data.
  static constexpr std::size_t mostRows = 20;

  Footer() = default;
  /// The table's data starts at row `first` of the sample.
  Footer(const Sample& sample, std::size_t first, std::uint32_t width);

  [[nodiscard]] bool couldHold(const Record& record, std::string_view text,
                               const CellRules& rules) const;

 private:
  [[nodiscard]] bool holdsValues(std::uint32_t column) const;
  [[nodiscard]] bool isNote(const Record& record, std::string_view text,
                            const CellRules& rules) const;
  [[nodiscard]] bool isTotals(const Record& record, std::string_view text,
                              const CellRules& rules) const;

  std::uint32_t width_ = 0;
  /// Of the first columns.
  std::vector<Kind> kinds_;
  /// Words for a total that come often enough in the data to be labels.
  std::vector<std::string> labels_;
};

}  // namespace infogain::csv
