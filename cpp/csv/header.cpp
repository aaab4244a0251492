#include "csv/header.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <span>
#include <vector>

#include "cells/number.hpp"
#include "csv/subheader.hpp"

namespace infogain::csv {
namespace {

using Row = Sample::Row;

/// Numbers at equal steps, which may be names: "0,1,2" or the wavelengths "400,410,420".
bool isSeries(const std::vector<double>& values) {
  if (values.size() < 2) return false;
  const double step = values[1] - values[0];
  if (values.size() == 2) return step == 1 && values[0] <= 1;
  return step != 0 && std::ranges::adjacent_find(values, [&](double a, double b) {
                        return std::abs(b - a - step) > std::abs(step) / 100;
                      }) == values.end();
}

/// "# note" or "// note". "#id,x" is one only above a wider row or a header.
bool isComment(const Sample& sample, std::size_t index) {
  const Row& row = sample.rows[index];
  const std::string_view line = row.raw(sample.text);
  if (line.starts_with("# ") || line.starts_with("##") || line.starts_with("// ") ||
      line.starts_with("```"))
    return true;
  return line.starts_with('#') && index + 1 < sample.rows.size() &&
         (row.extent < sample.rows[index + 1].extent || roleOf(sample, index + 1) == Role::Names);
}

/// The extent that accounts for the most cells, so that a long list of titles does not outvote a
/// short table.
std::uint32_t usualExtent(const Sample& sample) {
  std::vector<std::uint32_t> extents;
  for (const Row& row : sample.rows) {
    if (!row.text(0).starts_with('#') || row.extent > 1) extents.push_back(row.extent);
  }
  std::ranges::sort(extents);
  std::uint32_t usual = 1;
  std::uint64_t maxCells = 0;
  for (auto run = extents.begin(); run != extents.end();) {
    const auto end = std::upper_bound(run, extents.end(), *run);
    // A lone row counts for little, however long it is.
    const std::uint64_t cells = end - run == 1 ? 1 : std::uint64_t{*run} * (end - run);
    if (cells > maxCells) {
      usual = *run;
      maxCells = cells;
    }
    run = end;
  }
  return usual;
}

/// Whether a later row is the likelier header. That is so if this one names groups of columns
/// ("2023,,2024,"), is a sentence split by its commas ("Sales, by region"), or is among details
/// that a blank line ends ("Station,Oslo").
bool hasLikelierHeaderBelow(const Sample& sample, std::size_t index) {
  const std::span<const Row> rows = sample.rows;
  const auto isHeader = [&](std::size_t next) {
    const auto& texts = rows[next].texts;
    return std::ranges::none_of(rows[next].shapes, isNumber) &&
           roleOf(sample, next) == Role::Names &&
           2 * std::ranges::count_if(texts, looksLikeUnit) < std::ssize(texts);
  };
  const auto hasSpacedComma = [&](std::size_t row) {
    const std::string_view line = rows[row].raw(sample.text);
    return line.find(", ") != npos && line.find_first_of("\";|\t") == npos;
  };
  if (index + 1 == rows.size()) return false;
  const bool namesGroups = rows[index].filled + 2 <= rows[index + 1].filled;
  const bool isSentence =
      rows[index].extent <= 3 && hasSpacedComma(index) && !hasSpacedComma(index + 1);
  if ((namesGroups || isSentence) && isHeader(index + 1)) return true;

  constexpr std::size_t maxDetails = 20;
  std::size_t next = index + 1;
  while (next + 1 < rows.size() && next < index + maxDetails && !rows[next].followsBlank) ++next;
  if (!rows[next].followsBlank || next + 1 == rows.size() || rows[next + 1].followsBlank)
    return false;
  // Rows like those below it make the blank line a gap in the data instead.
  const bool isGap = next > index + 1 && rows[next - 1].extent >= rows[next].extent &&
                     roleOf(sample, next - 1) != Role::Names;
  const bool endsTable = next > index + 2 && rows[next - 1].extent > 2;
  return !isGap && !endsTable && isHeader(next);
}

}  // namespace

Role roleOf(const Sample& sample, std::size_t index) {
  assert(index < sample.rows.size());
  const Row& row = sample.rows[index];
  std::uint32_t names = 0;
  std::uint32_t values = 0;
  std::uint32_t years = 0;
  std::uint32_t knownLabels = 0;
  std::uint32_t newLabels = 0;
  std::vector<double> numbers;
  const bool isLast = index + 1 == sample.rows.size();
  for (std::uint32_t column = 0; column < row.shapes.size(); ++column) {
    const Shape shape = row.shapes[column];
    if (isMarker(shape)) continue;
    const Kind kind = sample.kindBelow(column, index + 1);
    if (isValueOf(kind, shape) || (isLast && !isText(shape))) {
      ++values;
      years +=
          isYear(row.texts[column]) && (isLast || !isYear(sample.rows[index + 1].text(column)));
      if (const auto number = readNumber(row.texts[column])) numbers.push_back(number->values[0]);
    } else if (kind != Kind::Categorical) {
      ++names;
    } else {
      ++(sample.recurs(index, column) ? knownLabels : newLabels);
    }
  }
  // "age" above numbers is a name. "5.1,3.5,setosa" is data, as "setosa" recurs. "2020" may be a
  // name.
  if (names > 0) return values > names && knownLabels > 0 ? Role::PerhapsData : Role::Names;
  if (values == years) return Role::Unknown;
  if (knownLabels > newLabels) return Role::Data;
  if (isSeries(numbers) && !isLast)
    return newLabels > 0 || numbers[0] == 0 ? Role::Unknown : Role::PerhapsData;
  const bool seenWhole = row.extent == row.shapes.size();
  return (newLabels == 0 || knownLabels > 0) && seenWhole && !isLast ? Role::Data
                                                                     : Role::PerhapsData;
}

std::size_t findFirstRow(const Sample& sample, bool hasHeader) {
  const std::span<const Row> rows = sample.rows;
  const std::uint32_t extent = usualExtent(sample);
  const auto isFull = [&](std::size_t index) {
    const Row& row = rows[index];
    return row.extent >= extent && !isComment(sample, index) &&
           (row.filled > 1 || extent <= 2 || roleOf(sample, index) >= Role::PerhapsData) &&
           !hasLikelierHeaderBelow(sample, index);
  };
  constexpr std::size_t maxTitles = 1000;
  std::size_t first = 0;
  while (first < std::min(rows.size(), maxTitles) && !isFull(first)) ++first;
  if (first == std::min(rows.size(), maxTitles)) return 0;

  // A header may be narrower than its rows, and the first rows narrower than the rest.
  for (; first > 0 && !rows[first].followsBlank; --first) {
    const Row& above = rows[first - 1];
    const Role role = roleOf(sample, first);
    const bool isData = role == Role::Data || (role == Role::PerhapsData && above.filled > 1);
    if (isComment(sample, first - 1)) {
      // NumPy writes its header as a comment.
      const bool isHeader = above.extent == extent && extent > 1 && role >= Role::PerhapsData;
      return hasHeader && isHeader ? first - 1 : first;
    }
    const bool lacksOneName = role == Role::Unknown && above.filled > 1 &&
                              above.extent + 1 == rows[first].extent &&
                              std::ranges::all_of(above.shapes, isText);
    if (hasHeader ? !isData && !lacksOneName : roleOf(sample, first - 1) < Role::PerhapsData) break;
  }
  return first;
}

Role roleOfLabels(const Sample& sample, std::size_t index) {
  const Row& row = sample.rows[index];
  std::uint32_t known = 0;
  std::uint32_t unknown = 0;
  for (std::uint32_t column = 0; column < row.shapes.size(); ++column) {
    if (!isText(row.shapes[column])) continue;
    // A repeat of the whole row may be the header of a joined file.
    const auto hasIt = [&](const Row& later) {
      return later.text(column) == row.texts[column] && later.texts != row.texts;
    };
    const bool recurs = std::ranges::any_of(std::span(sample.rows).subspan(index + 1), hasIt);
    if (!isCheckbox(sample, index, column)) ++(recurs ? known : unknown);
  }
  if (known >= 2 && known > unknown) return Role::Data;
  return known > 0 && known >= unknown ? Role::PerhapsData : Role::Unknown;
}

bool hasRowNames(const Sample& sample, std::size_t header, std::size_t first, char delimiter) {
  const std::uint32_t named = sample.rows[header].cells;
  const auto rows = std::span(sample.rows).subspan(first);
  const auto startsWithName = [&](const Row& row) {
    return row.cells == named + 1 &&
           (delimiter == '\t' || delimiter == spaceRuns || sample.text[row.begin()] == '"');
  };
  return rows.size() >= 2 && sample.rows[header].extent == named &&
         std::ranges::all_of(rows, startsWithName) && !sample.recurs(first, 0) &&
         std::ranges::any_of(rows, [&](const Row& row) { return row.extent > named; });
}

}  // namespace infogain::csv
