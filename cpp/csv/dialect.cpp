#include "csv/dialect.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "core/limits.hpp"
#include "csv/faults.hpp"
#include "csv/header.hpp"

namespace infogain::csv {
namespace {

/// The decimal mark of the columns that leave no doubt of theirs, if they agree.
std::optional<char> usualDecimal(const Sample& sample, std::size_t first, std::uint32_t width) {
  bool points = false;
  bool commas = false;
  for (std::uint32_t column = 0; column < std::min(width, Sample::mostColumns); ++column) {
    const Tally tally = sample.tally(column, first);
    if (settleConvention(tally, {}, std::nullopt).kind != Kind::Numeric) continue;
    points |= tally[Shape::PointNumber] > tally[Shape::CommaNumber];
    commas |= tally[Shape::CommaNumber] > tally[Shape::PointNumber];
  }
  return points == commas ? std::nullopt : std::optional(commas ? ',' : '.');
}

/// A character that splits every row of a one-column file alike, and into some numbers.
std::optional<char> unusualDelimiter(const Sample& sample, std::size_t first) {
  const auto rows = std::span(sample.rows).subspan(first);
  for (const char mark : std::string_view(" :~^")) {
    const auto isSplit = [&](const Sample::Row& row) {
      return std::ranges::count(row.text(0), mark) > 0;
    };
    if (rows.size() > 1 && std::ranges::all_of(rows, isSplit) && isText(rows[1].shapes[0]) &&
        std::ranges::any_of(rows[1].text(0), isDigit))
      return mark;
  }
  return std::nullopt;
}

/// Whether the first row is a header, with a warning if the user did not say and it looks like
/// data.
bool settleHeader(const Sample& sample, std::size_t first, std::uint32_t line, Warnings& warnings) {
  const Role role = roleOf(sample, first);
  if (role < Role::PerhapsData) return true;
  const std::string row =
      "Line " + std::to_string(line) + ", " + inQuotes(sample.rows[first].raw(sample.text)) + ", ";
  warnings.push_back(
      role == Role::Data
          ? Warning{"no-header",
                    row + "looks like data, so the columns are named x0, x1 and so on. If it holds "
                          "their names, set `header: true`.",
                    {.line = line}}
          : Warning{"doubtful-header",
                    row + "is taken as the header, though it holds values like those below it. If "
                          "it is data, set `header: false`.",
                    {.line = line}});
  return role != Role::Data;
}

void readHeader(const Sample& sample, std::size_t header, std::size_t body, Dialect& dialect) {
  const Sample::Row& row = sample.rows[header];
  const std::string_view text = sample.text;
  if (hasRowNames(sample, header, body, dialect.delimiter)) {
    dialect.header.emplace_back();
    dialect.warnings.push_back(
        {"row-names",
         "Each row has one cell more than the header, so the first is taken as the row's name, in "
         "a column \"x0\". If the header lacks another name, add it to the file.",
         {}});
  }
  dialect.mostCells = dialect.header.size() + row.cells;
  for (std::uint32_t column = 0; column < row.extent; ++column)
    dialect.header.push_back(copyCell(text, row, column));
  // NumPy's "# x,y", but not "# of items".
  std::string& name = dialect.header[0];
  if (row.raw(text).starts_with("# ") && !name.starts_with("# of ")) name.erase(0, 2);
  if (roleOf(sample, header) == Role::Names) dialect.headerText = row.raw(text);
}

}  // namespace

Dialect settleDialect(const Head& head, const Piece& piece, char delimiter,
                      const ReadOptions& options) {
  const std::string_view text = head.text;
  const auto lineAt = [&](std::size_t at) {
    return head.lines + 1 + countLineEnds(text.substr(0, at));
  };
  const Sample sample(text, piece, options.cells);
  const std::span<const Sample::Row> rows = sample.rows;
  if (rows.empty()) {
    if (piece.openQuote != nowhere) refuseOpenQuote(lineAt(piece.openQuote));
    throw Error("no-rows", options.skipRows > 0U
                               ? "The file is empty below the lines of `skipRows`."
                               : "The file is empty: it has no rows.");
  }

  Dialect dialect{.delimiter = delimiter, .rules = options.cells, .skipFooter = options.skipFooter};
  const auto lineOf = [&](std::size_t row) { return head.lines + 1 + rows[row].line; };
  const auto skip = [&](Skipped sort, std::size_t row) {
    warnOfSkipped(dialect.warnings, sort, lineOf(row), rows[row].raw(text));
  };
  const std::size_t first =
      options.skipRows ? 0 : findFirstRow(sample, options.header.value_or(true));
  for (std::size_t row = 0; row < first; ++row) skip(Skipped::Title, row);
  const bool hasHeader = options.header
                             ? *options.header
                             : settleHeader(sample, first, lineOf(first), dialect.warnings);
  std::size_t body = first + (hasHeader ? 1 : 0);
  if (body < rows.size() && options.unitsRow.value_or(hasHeader && isUnitsRow(sample, body))) {
    if (!options.unitsRow) skip(Skipped::Units, body);
    ++body;
  }
  const std::size_t bodyStart = body == 0 ? 0 : rows[body - 1].end() + 1;
  if (const std::size_t bad = findInvalidUtf8(text.substr(0, bodyStart)); bad != nowhere)
    refuseBytes(lineAt(bad));
  if (piece.runawayQuote < bodyStart) refuseOpenQuote(lineAt(piece.runawayQuote));
  if (body > 0) checkLongRecord(rows[first].raw(text), delimiter, lineOf(first));
  dialect.bodyStart = head.offset + bodyStart;
  dialect.bodyLine = lineAt(bodyStart);

  if (hasHeader) readHeader(sample, first, body, dialect);
  std::uint32_t width = dialect.header.size();
  for (const Sample::Row& row : rows.subspan(body)) {
    if (!hasHeader) dialect.mostCells = std::max(dialect.mostCells, row.cells);
    if (row.extent <= dialect.mostCells) width = std::max(width, row.extent);
  }
  limits::columns.check(width);
  dialect.header.resize(width);
  dialect.footer = Footer(sample, body, width);
  dialect.rules.fromFile = true;
  dialect.rules.semicolons = delimiter == ';';
  dialect.rules.usualDecimal = usualDecimal(sample, body, width);
  if (const auto mark = delimiter == noDelimiter ? unusualDelimiter(sample, first) : std::nullopt) {
    dialect.warnings.push_back(
        {"one-column",
         std::string("No comma, semicolon, tab or bar separates the cells, so the file "
                     "is read as one column. If it has more, set `delimiter: '") +
             *mark + "'`.",
         {}});
  }
  return dialect;
}

}  // namespace infogain::csv
