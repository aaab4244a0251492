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

/// How a file is laid out.
struct Dialect {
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
};

/// The first lines of a file, less those that the user or a "sep=" line has accounted for.
struct Head {
  std::string text;
  /// The bytes and lines before `text`.
  std::uint64_t offset = 0;
  std::uint32_t lines = 0;
};

/// Infers a file's layout from the records that `chunk` found in its head.
Dialect sniffDialect(const Head& head, const Chunk& chunk, char delimiter,
                     const ReadOptions& options);

}  // namespace infogain::csv
