#include "csv/header.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <span>
#include <vector>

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

/// "# note" or "// note". "#id,x" and "% share,x" are so only above a header or a wider row.
bool isComment(const Sample& sample, std::size_t index) {
  const Row& row = sample.rows[index];
  const std::string_view line = row.raw(sample.text);
  const std::string_view mark = commentMarkOf(line);
  if ((isCommentLine(line) && mark != "%" && mark != "!") || line.starts_with("```")) return true;
  if (mark.empty() || index + 1 == sample.rows.size()) return false;
  return row.extent < sample.rows[index + 1].extent || roleOf(sample, index + 1) == Role::Names;
}

/// Whether the row has names and nothing else.
bool isHeader(const Sample& sample, std::size_t index) {
  const Row& row = sample.rows[index];
  return std::ranges::none_of(row.shapes, isNumber) && roleOf(sample, index) == Role::Names &&
         2 * std::ranges::count_if(row.texts, looksLikeUnit) < std::ssize(row.texts);
}

/// The first row below any prose. The separator cuts that into rows of chance widths, which may be
/// wider than the table.
std::size_t endOfProse(const Sample& sample, char delimiter) {
  const std::span<const Row> rows = sample.rows;
  const auto width = delimiter == spaceRuns ? &Row::extent : &Row::cells;
  std::size_t start = 0;
  constexpr std::size_t minRun = 5;
  for (std::size_t row = 1; row < std::min(rows.size(), start + minRun); ++row) {
    if (rows[row].*width != rows[start].*width || rows[start].extent == 1) start = row;
  }
  if (start == 0 || start + 2 >= rows.size()) return 0;
  for (std::size_t row = 0; row < start; ++row) {
    if (rows[row].extent > 1 && roleOf(sample, row) == Role::Data) return 0;
  }
  if (delimiter == spaceRuns) return start;
  // Otherwise the row above may be a header, whose last columns are empty in the first rows.
  const Row& above = rows[start - 1];
  const bool isProse = above.cells < rows[start].cells ||
                       above.raw(sample.text).find(std::string{delimiter, ' '}) != npos;
  return isProse && isHeader(sample, start) ? start : 0;
}

/// The extent that accounts for the most cells, so that a long list of titles does not outvote a
/// short table.
std::uint32_t usualExtent(std::span<const Row> rows) {
  std::vector<std::uint32_t> extents;
  for (const Row& row : rows) {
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

/// Whether a later row is the likelier header. That is so if this one has gaps, as notes and the
/// names of groups do ("2023,,2024,"), is a sentence split by its commas ("Sales, by region"), or
/// is among details that a blank line ends ("Station,Oslo").
bool hasLikelierHeaderBelow(const Sample& sample, std::size_t index) {
  const std::span<const Row> rows = sample.rows;
  const auto hasSpacedComma = [&](std::size_t row) {
    const std::string_view line = rows[row].raw(sample.text);
    return line.find(", ") != npos && line.find_first_of("\";|\t") == npos;
  };
  if (index + 1 == rows.size()) return false;
  const bool isSentence =
      rows[index].extent <= 3 && hasSpacedComma(index) && !hasSpacedComma(index + 1);
  if (isSentence && isHeader(sample, index + 1)) return true;

  constexpr std::size_t maxDetails = 20;
  std::uint32_t fewest = rows[index].filled;
  for (std::size_t next = index + 1; next < std::min(rows.size(), index + maxDetails); ++next) {
    const Row& row = rows[next];
    if (row.filled > rows[index].filled && row.filled >= fewest + 2 && isHeader(sample, next))
      return true;
    if (!std::ranges::all_of(row.shapes,
                             [](Shape shape) { return shape == Shape::Empty || isText(shape); }))
      break;
    fewest = std::min(fewest, row.filled);
  }

  std::size_t next = index + 1;
  while (next + 1 < rows.size() && next < index + maxDetails && !rows[next].followsBlank) ++next;
  if (!rows[next].followsBlank || next + 1 == rows.size() || rows[next + 1].followsBlank)
    return false;
  // Rows like those below it make the blank line a gap in the data instead.
  const bool isGap = next > index + 1 && rows[next - 1].extent >= rows[next].extent &&
                     roleOf(sample, next - 1) != Role::Names;
  const bool endsTable = next > index + 2 && rows[next - 1].extent > 2;
  return !isGap && !endsTable && isHeader(sample, next);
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
      if (isNumber(shape))
        numbers.push_back(row.values[column][shape == Shape::CommaNumber ? 1 : 0]);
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

bool namesAfterMark(const Row& row, std::uint32_t width) {
  return row.extent == width + 1 && (row.text(0) == "#" || row.text(0) == "%") &&
         std::ranges::all_of(row.shapes, isText);
}

std::size_t findFirstRow(const Sample& sample, char delimiter, bool hasHeader) {
  const std::span<const Row> rows = sample.rows;
  std::size_t first = endOfProse(sample, delimiter);
  const std::uint32_t extent = usualExtent(rows.subspan(first));
  const auto isFull = [&](std::size_t index) {
    const Row& row = rows[index];
    return row.extent >= extent && !isComment(sample, index) &&
           (row.filled > 1 || extent <= 2 || roleOf(sample, index) >= Role::PerhapsData) &&
           !hasLikelierHeaderBelow(sample, index);
  };
  constexpr std::size_t maxTitles = 1000;
  while (first < std::min(rows.size(), maxTitles) && !isFull(first)) ++first;
  if (first == std::min(rows.size(), maxTitles)) return 0;

  // A header may be narrower than its rows, and the first rows narrower than the rest.
  for (; first > 0 && !rows[first].followsBlank; --first) {
    const Row& above = rows[first - 1];
    const Role role = roleOf(sample, first);
    const bool isData = role == Role::Data || (role == Role::PerhapsData && above.filled > 1);
    const bool isMarked = delimiter == spaceRuns && namesAfterMark(above, extent);
    if (isMarked || isComment(sample, first - 1)) {
      // NumPy writes its header as a comment.
      const bool fits = isMarked || above.extent == extent;
      return hasHeader && fits && extent > 1 && role >= Role::PerhapsData ? first - 1 : first;
    }
    // Between spaces no cell can be empty, so only the name of R's row names may be lacking.
    if (delimiter == spaceRuns && above.extent != extent && above.extent + 1 != extent &&
        roleOf(sample, first - 1) != Role::Data)
      break;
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
