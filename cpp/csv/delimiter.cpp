#include "csv/delimiter.hpp"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "cells/number.hpp"
#include "csv/records.hpp"

namespace infogain::csv {
namespace {

/// Those that are rarer inside cells come first, and win a tie.
constexpr std::string_view candidates = "\t;|,";
constexpr std::size_t maxRows = 200;
constexpr std::uint32_t maxCells = 8;

/// False for a cell such as `5;Oslo` or `"Smith`, which hints at the wrong delimiter.
bool isClean(std::string_view text, const Record& record, std::uint32_t column) {
  const std::string_view cell = trimmed(record.raw(text, column));
  if (cell.starts_with('"')) return copyCell(text, record, column).size() < cell.size();
  const auto isSuspect = [](char c) {
    return c == '"' || c == ',' || c == ';' || c == '|' || c == '\t';
  };
  return std::ranges::none_of(cell, isSuspect) || readNumber(cell);
}

/// What a separator makes of the records that it splits at all.
struct Layout {
  /// The width of the longest run or, without one, the most usual width.
  std::uint32_t width = 0;
  std::size_t rows = 0;
  /// Four or more records in a row of one width, which a table has and prose has not.
  std::span<const Record> run;
};

Layout layoutOf(std::span<const Record> records, std::uint32_t Record::* cells) {
  constexpr std::size_t minRun = 4;
  Layout layout;
  for (std::size_t begin = 0, end = 0; begin < records.size(); begin = end) {
    const std::uint32_t width = records[begin].*cells;
    while (end < records.size() && records[end].*cells == width) ++end;
    if (width < 2) continue;
    const std::size_t rows = std::ranges::count(records, width, cells);
    if (end - begin >= std::max(minRun, layout.run.size() + 1)) {
      layout = {width, rows, records.subspan(begin, end - begin)};
    } else if (layout.run.empty() && rows > layout.rows) {
      layout = {width, rows, {}};
    }
  }
  return layout;
}

/// Above 0 if the separator is in the first row or in most rows, and higher for a better table.
double scoreOf(std::span<const Record> records, const Layout& layout, std::string_view text) {
  const auto& [width, rows, run] = layout;
  // Titles are not split, but they all stand above the table.
  const auto table = std::ranges::find_if(records, [](auto& record) { return record.cells > 1; });
  const auto unsplit = std::ranges::count(table, records.end(), 1U, &Record::cells);
  const bool isTable = rows >= 2 && 2 * unsplit < records.end() - table;
  const bool endsAsTable = width > 2 && run.size() > 5 && &run.back() == &records.back();
  if (records[0].cells == 1 && !isTable && !endsAsTable) return 0;

  double cells = 0;
  double clean = 0;
  for (const Record& record : run.empty() ? records : run) {
    for (std::uint32_t cell = 0; record.cells == width && cell < std::min(width, maxCells);
         ++cell) {
      cells += 1;
      clean += isClean(text, record, cell);
    }
  }
  const double cleanShare = (clean + 0.5) / (cells + 0.5);
  const double share =
      static_cast<double>(rows + (3 * run.size())) / static_cast<double>(records.size());
  return share * cleanShare * cleanShare * (records[0].cells >= width && isTable ? 2 : 1);
}

/// A name above numbers such as 1,5 or 1,234.5.
bool isOneColumnOfNumbers(std::span<const Record> records, std::string_view text) {
  return records[0].cells == 1 && std::ranges::all_of(records.subspan(1), [&](const Record& row) {
           return row.cells == 1 || readNumber(row.raw(text));
         });
}

/// The first records, less comments.
std::span<const Record> recordsOf(Chunk& chunk, std::string_view text, char delimiter) {
  chunk.split(text, 0, delimiter);
  std::erase_if(chunk.records, [&](const Record& row) {
    return text[row.begin()] == '#' &&
           (row.cells == 1 || text[row.begin() + 1] == '#' || delimiter == spaceRuns);
  });
  return std::span(chunk.records).first(std::min(chunk.records.size(), maxRows));
}

/// Of the first cells of a record that was split at its spaces.
struct Words {
  std::uint32_t numbers = 0;
  bool areMostlyValues = false;
};

/// Nothing if a cell shows that spaces are the wrong separator.
std::optional<Words> wordsOf(const Record& record, std::string_view text) {
  const std::uint32_t cells = std::min(record.extent, maxCells);
  std::uint32_t numbers = 0;
  std::uint32_t values = 0;
  for (std::uint32_t column = 0; column < cells; ++column) {
    const std::string_view cell = trimmed(record.raw(text, column));
    // "1, 2" is split by its comma, though "1," could be a number.
    if (!isClean(text, record, column) || cell.starts_with(',') || cell.ends_with(','))
      return std::nullopt;
    const Shape shape = readCell(cell, {}).shape;
    numbers += isNumber(shape) ? 1 : 0;
    values += isText(shape) ? 0 : 1;
  }
  return Words{numbers, 2 * values > cells};
}

/// Spaces are common within cells, so they separate only a very regular table. It must be aligned,
/// as "100   9" is, or have numbers and three columns: "Room 12" is one cell.
bool isTableOfSpaces(std::span<const Record> records, std::string_view text) {
  const std::uint32_t width = layoutOf(records, &Record::extent).width;
  // A line of prose may have as many words by chance, but three in a row seldom do.
  const auto run = std::ranges::search_n(records, 3, width, {}, &Record::extent);
  const auto body = run.empty() ? records : std::span(run.begin(), records.end());
  std::size_t rows = 0;
  std::size_t aligned = 0;
  std::size_t withNumbers = 0;
  std::size_t measured = 0;
  bool startsWithNames = false;
  for (const Record& record : body) {
    if (record.extent != width) continue;
    const auto words = wordsOf(record, text);
    const bool hasRun = record.raw(text).find("  ") != npos;
    if (!words || (!hasRun && !isText(readCell(record.raw(text), {}).shape))) return false;
    if (rows++ == 0) startsWithNames = words->numbers == 0;
    aligned += hasRun ? 1 : 0;
    withNumbers += words->numbers > 0 ? 1 : 0;
    measured += words->areMostlyValues ? 1 : 0;
  }
  if (rows < 2) return false;
  const bool isAligned = aligned > 0 && 4 * aligned >= rows;
  const bool isAllAligned = aligned == rows && rows > 5;
  const bool isMeasured = 2 * measured > rows;
  // Only a plain table is believed below many lines that do not fit it.
  const std::size_t lines = isMeasured || isAllAligned ? body.size() : records.size();
  // R leaves out the name of the column of row names.
  const bool hasHeader = records[0].extent == width ||
                         (records[0].extent + 1 == width && width > 2) ||
                         (startsWithNames && isMeasured);
  return width >= (isAligned ? 2 : 3) && rows + 1 + (lines / 10) >= lines &&
         (2 * withNumbers >= rows || isAllAligned) && (hasHeader || 2 * aligned > rows);
}

}  // namespace

char findSpacing(std::string_view text) {
  if (text.find("  ") == npos && text.find("\n ") == npos) return ' ';
  Chunk chunk;
  const Layout ofRuns = layoutOf(recordsOf(chunk, text, spaceRuns), &Record::extent);
  return ofRuns.rows >= layoutOf(recordsOf(chunk, text, ' '), &Record::cells).rows ? spaceRuns
                                                                                   : ' ';
}

char findDelimiter(std::string_view text) {
  char best = noDelimiter;
  double bestScore = 0;
  bool mayBeSpaces = true;
  Chunk chunk;
  for (const char candidate : candidates) {
    if (text.find(candidate) == npos) continue;
    const auto records = recordsOf(chunk, text, candidate);
    if (records.empty() || (candidate == ',' && isOneColumnOfNumbers(records, text))) continue;
    const Layout layout = layoutOf(records, &Record::cells);
    if (const double score = scoreOf(records, layout, text); score > bestScore) {
      best = candidate;
      bestScore = score;
      // The commas of "1,5  2,5" are regular too. Below a title, so are the spaces of "Ann Lee\t5".
      mayBeSpaces = (layout.run.empty() && 2 * layout.rows <= records.size()) ||
                    (candidate == ',' && records[0].cells == 1);
    }
  }
  return mayBeSpaces && isTableOfSpaces(recordsOf(chunk, text, spaceRuns), text) ? spaceRuns : best;
}

}  // namespace infogain::csv
