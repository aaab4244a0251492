#include "csv/subheader.hpp"

#include <algorithm>
#include <span>

#include "cells/qualifiers.hpp"
#include "core/sort.hpp"

namespace infogain::csv {
namespace {

using Row = Sample::Row;

/// "<LOD" and "79.4 e" are data, though they are text among numbers.
bool isQualifiedValue(std::string_view text) {
  return text[0] == '<' || text[0] == '>' || splitQualified(text).value_or(Qualified{}).hasFlag;
}

/// Whether the rows hold a few labels many times each, so that a new one would be a surprise.
bool hasFixedLabels(std::span<const Row> rows, std::uint32_t column) {
  std::vector<std::string_view> labels;
  for (const Row& row : rows) {
    if (!row.text(column).empty()) labels.push_back(row.text(column));
  }
  heapSort(labels);
  std::size_t distinct = 0;
  std::size_t singles = 0;
  for (auto run = labels.begin(); run != labels.end(); ++distinct) {
    const auto end = std::upper_bound(run, labels.end(), *run);
    singles += end - run == 1 ? 1 : 0;
    run = end;
  }
  return labels.size() >= 6 && 3 * distinct <= labels.size() && 10 * singles <= labels.size();
}

}  // namespace

bool isYear(std::string_view text) {
  return text.size() == 4 && std::ranges::all_of(text, isDigit) && text >= "1800" && text <= "2200";
}

bool looksLikeUnit(std::string_view text) {
  return text.starts_with('(') || text.starts_with('[') || text.starts_with("--") ||
         text.starts_with(":-") || text.starts_with("°") || text.starts_with("µ") ||
         (text.find('/') != npos && text[0] != '#' && text.size() <= 12) ||
         isAmong(text,
                 "%|$|€|£|usd|eur|gbp|mm|cm|m|km|in|ft|mg|g|kg|lb|ml|l|ms|s|sec|min|h|days|years|"
                 "yr|hz|v|mv|w|kw|kwh|pa|kpa|hpa|bar|mmhg|ppm|deg|degc|pcs|count|unit|units");
}

bool isCheckbox(const Sample& sample, std::size_t index, std::uint32_t column) {
  const auto isOther = [&](const Row& row) {
    return !row.text(column).empty() && row.text(column) != sample.rows[index].text(column);
  };
  return std::ranges::none_of(std::span(sample.rows).subspan(index + 1), isOther);
}

bool isUnitsRow(const Sample& sample, std::size_t index) {
  if (index + 1 == sample.rows.size()) return false;
  const Row& row = sample.rows[index];
  std::uint32_t aboveValues = 0;
  std::uint32_t aboveLabels = 0;
  std::uint32_t units = 0;
  std::uint32_t dashes = 0;
  for (std::uint32_t column = 0; column < row.shapes.size(); ++column) {
    const std::string_view text = row.texts[column];
    dashes += row.shapes[column] == Shape::Dash && !sample.recurs(index, column);
    if (isMarker(row.shapes[column])) continue;
    if (!isText(row.shapes[column]) || isQualifiedValue(text) ||
        (sample.recurs(index, column) && !looksLikeUnit(text)))
      return false;
    const bool isOverValues = sample.kindBelow(column, index + 1) != Kind::Categorical;
    ++(isOverValues ? aboveValues : aboveLabels);
    units += isOverValues && looksLikeUnit(text);
  }
  return units > 0 || (dashes > 1 && dashes == row.filled) ||
         aboveValues >= (aboveLabels > 0                    ? 3
                         : row.cells > 1 && row.filled == 1 ? 1
                                                            : 2);
}

bool isExtraHeader(const Sample& sample, std::size_t index) {
  if (index + 2 >= sample.rows.size()) return false;
  const Row& row = sample.rows[index];
  // The next row may be of the header too.
  const auto data = std::span(sample.rows).subspan(index + 2);
  std::uint32_t aboveValues = 0;
  std::uint32_t aboveFixedLabels = 0;
  bool isUnlikeData = false;
  bool isWording = false;
  for (std::uint32_t column = 0; column < row.shapes.size(); ++column) {
    const std::string& text = row.texts[column];
    if (text.empty()) {
      isUnlikeData |=
          std::ranges::none_of(data, [&](const Row& below) { return below.text(column).empty(); });
      continue;
    }
    if (!isText(row.shapes[column]) || isQualifiedValue(text)) return false;
    if (isCheckbox(sample, index, column)) continue;
    if (sample.recurs(index, column)) return false;
    if (sample.kindBelow(column, index + 2) != Kind::Categorical) {
      ++aboveValues;
    } else if (hasFixedLabels(data, column)) {
      ++aboveFixedLabels;
    }
    isUnlikeData |= std::ranges::count(row.texts, text) > 1;
    // A question, or the JSON of Qualtrics's third row.
    isWording |= text.ends_with('?') || text.starts_with("{\"") || text == "Response";
  }
  // In "Ann,unknown,unknown" only the numbers are odd, and in "Fiji,FJ" only the labels.
  if (isWording) return aboveValues + aboveFixedLabels >= (isUnlikeData ? 1 : 2);
  return aboveFixedLabels > 0 && aboveValues + aboveFixedLabels >= 2 &&
         (aboveValues > 0 || isUnlikeData);
}

bool startsSplitHeader(const Sample& sample, std::size_t index) {
  const Row& upper = sample.rows[index];
  const Row& lower = sample.rows[index + 1];
  if (upper.filled < 2 || upper.cells < lower.extent || lower.followsBlank ||
      !commentMarkOf(upper.text(0)).empty())
    return false;
  // A sentence may be cut into more cells than the table has.
  if (upper.extent > std::max(lower.cells, sample.rows.back().cells)) return false;
  // A lower row that names every column is the header by itself.
  bool isIncomplete = false;
  for (std::uint32_t column = 0; column < std::max(upper.texts.size(), lower.texts.size());
       ++column) {
    const std::string_view group = upper.text(column);
    const std::string_view item = lower.text(column);
    // "Exported:" and a date beside it are details of the file.
    if (!group.empty() &&
        (group.ends_with(':') || !(isText(upper.shapes[column]) || isYear(group))))
      return false;
    if (!item.empty() && !isText(lower.shapes[column])) return false;
    isIncomplete |= item.empty() ? !group.empty() : std::ranges::count(lower.texts, item) > 1;
  }
  return isIncomplete;
}

bool fillsGaps(const Sample& sample, std::size_t index) {
  const Row& row = sample.rows[index];
  for (std::uint32_t column = 1; column < row.texts.size(); ++column) {
    if (isText(row.shapes[column]) && sample.rows[index - 1].text(column).empty() &&
        !looksLikeUnit(row.texts[column]))
      return true;
  }
  return false;
}

void joinItems(std::vector<std::string>& names, std::vector<std::string> items) {
  names.resize(std::max(names.size(), items.size()));
  items.resize(names.size());
  // A name is copied to every column that it covers.
  constexpr std::size_t maxGroupBytes = 1000;
  std::string group;
  for (std::size_t column = 0; column < names.size(); ++column) {
    if (!names[column].empty()) group = names[column];
    if (group.size() > maxGroupBytes) group.clear();
    const bool goesOn =
        column + 1 < names.size() && names[column + 1].empty() && !items[column + 1].empty();
    if (items[column].empty() || !(names[column].empty() || goesOn)) continue;
    names[column] = group.empty() ? items[column] : group + " - " + items[column];
  }
}

}  // namespace infogain::csv
