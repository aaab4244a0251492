#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "cells/column_messages.hpp"
#include "cells/convention.hpp"
#include "cells/dictionary.hpp"
#include "cells/number_codes.hpp"
#include "cells/values.hpp"

namespace infogain::cells {

/// Resizes without the spare capacity that a vector would add or keep, if that is much.
template <class T>
void resizeExactly(RawVector<T>& items, std::size_t count) {
  items.reserve(count);
  items.resize(count);
  if (items.capacity() > count + (count / 8)) items.shrink_to_fit();
}

/// Dictionary-encodes a column, and parses each distinct text once. The texts are kept, so the
/// column can still end as any kind.
class LabelBuilder {
 public:
  LabelBuilder(const CellRules& rules, std::optional<Kind> declared)
      : rules_(rules), declared_(declared) {}

  void reserve(std::uint32_t rows) { resizeExactly(codes_, rows); }
  [[nodiscard]] Dictionary& dictionary() { return dictionary_; }

  /// Adds rows of trimmed text, for which there is room.
  void add(const Texts& texts);

  /// Adds rows that are each the index of one of `textCount` texts, or `missingCode`.
  Task<> addCoded(Context& context, std::size_t textCount,
                  FunctionRef<std::string_view(std::uint32_t)> textAt,
                  std::span<const std::uint32_t> indices);

  /// The column's kind and cells. Call it once.
  Task<Column> finish(Context& context, const ColumnMessages& messages);

 private:
  void count(std::size_t rows);
  [[nodiscard]] std::span<const std::uint32_t> codes() const { return {codes_.data(), rows_}; }
  [[nodiscard]] std::uint32_t firstRowOf(std::uint32_t code) const;

  [[nodiscard]] Example exampleOf(std::uint32_t code) const;
  Vocabulary vocabulary();

  /// Reads each distinct text into `byCode`.
  Task<ValueScan> scan(Context& context, const Convention& convention, RawVector<double>& byCode);
  Column asValues(const Convention& convention, const ValueScan& found,
                  std::span<const double> byCode, const ColumnMessages& messages);
  Task<std::optional<std::string>> findQualifiers(Context& context);
  Task<std::optional<Column>> withoutQualifiers(Context& context, const ColumnMessages& messages);
  bool holdsLabels(const Convention& convention, const ValueScan& found,
                   std::span<const double> byCode, const ColumnMessages& messages);
  Task<Column> asLabels(Context& context, const ColumnMessages& messages);

  const CellRules& rules_;
  std::optional<Kind> declared_;
  Dictionary dictionary_;
  RawVector<std::uint32_t> codes_;
  std::uint32_t rows_ = 0;
  /// By code.
  std::vector<Shape> shapes_;
  /// By code, once it is needed.
  std::vector<std::uint32_t> rowCounts_;
  bool hasOneShape_ = true;
  Tally tally_;
};

}  // namespace infogain::cells
