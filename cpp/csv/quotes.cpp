#include "csv/quotes.hpp"

#include <algorithm>
#include <utility>

namespace infogain::csv {
namespace {

bool isLineEnd(char c) { return c == '\n' || c == '\r'; }

/// Whether every quote opens a cell, closes one, or is within one and follows `escape`.
bool isWellQuoted(std::string_view line, std::string_view delimiters, char escape) {
  enum : std::uint8_t { Before, Plain, Quoted, After } state = Before;
  for (std::size_t at = 0; at < line.size(); ++at) {
    const char c = line[at];
    if (state == Quoted) {
      if (c == escape && (escape == '\\' || line.substr(at + 1).starts_with('"'))) {
        ++at;
      } else if (c == '"') {
        state = After;
      }
    } else if (std::ranges::count(delimiters, c) > 0) {
      state = Before;
    } else if (c != ' ') {
      if (state == After || (state == Plain && c == '"')) return false;
      state = c == '"' ? Quoted : Plain;
    }
  }
  return state != Quoted;
}

}  // namespace

bool doubleEscapedQuotes(std::span<char> text, std::string_view delimiters) {
  const std::string_view all(text.data(), text.size());
  bool isChanged = false;
  for (std::size_t at = all.find("\\\""); at != npos;) {
    const std::size_t begin = all.rend() - std::find_if(all.rend() - at, all.rend(), isLineEnd);
    const std::size_t end = std::find_if(all.begin() + at, all.end(), isLineEnd) - all.begin();
    if (end == all.size()) break;
    const std::string_view line = all.substr(begin, end - begin);
    if (isWellQuoted(line, delimiters, '\\') && !isWellQuoted(line, delimiters, '"')) {
      for (at = begin; at < end; ++at) {
        if (text[at] != '\\' || (text[at + 1] != '"' && text[at + 1] != '\\')) continue;
        isChanged |= text[at + 1] == '"';
        text[at] = text[at + 1];
        ++at;
      }
    }
    at = all.find("\\\"", end);
  }
  return isChanged;
}

bool looksLikeRows(std::string_view record, char delimiter, std::size_t width) {
  std::uint32_t rows = 0;
  std::uint32_t others = 0;
  for (std::string_view rest = record; !rest.empty();) {
    const std::string_view line =
        rest.substr(0, std::ranges::find_if(rest, isLineEnd) - rest.begin());
    rest.remove_prefix(std::min(line.size() + 1, rest.size()));
    if (line.empty()) continue;
    ++(std::cmp_equal(std::ranges::count(line, delimiter) + 1, width) ? rows : others);
    if (others > 1 + (rows / 10)) return false;
  }
  // Two lines of an address may each have one comma by chance.
  return rows > 1 + (2 * others) && (rows * (width - 1) >= 6 || rows >= 50);
}

std::size_t findClosingQuote(std::string_view text, std::size_t open) {
  std::size_t at = text.find('"', open + 1);
  while (at != npos && text.substr(at + 1).starts_with('"')) at = text.find('"', at + 2);
  return at;
}

}  // namespace infogain::csv
