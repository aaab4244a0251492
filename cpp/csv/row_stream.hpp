#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/context.hpp"
#include "csv/dialect.hpp"
#include "csv/records.hpp"

namespace infogain::csv {

/// Turns a file's bytes, from its start and cut anywhere, into its rows of data.
class RowStream {
 public:
  explicit RowStream(const Dialect& dialect) : dialect_(dialect), line_(dialect.bodyLine) {}

  /// Takes the next bytes, and finds the rows that they complete.
  Task<> add(Context& context, std::string_view bytes, bool isLast);

  /// The rows of the last `add`, and the text that they point into.
  [[nodiscard]] std::span<const Record> rows() const { return rows_; }
  [[nodiscard]] std::string_view text() const { return text_; }

  /// The rows so far, those of the last `add` included.
  [[nodiscard]] std::uint32_t rowCount() const { return rowCount_; }
  /// The share of the bytes so far that those rows came from.
  [[nodiscard]] double shareUsed() const;
  /// The most cells that a row has filled.
  [[nodiscard]] std::uint32_t widest() const { return widest_; }
  [[nodiscard]] std::uint32_t lineOf(std::uint32_t row) const;

  /// Of rows that were skipped or padded. Call it at the end.
  [[nodiscard]] Warnings warnings() const;

 private:
  /// The first of each fault in `text_`, as an offset.
  struct Faults {
    std::size_t invalidByte = npos;
    std::size_t openQuote = npos;
    std::size_t strayQuote = npos;
  };
  /// A row whose line does not follow that of the row before, as after a blank line.
  struct Jump {
    std::uint32_t row;
    std::uint32_t line;
  };

  Task<Faults> split(Context& context, std::string_view text, bool isLast);
  [[nodiscard]] std::size_t footerSize(bool isLast) const;
  void accept(std::size_t count, const Faults& faults);
  void checkSpan(const Record& row);
  void refuseFaultBefore(std::size_t offset, const Faults& faults) const;
  [[nodiscard]] std::uint32_t lineAt(std::size_t offset) const;

  const Dialect& dialect_;
  std::uint64_t bytesSeen_ = 0;
  std::string text_;
  /// The line on which `text_` starts.
  std::uint32_t line_;
  /// The part of `text_` that is done with, and the line after it.
  std::size_t used_ = 0;
  std::uint32_t nextLine_ = line_;
  /// A row that is longer than a block is not scanned again until the text has doubled.
  std::size_t nextScanSize_ = 0;
  bool hasLinesInCells_ = false;
  std::vector<Chunk> chunks_;
  std::vector<Record> rows_;

  std::uint32_t rowCount_ = 0;
  std::uint32_t widest_ = 0;
  std::vector<Jump> jumps_;
  Warnings skipped_;
  Warnings swallowing_;
  bool hasQuotedLineEnd_ = false;
  std::uint32_t spansChecked_ = 0;
  std::uint32_t shortRows_ = 0;
  std::uint32_t firstShortLine_ = 0;
  std::uint32_t firstStrayQuoteLine_ = 0;
};

}  // namespace infogain::csv
