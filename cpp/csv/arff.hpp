#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "csv/dialect.hpp"

/// Weka's format: a header of "@attribute" lines, and then rows that are nearly CSV.
namespace infogain::csv {

/// Whether "@relation" follows any "%" comments. Nothing if the text ends before that shows.
std::optional<bool> startsLikeArff(std::string_view text);

/// From `text`, the start of the head. Nothing if "@data" is yet to come.
std::optional<Dialect> readArffHeader(const Head& head, std::string_view text, bool isFinal,
                                      const ReadOptions& options);

/// Turns an ARFF file's bytes, from its start and cut anywhere, into CSV with a line for each line.
class ArffRows {
 public:
  ArffRows(const ArffLayout& layout, std::uint32_t firstLine) : layout_(layout), line_(firstLine) {}

  void add(std::string_view bytes, bool isLast);

  /// The next lines: a few megabytes at most, as sparse rows can grow a thousandfold.
  std::string_view next();
  [[nodiscard]] bool hasMore() const { return used_ < complete_; }
  /// The share of the bytes so far that `next` has given.
  [[nodiscard]] double shareUsed() const;

  Warnings warnings;

 private:
  void writeDense(std::string_view line);
  void writeSparse(std::string_view line);
  void endRow(std::string_view rest);

  const ArffLayout& layout_;
  std::uint32_t line_;
  std::uint64_t bytesSeen_ = 0;
  std::string text_;
  /// The parts of `text_` that are done with, and that are whole lines.
  std::size_t used_ = 0;
  std::size_t complete_ = 0;
  std::string csv_;
};

}  // namespace infogain::csv
