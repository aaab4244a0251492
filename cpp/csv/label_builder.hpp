#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "csv/column_notes.hpp"
#include "csv/convention.hpp"
#include "csv/dictionary.hpp"
#include "csv/growing_array.hpp"

namespace infogain::csv {

/// Gathers a column as codes for its distinct texts, each of which is typed once. Nothing is lost
/// that way, so the column can still end as any kind.
class LabelBuilder {
 public:
  LabelBuilder(const CellRules& rules, std::optional<Kind> declared)
      : rules_(rules), declared_(declared) {}

  void reserve(std::uint32_t rows) { codes_.resize(rows); }
  [[nodiscard]] Dictionary& dictionary() { return dictionary_; }

  /// Adds rows of trimmed text, for which there is room.
  void add(const Texts& texts);

  /// Adds rows that are each the index of one of `textCount` texts, or `missingCode`.
  Task<> addCoded(Context& context, std::size_t textCount,
                  FunctionRef<std::string_view(std::uint32_t)> textAt,
                  std::span<const std::uint32_t> indices);

  /// The column's kind and cells. Call it once.
  Task<Column> finish(Context& context, const ColumnNotes& notes);

 private:
  void count(std::size_t rows);
  [[nodiscard]] std::span<std::uint32_t> codes() const { return {codes_.data(), rows_}; }
  [[nodiscard]] std::uint32_t firstRowOf(std::uint32_t code) const;

  Task<std::optional<Column>> asValues(Context& context, const Convention& convention,
                                       const ColumnNotes& notes);
  Task<std::optional<Column>> withoutUnit(Context& context, const ColumnNotes& notes);
  Task<Column> asLabels(Context& context, const ColumnNotes& notes);

  const CellRules& rules_;
  std::optional<Kind> declared_;
  Dictionary dictionary_;
  GrowingArray<std::uint32_t> codes_;
  std::uint32_t rows_ = 0;
  /// By code.
  std::vector<Shape> shapes_;
  bool hasOneShape_ = true;
  Tally tally_;
};

}  // namespace infogain::csv
