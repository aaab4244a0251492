#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "csv/sample.hpp"

namespace infogain::csv {

/// Recognizes rows such as "Total,,120" and "Source: WHO". They are skipped if no data follows.
class Footer {
 public:
  /// A longer run of such rows is data.
  static constexpr std::size_t maxRows = 20;

  Footer() = default;
  /// The table's data starts at row `first` of the sample, which may be the whole file.
  Footer(const Sample& sample, std::size_t first, std::uint32_t width, bool isWhole);

  [[nodiscard]] bool matches(const Record& record, std::string_view text,
                             const CellRules& rules) const;

 private:
  [[nodiscard]] bool holdsValues(std::uint32_t column) const;
  [[nodiscard]] bool isNote(const Record& record, std::string_view text,
                            const CellRules& rules) const;
  [[nodiscard]] bool isAside(const Record& record, std::string_view text,
                             const CellRules& rules) const;
  [[nodiscard]] bool isTotals(const Record& record, std::string_view text,
                              const CellRules& rules) const;

  /// A column's numbers in the sample, by either decimal mark.
  struct Sum {
    std::array<double, 2> total{};
    std::array<double, 2> largest{};
    std::uint32_t terms = 0;
    bool hasNegative = false;
  };
  void addToSums(const Sample::Row& row);
  [[nodiscard]] bool mayBeSum(const Cell& cell, std::uint32_t column) const;

  bool isWhole_ = false;
  std::vector<Sum> sums_;
  std::uint32_t width_ = 0;
  /// Of the first columns.
  std::vector<Kind> kinds_;
  /// Words such as "Total" that recur in the data, and so are labels.
  std::vector<std::string> labels_;
};

/// Whether the last row holds the sums of the rows above it, in two columns at least. Without a
/// label that says so, it could also be data.
bool endsWithSums(std::span<const Column* const> columns);

}  // namespace infogain::csv
