#include "csv/dialect.hpp"

#include <algorithm>
#include <iterator>
#include <span>
#include <utility>

#include "core/limits.hpp"
#include "csv/header.hpp"
#include "csv/messages.hpp"
#include "csv/subheader.hpp"
#include "csv/utf8.hpp"

namespace infogain::csv {
namespace {

/// The decimal mark of the columns that show theirs, as "1,5" does, if they agree.
std::optional<char> usualDecimal(const Sample& sample, std::size_t first, std::uint32_t width) {
  bool points = false;
  bool commas = false;
  for (std::uint32_t column = 0; column < std::min(width, Sample::maxColumns); ++column) {
    const Tally tally = sample.tally(column, first);
    if (inferConvention(tally, {}, std::nullopt).kind != Kind::Numeric) continue;
    points |= tally[Shape::PointNumber] > tally[Shape::CommaNumber];
    commas |= tally[Shape::CommaNumber] > tally[Shape::PointNumber];
  }
  return points == commas ? std::nullopt : std::optional(commas ? ',' : '.');
}

/// A character that is in every row of a one-column file, among digits: "a:1", "b:2".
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

/// The phases of `sniffDialect`. Each uses what those before it found.
struct Sniffer {
  const Head& head;
  const Chunk& chunk;
  const ReadOptions& options;
  Dialect dialect;
  const Sample sample{head.text, chunk, {options.cells}};
  /// Rows of the sample: the first of the table, and the first of its data.
  std::size_t first = 0;
  std::size_t body = 0;
  bool hasHeader = false;
  /// The row under the header holds items that complete its names.
  bool hasItems = false;

  void requireRows() const {
    if (!sample.rows.empty()) return;
    if (chunk.openQuote != npos) refuseOpenQuote(lineAt(chunk.openQuote));
    throw Error("no-rows", options.skipRows > 0U
                               ? "The file is empty below the lines of `skipRows`."
                               : "The file is empty: it has no rows.");
  }

  void skipTitles() {
    if (!options.skipRows)
      first = findFirstRow(sample, dialect.delimiter, options.header.value_or(true));
    hasItems = first > 0 && dialect.delimiter != spaceRuns && options.header != false &&
               !options.unitsRow && startsSplitHeader(sample, first - 1) &&
               roleOfLabels(sample, first) != Role::Data;
    if (hasItems) --first;
    for (std::size_t row = 0; row < first; ++row) skip(Skipped::Title, row);
  }

  void detectHeader() {
    Role role = options.header || hasItems ? Role::Names : roleOf(sample, first);
    if (role == Role::Unknown) role = roleOfLabels(sample, first);
    hasHeader = options.header.value_or(role != Role::Data);
    if (role >= Role::PerhapsData)
      warnOfHeader(dialect.warnings, hasHeader, lineOf(first), sample.rows[first].raw(head.text));
    body = first + (hasHeader ? 1 : 0);
  }

  void skipSubheaders() {
    if (body == sample.rows.size() || options.unitsRow == false) return;
    if (options.unitsRow) {
      ++body;
    } else if (hasHeader && !hasItems && isUnitsRow(sample, body)) {
      hasItems = fillsGaps(sample, body);
      skip(hasItems ? Skipped::ExtraHeader : Skipped::Units, body++);
    } else if (hasItems || (hasHeader && isExtraHeader(sample, body))) {
      hasItems = true;
      skip(Skipped::ExtraHeader, body++);
    } else {
      return;
    }
    constexpr std::size_t maxHeaderRows = 4;
    while (hasHeader && body < first + maxHeaderRows && isExtraHeader(sample, body))
      skip(Skipped::ExtraHeader, body++);
  }

  /// The row stream starts there, so what lies above is validated here.
  void locateBody() {
    const std::size_t start = body == 0 ? 0 : sample.rows[body - 1].end() + 1;
    if (const std::size_t bad = findInvalidUtf8(sample.text.substr(0, start)); bad != npos)
      refuseBytes(lineAt(bad));
    if (chunk.unclosedQuote < start) refuseOpenQuote(lineAt(chunk.unclosedQuote));
    if (body > 0)
      checkLongRecord(sample.rows[first].raw(head.text), dialect.delimiter, lineOf(first));
    dialect.bodyStart = head.offset + start;
    dialect.bodyLine = lineAt(start);
  }

