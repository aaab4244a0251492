#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/error.hpp"
#include "csv/footer.hpp"
#include "csv/options.hpp"

namespace infogain::csv {

struct ArffLayout {
  /// The offset after the "@data" line.
  std::uint64_t dataStart = 0;
  /// For each attribute, the kind that its cells might not show, and the cell that a sparse row
  /// leaves out.
  std::vector<std::optional<Kind>> kinds;
  std::vector<std::string> zeros;
};

/// How a file is laid out.
struct Dialect {
  /// Whether a row of the body is a comment, which shows in that it does not fit the table.
  [[nodiscard]] bool isComment(const Record& row, std::string_view text) const {
    const bool fits = row.cells >= header.size() && row.extent <= maxCells;
    if ((fits && delimiter != spaceRuns) || !row.raw(text).starts_with('#')) return false;
    return isCommentLine(row.raw(text)) ||
           (delimiter == spaceRuns ? !fits : row.cells == 1 && header.size() > 2);
  }

  char delimiter = ',';
  CellRules rules;
  /// The header's cells, or empty texts, for as many columns as the first rows fill.
  std::vector<std::string> header;
  /// A row may fill this many cells. Past `header`, they are columns without a name.
  std::uint32_t maxCells = 0;
  /// The header's row as typed, if it can be told from data when it comes again.
  std::string headerText;
  /// The offset and line at which the data starts.
  std::uint64_t bodyStart = 0;
  std::uint32_t bodyLine = 1;
  Footer footer;
  std::optional<std::uint32_t> skipFooter;
  Warnings warnings;
  /// If the file is ARFF. Its rows then reach the row stream as CSV.
  std::optional<ArffLayout> arff;
};

/// The first lines of a file, less those that are known to stand above its table.
struct Head {
  std::string text;
  /// The bytes and lines before `text`.
  std::uint64_t offset = 0;
  std::uint32_t lines = 0;
  /// The part that is looked at reaches the end of the file.
  bool isWhole = false;
  /// Of the comments among those lines.
  Warnings warnings;
};

/// Infers a file's layout from the records that `chunk` found in its head.
Dialect sniffDialect(const Head& head, const Chunk& chunk, char delimiter,
                     const ReadOptions& options);

}  // namespace infogain::csv
