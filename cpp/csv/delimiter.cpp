#include "csv/delimiter.hpp"

#include <algorithm>
#include <cstdint>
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

/// Above 0 if the separator is in the first row or in most rows, and higher for a better table.
double scoreOf(std::span<const Record> records, std::string_view text) {
  const auto rowsOf = [&](std::uint32_t cells) {
    return static_cast<double>(std::ranges::count(records, cells, &Record::cells));
  };
  const auto total = static_cast<double>(records.size());
  // The rows of the most usual width, of those that the separator splits at all.
  std::uint32_t width = 0;
  double rows = 0;
  for (const Record& record : records) {
    if (record.cells < 2 || record.cells == width) continue;
    if (const double count = rowsOf(record.cells); count > rows) {
      width = record.cells;
      rows = count;
    }
  }
  // Titles are not split, but they all stand above the table.
  const auto table = std::ranges::find_if(records, [](auto& record) { return record.cells > 1; });
  const auto unsplit = std::ranges::count(table, records.end(), 1U, &Record::cells);
  const bool isTable = rows >= 2 && 2 * unsplit < records.end() - table;
  if (records[0].cells == 1 && !isTable) return 0;

  double cells = 0;
  double clean = 0;
  for (const Record& record : records) {
    for (std::uint32_t cell = 0; record.cells == width && cell < std::min(width, maxCells);
         ++cell) {
      cells += 1;
      clean += isClean(text, record, cell);
    }
  }
  const double cleanShare = (clean + 0.5) / (cells + 0.5);
  return rows / total * cleanShare * cleanShare * (records[0].cells >= width ? 2 : 1);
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

/// How many records have the same `width` as the middle one.
std::size_t regularRows(std::span<const Record> records, std::uint32_t Record::* width) {
  return records.empty() ? 0
                         : std::ranges::count(records, records[records.size() / 2].*width, width);
}

/// Spaces are common within cells, so they separate only a very regular table. It must be aligned,
/// as "100   9" is, or have numbers and three columns: "Room 12" is one cell.
bool isTableOfSpaces(std::span<const Record> records, std::string_view text) {
  if (records.size() < 2) return false;
  const std::uint32_t width = records[records.size() / 2].extent;
  std::size_t aligned = 0;
  std::size_t withNumbers = 0;
  for (const Record& record : records) {
    if (record.extent != width) continue;
    bool hasNumber = false;
    for (std::uint32_t cell = 0; cell < std::min(width, maxCells); ++cell) {
      if (!isClean(text, record, cell)) return false;
      hasNumber |= readNumber(trimmed(record.raw(text, cell))).has_value();
    }
    withNumbers += hasNumber ? 1 : 0;
    aligned += record.raw(text).find("  ") != npos ? 1 : 0;
    if (!isText(readCell(record.raw(text), {}).shape) && record.raw(text).find("  ") == npos)
      return false;
  }
  const std::size_t rows = regularRows(records, &Record::extent);
  const bool isAligned = aligned > 0 && 4 * aligned >= rows;
  // R leaves out the name of the column of row names.
  const bool startsWithHeader =
      records[0].extent == width || (records[0].extent + 1 == width && width > 2);
  return rows >= 2 && width >= (isAligned ? 2 : 3) &&
         rows + 1 + (records.size() / 10) >= records.size() &&
         (2 * withNumbers >= rows || (aligned == rows && rows > 5)) &&
         (startsWithHeader || 2 * aligned > rows);
}

}  // namespace

char findSpacing(std::string_view text) {
  if (text.find("  ") == npos && text.find("\n ") == npos) return ' ';
  Chunk chunk;
  const std::size_t rowsOfRuns = regularRows(recordsOf(chunk, text, spaceRuns), &Record::extent);
  return rowsOfRuns >= regularRows(recordsOf(chunk, text, ' '), &Record::cells) ? spaceRuns : ' ';
}

char findDelimiter(std::string_view text) {
  char best = noDelimiter;
  double bestScore = 0;
  bool splitsFirstRow = false;
  Chunk chunk;
  for (const char candidate : candidates) {
    if (text.find(candidate) == npos) continue;
    const auto records = recordsOf(chunk, text, candidate);
    if (records.empty() || (candidate == ',' && isOneColumnOfNumbers(records, text))) continue;
    if (const double score = scoreOf(records, text); score > bestScore) {
      best = candidate;
      bestScore = score;
      splitsFirstRow = records[0].cells > 1;
    }
  }
  // Below a title, "Ann Lee\t5" is regular by its spaces too.
  const bool mayBeSpaces = best == noDelimiter || (best == ',' && !splitsFirstRow);
  return mayBeSpaces && isTableOfSpaces(recordsOf(chunk, text, spaceRuns), text) ? spaceRuns : best;
}

}  // namespace infogain::csv
