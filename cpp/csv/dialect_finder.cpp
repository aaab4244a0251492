#include "csv/dialect_finder.hpp"

#include <algorithm>
#include <cassert>
#include <string>

#include "core/limits.hpp"
#include "csv/arff.hpp"
#include "csv/delimiter.hpp"
#include "csv/messages.hpp"
#include "csv/quotes.hpp"
#include "csv/utf8.hpp"

namespace infogain::csv {
namespace {

/// The bytes of the first line with its line end, or `npos`.
std::size_t firstLineSize(std::string_view text) {
  const std::size_t end = text.find_first_of("\r\n");
  return end == npos ? end : end + (text.substr(end).starts_with("\r\n") ? 2 : 1);
}

}  // namespace

std::optional<Dialect> DialectFinder::add(std::string_view bytes, bool isLast) {
  head_.text += bytes;
  if (!isLast && !hasReadPreamble_ && head_.text.size() <= window_) return std::nullopt;
  if (!std::exchange(hasReadPreamble_, true)) readPreamble();
  if (!skipLines(isLast)) return std::nullopt;
  if (isLast) head_.text += '\n';

  constexpr std::size_t largestWindow = 1U << 28U;
  for (Chunk chunk; isLast || head_.text.size() > window_; window_ *= 4) {
    const std::string_view text = std::string_view(head_.text).substr(0, window_);
    const bool isWhole = text.size() == head_.text.size();
    const bool isFinal = isWhole || window_ >= largestWindow;
    if (const auto isArff = startsLikeArff(text); isArff.value_or(!isFinal)) {
      if (auto dialect = isArff ? readArffHeader(head_, text, isFinal, options_) : std::nullopt)
        return dialect;
      continue;
    }
    if (!options_.skipRows && skipComments(text)) return add({}, isLast);
    doubleEscapedQuotes({head_.text.data(), text.size()},
                        options_.delimiter ? std::string_view(&*options_.delimiter, 1) : ",;|\t ");
    const std::string_view table = text.substr(commentSize_);
    const char delimiter = !options_.delimiter         ? findDelimiter(table)
                           : options_.delimiter == ' ' ? findSpacing(table)
                                                       : *options_.delimiter;
    head_.isWhole = isWhole;
    chunk.split(text, 0, delimiter);
    constexpr std::size_t minRows = 5;
    const auto isRow = [&](const Record& record) {
      return commentMarkOf(record.raw(text)).empty();
    };
    const auto rows = static_cast<std::size_t>(std::ranges::count_if(chunk.records, isRow));
    if (isFinal || rows >= minRows ||
        (chunk.records.size() > minRows && window_ > limits::cellBytes.most / 16))
      return sniffDialect(head_, chunk, delimiter, options_);
    // A row too long to be allowed is refused before it is all in memory.
    const std::string_view rest = text.substr(chunk.end);
    const char likely = delimiter == noDelimiter
                            ? findDelimiter(std::string(rest.substr(0, 4096)) + '\n')
                            : delimiter;
    checkLongRecord(rest, likely, head_.lines + chunk.lines + 1);
  }
  return std::nullopt;
}

/// Takes a byte order mark and Excel's "sep=;" line.
void DialectFinder::readPreamble() {
  checkIsText(head_.text);
  if (head_.text.starts_with("\ufeff")) drop(3, 0);
  const std::size_t size = std::min(firstLineSize(head_.text), head_.text.size());
  std::string_view line = std::string_view(head_.text).substr(0, size);
  take(line, "\"");
  if (size > 4096 || line.size() < 5 || !equalsAnyCase(line.substr(0, 4), "sep=")) return;
  const char mark = line[4];
  const auto isPadding = [&](char c) { return c == mark || c == '"' || c == ',' || !isVisible(c); };
  if (!isAscii(mark) || mark == '"' || mark == '\r' || mark == '\n' ||
      !std::ranges::all_of(line.substr(5), isPadding))
    return;
  options_.delimiter = options_.delimiter.value_or(mark);
  drop(size, 1);
}

/// Drops the lines of `skipRows`. False if more are to come.
bool DialectFinder::skipLines(bool isLast) {
  std::string_view rest = head_.text;
  std::uint32_t lines = 0;
  for (; head_.lines + lines < options_.skipRows.value_or(0); ++lines) {
    const std::size_t size = firstLineSize(rest);
    // The last byte so far may be the CR of a CRLF.
    if (size >= rest.size()) {
      rest.remove_prefix(isLast || rest.empty() ? rest.size() : rest.size() - 1);
      break;
    }
    rest.remove_prefix(size);
  }
  drop(head_.text.size() - rest.size(), lines);
  return isLast || head_.lines >= options_.skipRows.value_or(0);
}

/// Drops a block of comments before anything is split, so that its commas and quotes mean nothing.
/// Its last line stays, for that may be the header. False if there is nothing to drop.
bool DialectFinder::skipComments(std::string_view text) {
  std::size_t last = 0;
  std::size_t end = 0;
  std::size_t at = 0;
  for (std::size_t size = 0;; at += size) {
    size = firstLineSize(text.substr(at));
    if (size == npos) return false;
    const std::string_view line = trimmed(text.substr(at, size));
    if (line.empty()) continue;
    if (commentMarkOf(line).empty()) break;
    // "#1" and "#ff0000" start rows of data too.
    if (line[0] == '#' && !isCommentLine(line)) continue;
    last = at;
    end = at + size;
  }
  // Even such lines are not needed to find the separator, if there are enough others.
  if (countLineEnds(text.substr(at, 1U << 16U)) > 3) end = at;
  // By itself, "% change" is more likely a name.
  if (last > 0 || text[0] != '%') commentSize_ = end - last;
  for (std::size_t left = last; left > 0;) {
    const std::size_t size = firstLineSize(text.substr(last - left));
    const std::string_view line = trimmed(text.substr(last - left, size));
    ++head_.lines;
    if (findInvalidUtf8(line) != npos) refuseBytes(head_.lines);
    if (!line.empty()) warnOfSkipped(head_.warnings, Skipped::Title, head_.lines, line);
    left -= size;
  }
  drop(last, 0);
  return last > 0;
}

void DialectFinder::drop(std::size_t bytes, std::uint32_t lines) {
  assert(bytes <= head_.text.size());
  head_.text.erase(0, bytes);
  head_.offset += bytes;
  head_.lines += lines;
}

}  // namespace infogain::csv
