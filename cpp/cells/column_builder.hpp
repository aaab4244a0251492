#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "cells/label_builder.hpp"
#include "cells/values.hpp"

namespace infogain::cells {

/// Types a column whose cells stream past. It reads them by a convention guessed from the first few
/// and tallies them all. Where the tally overturns the guess, it asks for the cells again, so the
/// guess affects only the time taken.
class ColumnBuilder {
 public:
  /// As many cells as are worth looking at for a guess.
  static constexpr std::size_t sampleSize = 200;

  /// A column of up to this many rows can keep its texts: see `Provenance::texts`.
  static constexpr std::uint32_t fewRows = 32;

  struct Options {
    /// The kind that the user declared or, failing that, the one that the file states.
    std::optional<Kind> declared;
    std::optional<Kind> stated;
    bool keepsFewTexts = true;
  };

  /// `rules` must outlast it.
  ColumnBuilder(const CellRules& rules, const Options& options)
      : rules_(rules),
        declared_(options.declared ? options.declared : options.stated),
        isDeclaredByUser_(options.declared),
        keepsFewTexts_(options.keepsFewTexts) {}

  [[nodiscard]] bool hasGuess() const { return convention_.has_value(); }
  void guess(std::span<const std::string_view> sample);

  /// Labels must be added in order. Other cells may be added by several threads at once.
  [[nodiscard]] bool readsLabels() const {
    return convention_ && convention_->kind == Kind::Categorical;
  }

  /// The distinct labels so far.
  [[nodiscard]] std::size_t labels() const {
    return labels_ ? labels_->dictionary().texts().size() : 0;
  }

  /// Makes room for this many rows in all, keeping those that it has.
  void reserve(std::uint32_t rows);
  /// Says that the column will come to about `factor` times the rows that it has.
  void expectGrowth(double factor);
  /// The memory that it will take with room for this many rows.
  [[nodiscard]] double bytesFor(std::uint32_t rows) const;

  /// Adds some hundreds of cells, the first of which is row `firstRow`.
  Task<> add(Context& context, std::uint32_t firstRow, const Texts& texts);

  /// The column, or nothing if its cells must be added again.
  Task<std::optional<Column>> finish(Context& context, const std::string& name, std::uint32_t rows,
                                     const LineOf& lineOf, Warnings& warnings);

  /// Forgets the cells, but not what they showed.
  void clear();

 private:
  [[nodiscard]] bool needsTexts(const Convention& convention, const ValueScan& scan) const;
  std::optional<Column> finishValues(std::uint32_t rows, const ColumnMessages& messages);

  const CellRules& rules_;
  std::optional<Kind> declared_;
  bool isDeclaredByUser_;
  bool keepsFewTexts_;
  TextList texts_;
  std::optional<Convention> convention_;
  std::unique_ptr<LabelBuilder> labels_;
  RawVector<double> values_;
  std::mutex scanMutex_;
  ValueScan scan_;
};

}  // namespace infogain::cells
