#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <string_view>

#include "cells/byte_block.hpp"
#include "csv/records.hpp"

namespace infogain::csv {

/// Follows the quoting of a text from the start of a record. A quote opens only at the start of a
/// cell, so the one in `5" nail` is an ordinary character.
class QuoteScanner {
 public:
  QuoteScanner(std::string_view text, char delimiter)
      : text_(text), delimiter_(characterOf(delimiter)) {}

  /// The bytes that are within quotes. Call it for each block in turn.
  std::uint64_t quotedIn(const ByteBlock& block, std::size_t at) {
    const std::uint64_t quotes = block.find('"');
    const std::uint64_t before = isOpen_ ? ~std::uint64_t{0} : 0;
    return quotes == 0 ? before : quotedBy(quotes, block, at, before);
  }

  /// The quote that is still open, or `npos`.
  [[nodiscard]] std::size_t open() const { return isOpen_ ? openedAt_ : npos; }

  /// The first cell that goes on after its closing quote, as `"Big" Jim` does.
  std::size_t stray = npos;
  /// The first such cell that has run over a line end, which means that its quote was not closed.
  std::size_t unclosed = npos;
  bool hasBackslashQuote = false;

 private:
  std::uint64_t quotedBy(std::uint64_t quotes, const ByteBlock& block, std::size_t at,
                         std::uint64_t before) {
    const std::uint64_t endedInBackslash = at > 0 && text_[at - 1] == '\\';
    hasBackslashQuote |= (quotes & (block.find('\\') << 1U | endedInBackslash)) != 0;
    // A prefix XOR gives the answer if every quote is at the edge of a cell or is doubled.
    std::uint64_t quoted = quotes;
    for (unsigned shift = 1; shift < ByteBlock::size; shift *= 2) quoted ^= quoted << shift;
    quoted ^= before;
    const std::uint64_t edges = block.find(delimiter_) | block.find('\n') | block.find('\r');
    const std::uint64_t opening = quotes & quoted & ~(quotes << 1U);
    const std::uint64_t closing = quotes & ~quoted;
    if ((opening & ~(edges << 1U)) != 0 || (closing & ~((edges | quotes) >> 1U)) != 0)
      return quotedOneByOne(quotes, at, before);
    if (opening != 0) openedAt_ = at + std::bit_width(opening) - 1;
    isOpen_ = quoted >> 63U != 0;
    return quoted;
  }

  std::uint64_t quotedOneByOne(std::uint64_t quotes, std::size_t at, std::uint64_t quoted) {
    for (; quotes != 0; quotes &= quotes - 1) {
      const int bit = std::countr_zero(quotes);
      if (toggles(at + bit)) quoted ^= ~std::uint64_t{0} << bit;
    }
    return quoted;
  }

  bool toggles(std::size_t at) {
    if (isOpen_) {
      closedAt_ = at;
      if (!isAtEdge(at, 1) && text_[at + 1] != '"') noteStray(at);
    } else if (at == 0 || at - 1 != closedAt_) {
      if (!isAtEdge(at, -1)) return false;
      openedAt_ = at;
    }
    isOpen_ = !isOpen_;
    return true;
  }

  /// Whether only spaces lie between this place and the edge of its cell, in this direction.
  [[nodiscard]] bool isAtEdge(std::size_t at, int step) const {
    for (at += step; at < text_.size(); at += step) {
      const char c = text_[at];
      if (c == delimiter_ || c == '\n' || c == '\r' || (c == '\t' && delimiter_ == ' '))
        return true;
      if (c != ' ' && c != '\t') return false;
    }
    return true;
  }

  void noteStray(std::size_t at) {
    std::size_t& first = countLineEnds(text_.substr(openedAt_, at - openedAt_)) ? unclosed : stray;
    first = std::min(first, openedAt_);
  }

  std::string_view text_;
  char delimiter_;
  bool isOpen_ = false;
  std::size_t openedAt_ = 0;
  std::size_t closedAt_ = npos;
};

}  // namespace infogain::csv
