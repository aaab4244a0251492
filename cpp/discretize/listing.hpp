#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "discretize/levels.hpp"

namespace infogain {

/// Bins that are lists of values and not intervals: those of labels, and of special numbers.
struct Listing {
  std::uint32_t binCount = 0;
  /// The values, for a column of labels and for one of numbers. NaN stands for no number.
  std::vector<std::string> labels;
  std::vector<double> numbers;
  /// The bin of each value.
  std::vector<std::uint32_t> bins;
  /// The bin of every label that is not listed, if they have one.
  std::optional<std::uint32_t> otherBin;
};

/// A categorical column as levels, each of which stands for a label or a number.
class LabelLevels {
 public:
  Task<> load(Context& context, const Column& column);

  /// Missing values are one more, if there are any.
  [[nodiscard]] std::uint32_t size() const { return labels_ ? labels_->size() : numbers_.size(); }
  [[nodiscard]] const Codes& codes() const { return codes_; }

  /// In the order of their values, which the order of the rows does not change.
  [[nodiscard]] bool isBefore(std::uint32_t a, std::uint32_t b) const {
    return labels_ ? (*labels_)[a] < (*labels_)[b] : a < b;
  }

  /// Adds a level's value to a listing.
  void list(std::uint32_t level, std::uint32_t bin, Listing& listing) const;

  /// Each level's bin in a listing, or `missingCode` if it is not there.
  Task<std::vector<std::uint32_t>> find(Context& context, const Listing& listing) const;

 private:
  std::shared_ptr<const TextList> labels_;
  RawVector<double> numbers_;
  Codes codes_;
};

/// The same rows, each with the new level of its level.
Task<Codes> recoded(Context& context, const Codes& codes, std::span<const std::uint32_t> newLevels,
                    std::uint32_t levelCount);

/// The column of numbers, with the listed ones missing.
Task<Column> withoutListed(Context& context, Column column, const Listing& special);

/// Moves the rows with a listed number into bins of their own, between the others and the missing
/// values. `bins` are the column's, with a level for missing values.
Task<> codeListed(Context& context, const Column& column, const Listing& special, Codes& bins);

}  // namespace infogain
