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
  std::uint32_t mostCells = 0;
  /// The header's row as typed, if it can be told from data when it comes again.
  std::string headerText;
  /// The offset and line at which the data starts.
  std::uint64_t bodyStart = 0;
  std::uint32_t bodyLine = 1;
  Footer footer;
  std::optional<std::uint32_t> skipFooter;
  Warnings warnings;
};

/// The one place where a file's dialect is settled. It looks at a stretch that depends only on the
/// bytes, however they arrive.
class DialectFinder {
 public:
  explicit DialectFinder(ReadOptions options) : options_(std::move(options)) {}

  /// Takes the file's next bytes, and gives the dialect once it has seen enough.
  std::optional<Dialect> add(std::string_view bytes, bool isLast);

 private:
  void readOpening();
  bool skipLines(bool isLast);
  void drop(std::size_t bytes, std::uint32_t lines);
  [[nodiscard]] Dialect settle(const Piece& piece, char delimiter) const;

  ReadOptions options_;
  std::string text_;
  /// What has been dropped from before `text_`.
  std::uint64_t offset_ = 0;
  std::uint32_t lines_ = 0;
  bool isOpened_ = false;
  std::size_t window_ = 1U << 16U;
};

}  // namespace infogain::csv
