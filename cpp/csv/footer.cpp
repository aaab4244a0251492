#include "csv/footer.hpp"

#include <algorithm>
#include <cmath>

namespace infogain::csv {
namespace {

constexpr std::string_view totalWords =
    "total|totals|grand total|subtotal|sub-total|totale|totaal|totalt|totaux|total général|"
    "total "
    "general|gesamt|gesamtsumme|gesamtbetrag|endsumme|gesamtergebnis|insgesamt|summe|suma|summa|"
    "razem|Итого|合計|合计|总计";
/// "Mean" and "All" are often labels, so they count only among numbers or beside an empty label.
constexpr std::string_view summaryWords = "sum|mean|average|avg|median|count|min|max|all|overall";
constexpr std::string_view noteWords =
    "source|sources|note|notes|data|quelle|fuente|fonte|bron|generated|exported|created|updated";

/// "Total" from "Total:" and "Total (n = 150)".
std::string_view headword(std::string_view text) {
  return trimmed(text.substr(0, text.find_first_of(":(*")));
}

/// "Total sales", "Q3 Total" and "Sum of orders", but also "Total Recall".
bool mentionsTotal(std::string_view text) {
  const auto isTotal = [](std::string_view word) {
    return isAmong(word, totalWords) || equalsAnyCase(word, "sum");
  };
  text = headword(text);
  return isTotal(text) || isTotal(text.substr(0, text.find(' '))) ||
         isTotal(text.substr(text.rfind(' ') + 1));
}

bool endsWithSum(std::span<const double> values) {
  // A sum of fewer terms, such as 1, 2, 3, is too often a coincidence.
  constexpr std::size_t minTerms = 4;
  double sum = 0;
  std::size_t terms = 0;
  for (const double value : values.first(values.size() - 1)) {
    if (!(std::abs(value) > 0)) continue;
    sum += value;
    ++terms;
  }
  // The cells may have been rounded after they were added.
  return std::abs(sum - values.back()) <= 1e-3 * std::abs(values.back()) && terms >= minTerms;
}

}  // namespace

Footer::Footer(const Sample& sample, std::size_t first, std::uint32_t width, bool isWhole)
    : isWhole_(isWhole), sums_(std::min(width, Sample::maxColumns)), width_(width) {
  for (std::size_t row = first; row < sample.rows.size(); ++row) {
    const Sample::Row& cells = sample.rows[row];
    bool isTotal = false;
    for (std::size_t i = 0; row + maxRows >= sample.rows.size() && i < cells.shapes.size(); ++i)
      isTotal |= isText(cells.shapes[i]) && mentionsTotal(cells.texts[i]);
    if (!isTotal) addToSums(cells);
  }
  for (std::uint32_t column = 0; column < std::min(width, Sample::maxColumns); ++column) {
    kinds_.push_back(sample.kindBelow(column, first));
    for (std::size_t row = first; !holdsValues(column) && row < sample.rows.size(); ++row) {
      constexpr std::size_t longestWord = 16;
      const std::string_view text = sample.rows[row].text(column);
      if (text.size() <= longestWord && isAmong(text, totalWords) &&
          std::ranges::count(labels_, text) == 0 && sample.recurs(row, column))
        labels_.emplace_back(text);
    }
  }
}

void Footer::addToSums(const Sample::Row& row) {
  for (std::size_t column = 0; column < std::min(row.shapes.size(), sums_.size()); ++column) {
    if (!isNumber(row.shapes[column])) continue;
    Sum& sum = sums_[column];
    ++sum.terms;
    for (const std::size_t mark : {0, 1}) {
      const double value = row.values[column][mark];
      sum.total[mark] += value;
      sum.largest[mark] = std::max(sum.largest[mark], std::abs(value));
      sum.hasNegative |= value < 0;
    }
  }
}

/// Whether the cell is its column's sum or, if the sample is only a part, is too large to be a
/// term.
bool Footer::mayBeSum(const Cell& cell, std::uint32_t column) const {
  if (!isNumber(cell.shape) || column >= sums_.size() || sums_[column].terms < 2) return false;
  const Sum& sum = sums_[column];
  const auto fits = [&](std::size_t mark) {
    const double value = cell.values[mark];
    if (value == 0 || std::isnan(sum.total[mark])) return false;
    if (isWhole_) return std::abs(value - sum.total[mark]) <= 1e-3 * std::abs(value);
    return std::abs(value) > 2 * sum.largest[mark] &&
           (sum.hasNegative || value >= 0.999 * sum.total[mark]);
  };
  return fits(0) || fits(1);
}

bool Footer::matches(const Record& record, std::string_view text, const CellRules& rules) const {
  return isNote(record, text, rules) || isAside(record, text, rules) ||
         isTotals(record, text, rules);
}

/// A few cells of text away from the first column: a sentence, or words where values belong.
bool Footer::isAside(const Record& record, std::string_view text, const CellRules& rules) const {
  std::uint32_t filled = 0;
  bool isOutOfPlace = false;
  for (std::uint32_t column = 0; column < std::min(record.extent, Sample::maxColumns); ++column) {
    const std::string cell = copyCell(text, record, column);
    if (cell.empty()) continue;
    if (column == 0 || !isText(readCell(cell, rules).shape)) return false;
    ++filled;
    isOutOfPlace |= holdsValues(column) ? std::ranges::none_of(cell, isDigit)
                                        : std::ranges::count(cell, ' ') >= 4;
  }
  return isOutOfPlace && 3 * filled <= width_ && record.extent <= Sample::maxColumns;
}

bool Footer::holdsValues(std::uint32_t column) const {
  return column < kinds_.size() && kinds_[column] != Kind::Categorical;
}

bool Footer::isNote(const Record& record, std::string_view text, const CellRules& rules) const {
  const std::string first = copyCell(text, record, 0);
  if (!isText(readCell(first, rules).shape)) return false;
  const std::string_view word = firstWord(first);
  const bool isAnnounced =
      (isAmong(word, noteWords) && trimmed(first.substr(word.size())).starts_with(':')) ||
      first.starts_with("©") || first.starts_with("```");
  // "Source: WHO, Geneva" is split by its comma, but leaves no numbers in the numeric columns.
  if (isAnnounced && record.extent > 1) {
    std::uint32_t values = 0;
    for (std::uint32_t column = 1; column < std::min<std::size_t>(record.extent, kinds_.size());
         ++column)
      values += isValueOf(kinds_[column], readCell(copyCell(text, record, column), rules).shape);
    return record.cells != width_ || holdsValues(0) ||
           values < static_cast<std::size_t>(std::ranges::count(kinds_, Kind::Numeric));
  }
  if (isAnnounced) return width_ > 1 || holdsValues(0) || first.starts_with("```");
  if (record.extent > 1 || width_ == 1) return false;
  const auto spaces = std::ranges::count(first, ' ');
  const bool isMarked =
      first.starts_with("# ") || first[0] == '*' || first[0] == '(' || isAmong(word, noteWords);
  const bool isProse = spaces >= 2 || first.find(": ") != npos || first.find(". ") != npos;
  const bool isShort = record.cells < width_;
  // "New York City,," may be a label whose other cells are empty, so it needs more words.
  return isMarked || (holdsValues(0) ? isProse || isShort || width_ > 2
                                     : isProse && (isShort || (spaces >= 4 && width_ > 2)));
}

bool Footer::isTotals(const Record& record, std::string_view text, const CellRules& rules) const {
  std::string label;
  bool standsAmongValues = false;
  bool lacksLabel = false;
  bool hasSum = false;
  const std::uint32_t inspected = std::min(std::max(record.extent, width_), Sample::maxColumns);
  for (std::uint32_t column = 0; column < inspected; ++column) {
    std::string cell = copyCell(text, record, column);
    const Cell parsed = readCell(cell, rules);
    const Shape shape = parsed.shape;
    hasSum |= mayBeSum(parsed, column);
    if ((isDate(shape) && shape != Shape::Time) || (isText(shape) && !label.empty())) return false;
    lacksLabel |= cell.empty() && !holdsValues(column);
    if (!isText(shape)) continue;
    label = std::move(cell);
    standsAmongValues = holdsValues(column);
  }
  if (std::ranges::count(labels_, label) > 0) return false;
  if (hasSum && mentionsTotal(label)) return true;
  if (standsAmongValues)
    return isAmong(headword(label), totalWords) || isAmong(firstWord(label), totalWords) ||
           isAmong(headword(label), summaryWords);
  const bool hasValues = std::ranges::count(kinds_, Kind::Numeric) > 0;
  return hasValues && (isAmong(headword(label), totalWords) ||
                       (lacksLabel && isAmong(headword(label), summaryWords)));
}

bool endsWithSums(std::span<const Column* const> columns) {
  // Some cells of a row of totals may be means, so a few columns may fail.
  constexpr unsigned maxMisses = 4;
  unsigned sums = 0;
  unsigned misses = 0;
  for (const Column* column : columns) {
    if (column->kind != Kind::Numeric || !std::isnormal(storedNumbers(*column).back())) continue;
    ++(endsWithSum(storedNumbers(*column)) ? sums : misses);
    if (sums == 2 || misses == maxMisses) break;
  }
  return sums == 2;
}

}  // namespace infogain::csv
