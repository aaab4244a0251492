#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/raw_vector.hpp"
#include "csv/options.hpp"

namespace infogain::csv {

/// The delimiter of a file that has one column.
inline constexpr char noDelimiter = '\n';

/// The delimiter of columns that are aligned with spaces: any run of spaces and tabs within a line.
inline constexpr char spaceRuns = '\r';

/// The character that a delimiter is written with.
constexpr char characterOf(char delimiter) { return delimiter == spaceRuns ? ' ' : delimiter; }

/// The number of LF, CRLF and CR.
std::uint32_t countLineEnds(std::string_view text);

/// The "#", "%", "!" or "//" that a line starts with, as a comment does.
std::string_view commentMarkOf(std::string_view line);

/// "# note", "%%" or "// note", but not "#ff0000" or "%change".
bool isCommentLine(std::string_view line);

/// A row of the file that is not blank, as offsets into the text.
struct Record {
  /// The offset before each cell, and then that of the line end.
  const std::uint32_t* bounds;
  std::uint32_t cells;
  /// The cells up to the last that is not empty.
  std::uint32_t extent;
  std::uint32_t line;

  [[nodiscard]] std::uint32_t begin(std::uint32_t cell = 0) const { return bounds[cell] + 1; }
  [[nodiscard]] std::uint32_t end() const { return bounds[cells]; }

  /// A cell with its spaces and quotes.
  [[nodiscard]] std::string_view raw(std::string_view text, std::uint32_t cell) const {
    return {text.data() + begin(cell), bounds[cell + 1] - begin(cell)};
  }
  /// The record as it was typed.
  [[nodiscard]] std::string_view raw(std::string_view text) const {
    return trimmed({text.data() + begin(), end() - begin()});
  }
};

/// The records of a part of a text, which starts where a record does.
struct Chunk {
  /// Lines are counted from 0.
  std::vector<Record> records;
  /// The offset after the last line end outside quotes, and the line ends before it.
  std::size_t end = 0;
  std::uint32_t lines = 0;
  /// Offsets of misplaced quotes, or `npos`. See `QuoteScanner`.
  std::size_t strayQuote = npos;
  std::size_t unclosedQuote = npos;
  std::size_t openQuote = npos;
  /// Whether a backslash stands before any quote.
  bool hasBackslashQuote = false;
  bool hasQuotedLineEnd = false;

  /// Finds the records from `begin` to the end of `text`. One that has no line end is left out.
  void split(std::string_view text, std::size_t begin, char delimiter);

 private:
  RawVector<std::uint32_t> bounds_;
};

/// Where chunks of about `size` bytes start. Unless it follows the quotes, which takes a pass, it
/// may be misled by a line end within a cell.
std::vector<std::size_t> chunkStarts(std::string_view text, char delimiter, std::size_t size,
                                     bool followsQuotes);

/// Refuses a record, whole or not, that is past the limits on cells and columns.
void checkLongRecord(std::string_view record, char delimiter, std::uint32_t line);

/// Gives the texts of cells, without their spaces and quotes.
class CellReader {
 public:
  explicit CellReader(std::string_view text) : text_(text) {}

  /// Prefetches some columns of the rows. It goes row by row, which is the order in memory.
  void fetch(std::span<const Record> rows, std::uint32_t first, std::uint32_t last) const;

  /// A column's cell of each row. They are good until the next call.
  Texts read(std::span<const Record> rows, std::uint32_t column);

 private:
  std::string_view text_;
  std::vector<std::string_view> cells_;
  /// Cells that held doubled quotes.
  RawVector<char> unescaped_;
};

/// One cell's text.
std::string copyCell(std::string_view text, const Record& record, std::uint32_t cell);

}  // namespace infogain::csv
