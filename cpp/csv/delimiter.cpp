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

}  // namespace

char findDelimiter(std::string_view text) {
  char best = noDelimiter;
  double bestScore = 0;
  Chunk chunk;
  for (const char candidate : candidates) {
    if (text.find(candidate) == npos) continue;
    chunk.split(text, 0, candidate);
    std::erase_if(chunk.records, [&](const Record& row) {
      return text[row.begin()] == '#' && (row.cells == 1 || text[row.begin() + 1] == '#');
    });
    const auto records = std::span(chunk.records).first(std::min(chunk.records.size(), maxRows));
    if (records.empty() || (candidate == ',' && isOneColumnOfNumbers(records, text))) continue;
    if (const double score = scoreOf(records, text); score > bestScore) {
      best = candidate;
      bestScore = score;
    }
  }
  return best;
}

}  // namespace infogain::csv