  void readNames() {
    if (!hasHeader) return;
    const Sample::Row& row = sample.rows[first];
    if (hasRowNames(sample, first, body, dialect.delimiter)) {
      dialect.header.emplace_back();
      warnOfRowNames(dialect.warnings);
    }
    std::vector<std::string> names = cellsOf(row);
    if (dialect.delimiter == spaceRuns && body < sample.rows.size() &&
        namesAfterMark(row, sample.rows[body].extent))
      names.erase(names.begin());
    if (hasItems) joinItems(names, cellsOf(sample.rows[first + 1]));
    dialect.maxCells = dialect.header.size() + std::max<std::size_t>(row.cells, names.size());
    std::ranges::move(names, std::back_inserter(dialect.header));
    // NumPy's "# x,y", but not "# of items". Only below other comments is "% x" one too.
    std::string& name = dialect.header[0];
    const std::string_view line = row.raw(head.text);
    const bool isMarked =
        line.starts_with("# ") || (line.starts_with("% ") && first == 0 && !head.warnings.empty());
    if (isMarked && name.starts_with(line.substr(0, 2)) && !name.substr(2).starts_with("of "))
      name = std::string(trimmed(std::string_view(name).substr(2)));
    if (roleOf(sample, first) == Role::Names) dialect.headerText = row.raw(head.text);
  }

  void countColumns() {
    std::uint32_t width = dialect.header.size();
    for (const Sample::Row& row : std::span(sample.rows).subspan(body)) {
      if (width > 0 && dialect.isComment(row, head.text)) continue;
      if (!hasHeader) dialect.maxCells = std::max(dialect.maxCells, row.cells);
      if (row.extent <= dialect.maxCells) width = std::max(width, row.extent);
    }
    limits::columns.check(width);
    dialect.header.resize(width);
    dialect.footer =
        Footer(sample, body, width, head.isWhole && sample.rows.size() == chunk.records.size());
    if (dialect.delimiter != noDelimiter) return;
    if (const auto mark = unusualDelimiter(sample, first)) warnOfOneColumn(dialect.warnings, *mark);
  }

  void inferCellRules() {
    dialect.rules = {options.cells};
    dialect.rules.fromFile = true;
    dialect.rules.semicolons = dialect.delimiter == ';';
    dialect.rules.usualDecimal = usualDecimal(sample, body, dialect.header.size());
  }

  [[nodiscard]] std::vector<std::string> cellsOf(const Record& row) const {
    std::vector<std::string> texts(row.extent);
    for (std::uint32_t column = 0; column < row.extent; ++column)
      texts[column] = copyCell(head.text, row, column);
    return texts;
  }
  [[nodiscard]] std::uint32_t lineOf(std::size_t row) const {
    return head.lines + 1 + sample.rows[row].line;
  }
  [[nodiscard]] std::uint32_t lineAt(std::size_t offset) const {
    return head.lines + 1 + countLineEnds(sample.text.substr(0, offset));
  }
  void skip(Skipped reason, std::size_t row) {
    warnOfSkipped(dialect.warnings, reason, lineOf(row), sample.rows[row].raw(head.text));
  }
};

}  // namespace

Dialect sniffDialect(const Head& head, const Chunk& chunk, char delimiter,
                     const ReadOptions& options) {
  Sniffer sniffer{
      head,
      chunk,
      options,
      {.delimiter = delimiter, .skipFooter = options.skipFooter, .warnings = head.warnings}};
  sniffer.requireRows();
  sniffer.skipTitles();
  sniffer.detectHeader();
  sniffer.skipSubheaders();
  sniffer.locateBody();
  sniffer.readNames();
  sniffer.countColumns();
  sniffer.inferCellRules();
  return std::move(sniffer.dialect);
}

}  // namespace infogain::csv
