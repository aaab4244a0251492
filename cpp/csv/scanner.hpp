#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <string_view>

#include "core/simd.hpp"
#include "csv/text.hpp"

namespace infogain::csv {

/// 64 bytes of text, in which a character's places are found as the bits of one word.
class Stretch {
 public:
  static constexpr std::size_t size = 64;

  Stretch(std::string_view text, std::size_t at) {
    const char* bytes = text.data() + at;
    std::array<char, size> padded;
    if (text.size() - at < size) {
      padded.fill(0);
      std::ranges::copy(text.substr(at), padded.begin());
      bytes = padded.data();
    }
    for (std::size_t i = 0; i < parts_.size(); ++i) parts_[i] = simd::load<Bytes>(bytes + 16 * i);
  }

  [[nodiscard]] std::uint64_t find(char c) const {
    std::uint64_t places = 0;
    for (std::size_t i = 0; i < parts_.size(); ++i) {
      const Bits bits = __builtin_convertvector(parts_[i] == c, Bits);
      places |= std::uint64_t{__builtin_bit_cast(std::uint16_t, bits)} << (16 * i);
    }
    return places;
  }

 private:
  using Bytes = char __attribute__((vector_size(16)));
  using Bits = bool __attribute__((ext_vector_type(16)));

  std::array<Bytes, 4> parts_;
};

/// Follows the quoting of a text from the start of a record. A quote opens only at the start of a
/// cell, so the one in `5" nail` is an ordinary character.
class QuoteScanner {
 public:
  QuoteScanner(std::string_view text, char delimiter) : text_(text), delimiter_(delimiter) {}

  /// The bytes that are within quotes. Call it for each stretch in turn.
  std::uint64_t quotedIn(const Stretch& stretch, std::size_t at) {
    std::uint64_t quoted = isOpen_ ? ~std::uint64_t{0} : 0;
    for (std::uint64_t quotes = stretch.find('"'); quotes != 0; quotes &= quotes - 1) {
      const int bit = std::countr_zero(quotes);
      if (toggles(at + bit)) quoted ^= ~std::uint64_t{0} << bit;
    }
    return quoted;
  }

  /// The quote that is still open, or `nowhere`.
  [[nodiscard]] std::size_t open() const { return isOpen_ ? openedAt_ : nowhere; }

  /// The first cell that goes on after its closing quote, as `"Big" Jim` does.
  std::size_t stray = nowhere;
  /// The first such cell that has run over a line end, which means that its quote was not closed.
  std::size_t runaway = nowhere;

 private:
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
      if (c == delimiter_ || c == '\n' || c == '\r') return true;
      if (c != ' ' && c != '\t') return false;
    }
    return true;
  }

  void noteStray(std::size_t at) {
    std::size_t& first = countLineEnds(text_.substr(openedAt_, at - openedAt_)) ? runaway : stray;
    first = std::min(first, openedAt_);
  }

  std::string_view text_;
  char delimiter_;
  bool isOpen_ = false;
  std::size_t openedAt_ = 0;
  std::size_t closedAt_ = nowhere;
};

}  // namespace infogain::csv
