#include "csv/row_stream.hpp"

#include <algorithm>
#include <atomic>
#include <cassert>
#include <utility>

#include "core/limits.hpp"
#include "csv/messages.hpp"
#include "csv/quotes.hpp"
#include "csv/utf8.hpp"

namespace infogain::csv {

Task<> RowStream::add(Context& context, std::string_view bytes, bool isLast) {
  const std::uint64_t seen = std::exchange(bytesSeen_, bytesSeen_ + bytes.size());
  if (seen < dialect_.bodyStart)
    bytes.remove_prefix(std::min<std::uint64_t>(bytes.size(), dialect_.bodyStart - seen));
  text_.erase(0, std::exchange(used_, 0));
  line_ = nextLine_;
  text_ += bytes;
  if (isLast) text_ += '\n';
  rows_.clear();
  if (!isLast && text_.size() < nextScanSize_) co_return;

  std::string_view text = text_;
  // Whether a CR ends a line by itself depends on the byte after it.
  if (text.ends_with('\r')) text.remove_suffix(1);
  const Faults faults = co_await split(context, text, isLast);
  const std::size_t complete = used_;
  const std::uint32_t lineAfter = nextLine_;

  // Rows that may be a footer wait to see whether data follows them.
  const std::size_t count = rows_.size() - footerSize(isLast);
  if (count < rows_.size() && !isLast) {
    used_ = rows_[count].begin();
    nextLine_ = rows_[count].line;
  }
  const std::vector<Record> footer(rows_.begin() + static_cast<std::ptrdiff_t>(count), rows_.end());
  accept(count, faults);
  refuseFaultBefore(used_, faults);
  if (faults.strayQuote < used_ && firstStrayQuoteLine_ == 0)
    firstStrayQuoteLine_ = lineAt(faults.strayQuote);
  checkLongRecord(text.substr(complete), dialect_.delimiter, lineAfter);
  nextScanSize_ = 2 * (text_.size() - used_);
  if (!isLast) co_return;

  refuseFaultBefore(text_.size(), faults);
  for (const Record& row : footer) {
    if (!dialect_.skipFooter) warnOfSkipped(skipped_, Skipped::Footer, row.line, row.raw(text));
  }
}

/// Fills `rows_` with every complete record, and sets `used_` and `nextLine_` to follow them.
Task<RowStream::Faults> RowStream::split(Context& context, std::string_view text, bool isLast) {
  constexpr std::size_t chunkBytes = 1U << 16U;
  const std::vector<std::size_t> starts =
      chunkStarts(text, dialect_.delimiter, chunkBytes, hasLinesInCells_);
  if (chunks_.size() < starts.size()) chunks_.resize(starts.size());
  std::vector<std::size_t> invalid(starts.size());
  std::atomic<bool> isRewritten = false;
  const char delimiter = characterOf(dialect_.delimiter);
  co_await context.parallelFor(
      {.items = starts.size(), .cellsPerItem = text.size() / starts.size() / 8},
      [&](std::size_t index, unsigned) {
        const std::size_t begin = starts[index];
        const std::size_t end = index + 1 < starts.size() ? starts[index + 1] : text.size();
        Chunk& chunk = chunks_[index];
        chunk.split(text.substr(0, end), begin, dialect_.delimiter);
        if (chunk.hasBackslashQuote &&
            doubleEscapedQuotes({&text_[begin], end - begin}, {&delimiter, 1}))
          isRewritten = true;
        const std::size_t bad = findInvalidUtf8(text.substr(begin, chunk.end - begin));
        invalid[index] = bad == npos ? bad : begin + bad;
      });

  if (isRewritten) co_return co_await split(context, text, isLast);
  // A chunk that ends before the next starts was cut inside quotes: split again, following them.
  for (std::size_t index = 1; index < starts.size() && !hasLinesInCells_; ++index) {
    hasLinesInCells_ = chunks_[index - 1].end != starts[index];
    if (hasLinesInCells_) co_return co_await split(context, text, isLast);
  }

  Faults faults{.invalidByte = std::ranges::min(invalid)};
  for (const Chunk& chunk : std::span(chunks_).first(starts.size())) {
    const auto added = rows_.insert(rows_.end(), chunk.records.begin(), chunk.records.end());
    std::for_each(added, rows_.end(), [line = nextLine_](Record& record) { record.line += line; });
    nextLine_ += chunk.lines;
    used_ = chunk.end;
    hasQuotedLineEnd_ |= chunk.hasQuotedLineEnd;
    faults.openQuote =
        std::min({faults.openQuote, chunk.unclosedQuote, isLast ? chunk.openQuote : npos});
    faults.strayQuote = std::min(faults.strayQuote, chunk.strayQuote);
  }
  co_return faults;
}

/// How many of the last rows are a footer or, before the end, may be.
std::size_t RowStream::footerSize(bool isLast) const {
  if (dialect_.skipFooter) return std::min<std::size_t>(*dialect_.skipFooter, rows_.size());
  std::size_t size = 0;
  while (size < rows_.size() && size <= Footer::maxRows &&
         dialect_.footer.matches(rows_[rows_.size() - 1 - size], text_, dialect_.rules))
    ++size;
  // A footer has data above it: a lone "Total,5" is a row.
  const auto isData = [&](const Record& row) {
    return !dialect_.isComment(row, text_) && row.raw(text_) != dialect_.headerText;
  };
  const bool followsData =
      rowCount_ > 0 || std::ranges::any_of(std::span(rows_).first(rows_.size() - size), isData);
  return isLast && (size > Footer::maxRows || !followsData) ? 0 : size;
}

/// Checks the first `count` rows in order, and keeps those that are data.
void RowStream::accept(std::size_t count, const Faults& faults) {
  const std::size_t width = dialect_.header.size();
  const std::string_view header = dialect_.headerText;
  const std::string_view text = text_;
  // Files that were joined end to end repeat their header, at times with a byte order mark.
  const auto isHeader = [=](const Record& row) {
    return !header.empty() && (text[row.begin()] == header[0] || !isAscii(text[row.begin()])) &&
           row.end() - row.begin() - header.size() <= 4 && row.raw(text) == header;
  };
  // Most blocks can hold neither a fault nor a row that is past a limit.
  const bool isSafe = std::min(faults.invalidByte, faults.openQuote) == npos &&
                      text_.size() <= limits::columns.most;
  const bool isSpaced = dialect_.delimiter == spaceRuns;
  const std::uint32_t first = rowCount_;
  std::uint32_t kept = 0;
  std::uint32_t expectedLine = first == 0 ? 0 : lineOf(first);
  for (const Record& row : std::span(rows_).first(count)) {
    if (!isSafe) {
      refuseFaultBefore(row.end(), faults);
      checkLongRecord(text.substr(row.begin(), row.end() - row.begin()), dialect_.delimiter,
                      row.line);
    }
    if ((row.cells != width || isSpaced) && dialect_.isComment(row, text)) {
      warnOfSkipped(skipped_, Skipped::Comment, row.line, row.raw(text));
      continue;
    }
    if (row.extent > widest_) {
      if (row.extent > dialect_.maxCells)
        refuseLongRow(row.line, row.line + countLineEnds(row.raw(text)), row.extent, width,
                      characterOf(dialect_.delimiter));
      widest_ = row.extent;
    }
    if (isHeader(row)) {
      warnOfSkipped(skipped_, Skipped::RepeatedHeader, row.line, header);
      continue;
    }
    if (row.cells < width && shortRows_++ == 0) firstShortLine_ = row.line;
    if (row.line != expectedLine) {
      jumps_.push_back({first + kept, row.line});
      if (kept > 0) checkSpan(rows_[kept - 1]);
    }
    expectedLine = row.line + 1;
    if (Record& place = rows_[kept++]; &place != &row) place = row;
  }
  if (kept > 0) checkSpan(rows_[kept - 1]);
  rows_.resize(kept);
  rowCount_ += kept;
  if (rowCount_ > limits::rows.most) limits::rows.refuse();
}

/// Warns of the first row whose quoted cell seems to hold other rows.
void RowStream::checkSpan(const Record& row) {
  // In a file of many such cells, a stray quote runs into the next of them, and is refused.
  constexpr std::uint32_t maxChecks = 1000;
  if (!hasQuotedLineEnd_ || spansChecked_ == maxChecks || !swallowing_.empty()) return;
  const auto cells =
      trimmed(std::string_view(text_).substr(row.begin(), row.bounds[row.extent] - row.begin()));
  const std::uint32_t lines = countLineEnds(cells);
  if (lines == 0) return;
  ++spansChecked_;
  if (looksLikeRows(cells, characterOf(dialect_.delimiter), dialect_.header.size()))
    warnOfSwallowedRows(swallowing_, row.line, row.line + lines);
}

void RowStream::refuseFaultBefore(std::size_t offset, const Faults& faults) const {
  if (std::min(faults.invalidByte, faults.openQuote) >= offset) return;
  if (faults.invalidByte < faults.openQuote) refuseBytes(lineAt(faults.invalidByte));
  const std::size_t next = findClosingQuote(text_, faults.openQuote);
  refuseOpenQuote(lineAt(faults.openQuote), next == npos ? 0 : lineAt(next));
}

std::uint32_t RowStream::lineAt(std::size_t offset) const {
  return line_ + countLineEnds(std::string_view(text_).substr(0, offset));
}

std::uint32_t RowStream::lineOf(std::uint32_t row) const {
  assert(!jumps_.empty() && row <= rowCount_);
  const Jump& jump = *(std::ranges::upper_bound(jumps_, row, {}, &Jump::row) - 1);
  return jump.line + (row - jump.row);
}

double RowStream::shareUsed() const {
  const std::size_t unused = text_.size() - used_;
  return unused < bytesSeen_ ? 1 - static_cast<double>(unused) / static_cast<double>(bytesSeen_)
                             : 0;
}

Warnings RowStream::warnings() const {
  Warnings all = skipped_;
  all.insert(all.end(), swallowing_.begin(), swallowing_.end());
  if (shortRows_ > 0) {
    const std::string others = shortRows_ > 1 ? ", as " + counted(shortRows_ - 1, "later row") +
                                                    (shortRows_ > 2 ? " do" : " does")
                                              : "";
    all.push_back({"short-rows",
                   "Line " + std::to_string(firstShortLine_) +
                       " has fewer cells than the table's " +
                       counted(dialect_.header.size(), "column") + others +
                       ". The cells that a row lacks are taken as missing, at its end. If the "
                       "separator was mistaken, set `delimiter`.",
                   {.line = firstShortLine_}});
  }
  if (firstStrayQuoteLine_ > 0) {
    all.push_back({"stray-quote",
                   "A cell on line " + std::to_string(firstStrayQuoteLine_) +
                       " goes on after its closing quote. Such cells are kept as typed, with their "
                       "quotes. Within a quoted cell, write each quote twice.",
                   {.line = firstStrayQuoteLine_}});
  }
  return all;
}

}  // namespace infogain::csv
