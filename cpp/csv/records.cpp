#include "csv/records.hpp"

#include <bit>
#include <cassert>
#include <utility>

#include "core/error.hpp"
#include "core/limits.hpp"
#include "csv/scanner.hpp"

namespace infogain::csv {
namespace {

/// Each LF, and each CR that no LF follows. The CR of a CRLF is left to be trimmed as a space.
std::uint64_t lineEndsIn(const ByteBlock& block, std::string_view text, std::size_t at) {
  const std::uint64_t feeds = block.find('\n');
  const std::size_t next = at + ByteBlock::size;
  const std::uint64_t feedIsNext = next < text.size() && text[next] == '\n';
  return feeds | (block.find('\r') & ~(feeds >> 1U | feedIsNext << 63U));
}

/// The first blank of each run that follows a cell. `follows` says that a cell's byte came last.
std::uint64_t runStartsIn(const ByteBlock& block, std::uint64_t& follows) {
  const std::uint64_t blanks = block.find(' ') | block.find('\t');
  const std::uint64_t filled = ~(blanks | block.find('\n') | block.find('\r'));
  return blanks & (filled << 1U | std::exchange(follows, filled >> 63U));
}

std::uint32_t extentOf(const Record& record, std::string_view text) {
  std::uint32_t extent = record.cells;
  for (; extent > 0; --extent) {
    std::string_view cell = trimmed(record.raw(text, extent - 1));
    if (cell.size() >= 2 && cell.front() == '"' && cell.back() == '"')
      cell = trimmed(cell.substr(1, cell.size() - 2));
    if (!cell.empty()) break;
  }
  return extent;
}

/// The first quote in a part of `text`, which may be read past the part's end.
[[gnu::always_inline]] inline std::size_t findQuote(std::string_view part, std::string_view text) {
  const std::size_t start = part.data() - text.data();
  for (std::size_t at = 0; at < part.size(); at += ByteBlock::size) {
    if (const std::uint64_t quotes = ByteBlock(text, start + at).find('"'))
      return at + std::countr_zero(quotes);
  }
  return part.size();
}

/// Writes a quoted cell of `text` without its outer quotes and with one of each doubled pair, and
/// perhaps 16 bytes more. Returns where that ends, or null if its quotes are not in order.
char* unescape(const std::string_view& cell, const std::string_view& text, char* to) {
  const char* const end = &cell.back();
  const char* from = &cell[1];
  // The closing quote ends each search, and what is copied past a quote is written over.
  for (;;) {
    std::size_t plain = *from == '"' ? 0 : 1;
    std::size_t read = 1;
    if (text.data() + text.size() - from >= std::ptrdiff_t{sizeof(Bytes)}) [[likely]] {
      const auto bytes = simd::load<Bytes>(from);
      simd::store(to, bytes);
      read = sizeof bytes;
      plain = std::countr_zero(bitsOf(bytes == '"') | 1U << read);
    } else {
      *to = *from;
    }
    from += plain;
    to += plain;
    if (plain == read) continue;
    if (from == end) return to;
    if (from + 1 == end || from[1] != '"') return nullptr;
    from += 2;
    ++to;
  }
}

/// A trimmed cell of `text` without its quotes, or as it is if they are not in order. If doubled
/// quotes must be undone, it is written to `spare`, which moves past it.
[[gnu::always_inline]] inline std::string_view unquote(std::string_view cell, std::string_view text,
                                                       char*& spare) {
  if (cell.size() < 2 || cell.front() != '"' || cell.back() != '"') return cell;
  const std::string_view inner = cell.substr(1, cell.size() - 2);
  if (findQuote(inner, text) >= inner.size()) return trimmed(inner);
  char* const end = unescape(cell, text, spare);
  return end ? trimmed({std::exchange(spare, end), end}) : cell;
}

}  // namespace

std::uint32_t countLineEnds(std::string_view text) {
  std::uint32_t count = 0;
  char previous = 0;
  for (const char c : text) {
    count += c == '\r' || (c == '\n' && previous != '\r');
    previous = c;
  }
  return count;
}

std::string_view commentMarkOf(std::string_view line) {
  for (const std::string_view mark : {"#", "%", "!", "//"}) {
    if (line.starts_with(mark)) return mark;
  }
  return {};
}

bool isCommentLine(std::string_view line) {
  const std::string_view mark = commentMarkOf(line);
  line.remove_prefix(mark.size());
  return !mark.empty() && (line.empty() || line[0] == ' ' || line[0] == mark[0]);
}

void Chunk::split(std::string_view text, std::size_t begin, char delimiter) {
  assert(begin <= text.size() && text.size() <= UINT32_MAX);
  records.clear();
  lines = 0;
  std::uint32_t* next = renew(bounds_, text.size() - begin + ByteBlock::size).data();
  const std::uint32_t* recordStart = next;
  *next++ = static_cast<std::uint32_t>(begin) - 1;
  std::uint32_t linesBefore = 0;
  std::uint64_t followsCell = 0;
  std::uint64_t quotedLineEnds = 0;

  QuoteScanner quotes(text, delimiter);
  for (std::size_t at = begin; at < text.size(); at += ByteBlock::size) {
    const ByteBlock block(text, at);
    const std::uint64_t unquoted = ~quotes.quotedIn(block, at);
    const std::uint64_t lineEnds = lineEndsIn(block, text, at);
    const std::uint64_t delimiters =
        delimiter == spaceRuns ? runStartsIn(block, followsCell) : block.find(delimiter);
    const std::uint64_t bounds = (delimiters | lineEnds) & unquoted;

    // Writing eight offsets at a time, needed or not, avoids a mispredicted branch.
    std::uint32_t* written = next;
    for (std::uint64_t rest = bounds; rest != 0;) {
      for (int i = 0; i < 8; ++i, rest &= rest - 1) *written++ = at + std::countr_zero(rest);
    }
    for (std::uint64_t ends = lineEnds & unquoted; ends != 0; ends &= ends - 1) {
      const std::uint64_t upToEnd = ends ^ (ends - 1);
      const std::uint32_t* recordEnd = next + std::popcount(bounds & upToEnd) - 1;
      Record record{recordStart, static_cast<std::uint32_t>(recordEnd - recordStart), 0, lines};
      record.extent = extentOf(record, text);
      if (record.extent > 0) records.push_back(record);
      recordStart = recordEnd;
      lines = linesBefore + std::popcount(lineEnds & upToEnd);
    }
    quotedLineEnds |= lineEnds & ~unquoted;
    next += std::popcount(bounds);
    linesBefore += std::popcount(lineEnds);
  }
  end = *recordStart + 1U;
  strayQuote = quotes.stray;
  unclosedQuote = quotes.unclosed;
  openQuote = quotes.open();
  hasQuotedLineEnd = quotedLineEnds != 0;
  hasBackslashQuote = quotes.hasBackslashQuote;
}

std::vector<std::size_t> chunkStarts(std::string_view text, char delimiter, std::size_t size,
                                     bool followsQuotes) {
  std::vector<std::size_t> starts{0};
  QuoteScanner quotes(text, delimiter);
  for (std::size_t at = 0; at + size / 2 < text.size(); at += ByteBlock::size) {
    const bool isDue = at >= starts.back() + size;
    if (!isDue && !followsQuotes) continue;
    const ByteBlock block(text, at);
    const std::uint64_t quoted = followsQuotes ? quotes.quotedIn(block, at) : 0;
    if (const std::uint64_t ends = isDue ? lineEndsIn(block, text, at) & ~quoted : 0)
      starts.push_back(at + std::countr_zero(ends) + 1);
  }
  return starts;
}

void checkLongRecord(std::string_view record, char delimiter, std::uint32_t line) try {
  if (record.size() <= limits::columns.most) return;
  QuoteScanner quotes(record, delimiter);
  std::size_t cellStart = 0;
  std::size_t cells = 1;
  const auto checkCell = [&](std::size_t cellEnd) {
    if (cellEnd - cellStart > limits::cellBytes.most) limits::cellBytes.refuse();
  };
  for (std::size_t at = 0; at < record.size(); at += ByteBlock::size) {
    const ByteBlock block(record, at);
    const std::uint64_t bounds = ~quotes.quotedIn(block, at) & block.find(characterOf(delimiter));
    if (bounds == 0) continue;
    checkCell(at + std::countr_zero(bounds));
    cellStart = at + std::bit_width(bounds);
    cells += std::popcount(bounds);
    if (cells > limits::columns.most) limits::columns.refuse();
  }
  checkCell(record.size());
} catch (const Error& error) {
  throw Error(error.code(), "Line " + std::to_string(line) + ": " + error.what(), {.line = line});
}

void CellReader::fetch(std::span<const Record> rows, std::uint32_t first,
                       std::uint32_t last) const {
  constexpr std::uint32_t cacheLine = 64;
  std::uint32_t touched = 0;
  for (const Record& row : rows) {
    if (last >= row.cells) continue;
    for (std::uint32_t cell = first; cell <= last; cell += cacheLine / sizeof *row.bounds)
      touched += row.bounds[cell];
    for (std::uint32_t at = row.begin(first); at < row.bounds[last + 1]; at += cacheLine)
      touched += static_cast<std::uint8_t>(text_[at]);
  }
  [[maybe_unused]] const volatile std::uint32_t kept = touched;
}

Texts CellReader::read(std::span<const Record> rows, std::uint32_t column) {
  cells_.resize(rows.size());
  const std::string_view text = text_;
  char* spare = nullptr;
  std::string_view* cell = cells_.data();
  for (const Record& row : rows) {
    std::string_view raw;
    if (column < row.extent) raw = row.raw(text, column);
    if (!raw.empty() && (static_cast<signed char>(raw.front()) <= '"' || !isVisible(raw.back()))) {
      if (!spare)
        spare = renew(unescaped_, rows.back().end() - rows.front().begin() + sizeof(Bytes)).data();
      raw = unquote(trimmed(raw), text, spare);
    }
    *cell++ = raw;
  }
  return {cells_, text_};
}

std::string copyCell(std::string_view text, const Record& record, std::uint32_t cell) {
  if (cell >= record.extent) return {};
  const std::string_view raw = trimmed(record.raw(text, cell));
  std::string copy(raw);
  char* spare = copy.data();
  return raw.starts_with('"') ? std::string(unquote(raw, raw, spare)) : copy;
}

}  // namespace infogain::csv
