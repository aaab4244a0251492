#include "csv/records.hpp"

#include <bit>

#include "core/error.hpp"
#include "core/limits.hpp"
#include "csv/scanner.hpp"

namespace infogain::csv {
namespace {

/// Each LF, and each CR that no LF follows. The CR of a CRLF is left to be trimmed as a space.
std::uint64_t lineEndsIn(const Stretch& stretch, std::string_view text, std::size_t at) {
  const std::uint64_t feeds = stretch.find('\n');
  const std::size_t next = at + Stretch::size;
  const std::uint64_t feedIsNext = next < text.size() && text[next] == '\n';
  return feeds | (stretch.find('\r') & ~(feeds >> 1U | feedIsNext << 63U));
}

std::uint32_t extentOf(const Record& record, const char* text) {
  std::uint32_t extent = record.cells;
  for (; extent > 0; --extent) {
    std::string_view cell = trimmed(record.raw(text, extent - 1));
    if (cell.size() >= 2 && cell.front() == '"' && cell.back() == '"')
      cell = trimmed(cell.substr(1, cell.size() - 2));
    if (!cell.empty()) break;
  }
  return extent;
}

}  // namespace

void Piece::split(std::string_view text, std::size_t begin, char delimiter) {
  records.clear();
  lines = 0;
  std::uint32_t* next = bounds_.take(text.size() - begin + Stretch::size).data();
  const std::uint32_t* recordStart = next;
  *next++ = static_cast<std::uint32_t>(begin) - 1;
  std::uint32_t linesBefore = 0;

  QuoteScanner quotes(text, delimiter);
  for (std::size_t at = begin; at < text.size(); at += Stretch::size) {
    const Stretch stretch(text, at);
    const std::uint64_t unquoted = ~quotes.quotedIn(stretch, at);
    const std::uint64_t lineEnds = lineEndsIn(stretch, text, at);
    const std::uint64_t bounds = (stretch.find(delimiter) | lineEnds) & unquoted;

    // Writing eight at a time, wanted or not, spares a branch that cannot be predicted.
    std::uint32_t* written = next;
    for (std::uint64_t rest = bounds; rest != 0;) {
      for (int i = 0; i < 8; ++i, rest &= rest - 1) *written++ = at + std::countr_zero(rest);
    }
    for (std::uint64_t ends = lineEnds & unquoted; ends != 0; ends &= ends - 1) {
      const std::uint64_t upToEnd = ends ^ (ends - 1);
      const std::uint32_t* recordEnd = next + std::popcount(bounds & upToEnd) - 1;
      Record record{recordStart, static_cast<std::uint32_t>(recordEnd - recordStart), 0, lines};
      record.extent = extentOf(record, text.data());
      if (record.extent > 0) records.push_back(record);
      recordStart = recordEnd;
      lines = linesBefore + std::popcount(lineEnds & upToEnd);
    }
    next += std::popcount(bounds);
    linesBefore += std::popcount(lineEnds);
  }
  end = *recordStart + 1U;
  strayQuote = quotes.stray;
  runawayQuote = quotes.runaway;
  openQuote = quotes.open();
}

std::vector<std::size_t> pieceStarts(std::string_view text, char delimiter, std::size_t size) {
  std::vector<std::size_t> starts{0};
  QuoteScanner quotes(text, delimiter);
  for (std::size_t at = 0; at + size / 2 < text.size(); at += Stretch::size) {
    const Stretch stretch(text, at);
    const std::uint64_t quoted = quotes.quotedIn(stretch, at);
    if (at < starts.back() + size) continue;
    if (const std::uint64_t ends = lineEndsIn(stretch, text, at) & ~quoted)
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
  for (std::size_t at = 0; at < record.size(); at += Stretch::size) {
    const Stretch stretch(record, at);
    const std::uint64_t bounds = ~quotes.quotedIn(stretch, at) & stretch.find(delimiter);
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

std::string_view unquote(char* cell, std::size_t size) {
  const std::string_view typed(cell, size);
  if (size < 2 || typed.back() != '"') return typed;
  const std::string_view inner = typed.substr(1, size - 2);
  const std::size_t firstQuote = inner.find('"');
  if (firstQuote == nowhere) return trimmed(inner);
  for (std::size_t at = firstQuote; at != nowhere; at = inner.find('"', at + 2)) {
    if (at + 1 == inner.size() || inner[at + 1] != '"') return typed;
  }
  std::size_t kept = firstQuote;
  for (std::size_t at = firstQuote; at < inner.size(); ++at) {
    const char c = inner[at];
    cell[1 + kept++] = c;
    at += c == '"';
  }
  return trimmed(inner.substr(0, kept));
}

std::string copyCell(const char* text, const Record& record, std::uint32_t cell) {
  if (cell >= record.cells) return {};
  std::string copy(trimmed(record.raw(text, cell)));
  return copy.starts_with('"') ? std::string(unquote(copy.data(), copy.size())) : copy;
}

}  // namespace infogain::csv
