#include "csv/text.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "csv/bytes.hpp"

namespace infogain::csv {
namespace {

constexpr std::array<std::string_view, 6> wideSpaces{"\u00a0", "\u2009", "\u200b",
                                                     "\u202f", "\u3000", "\ufeff"};

bool isSpace(char c) { return isAscii(c) && c <= ' ' && c != '\x1b'; }
bool isContinuation(char c) { return (c & 0xc0) == 0x80; }

/// The bytes of the wide space that the text starts or ends with.
std::size_t wideSpaceAt(const std::string_view& text, bool atEnd) {
  for (const std::string_view& space : wideSpaces) {
    if (text.size() < space.size()) break;
    const char* const bytes = text.data() + (atEnd ? text.size() - space.size() : 0);
    if (bytes[0] == space[0] && bytes[1] == space[1] && bytes[space.size() - 1] == space.back())
      return space.size();
  }
  return 0;
}

std::size_t spaceAt(const std::string_view& text, bool atEnd) {
  if (text.empty()) return 0;
  const char edge = atEnd ? text.back() : text.front();
  if (isAscii(edge)) return isSpace(edge) ? 1 : 0;
  return wideSpaceAt(text, atEnd);
}

/// The bytes that cannot follow the three before them in UTF-8, as bits. It reads those three too.
std::uint64_t misfitsIn(const char* stretch) {
  const auto byte = [](unsigned value) { return static_cast<signed char>(value); };
  std::uint64_t misfits = 0;
  for (std::size_t at = 0; at < Stretch::size; at += sizeof(Bytes)) {
    const auto back = [&](int count) { return simd::load<Bytes>(stretch + at - count); };
    const auto startsWith = [&](Bytes bytes, unsigned bits) {
      return (bytes & byte(bits)) == byte(bits);
    };
    const Bytes own = back(0);
    const Bytes last = back(1);
    const Bytes mustContinue =
        startsWith(last, 0xc0) | startsWith(back(2), 0xe0) | startsWith(back(3), 0xf0);
    // Written too long, a surrogate, or past U+10FFFF.
    const Bytes isOutOfRange =
        ((last & byte(0xfe)) == byte(0xc0)) | ((last > byte(0xf4)) & (last < 0)) |
        (last == (own < byte(0xa0) ? Bytes{} + byte(0xe0) : Bytes{} + byte(0xed))) |
        (last == (own < byte(0x90) ? Bytes{} + byte(0xf0) : Bytes{} + byte(0xf4)));
    misfits |= std::uint64_t{bitsOf((mustContinue ^ (own < byte(0xc0))) | isOutOfRange)} << at;
  }
  return misfits;
}

}  // namespace

void detail::removeSpaces(std::string_view& text) {
  while (const std::size_t size = spaceAt(text, false)) text.remove_prefix(size);
  while (const std::size_t size = spaceAt(text, true)) text.remove_suffix(size);
}

bool isAmong(std::string_view text, std::string_view list) {
  for (;;) {
    const std::size_t bar = list.find('|');
    if (spells(text, list.substr(0, bar))) return true;
    if (bar == nowhere) return false;
    list.remove_prefix(bar + 1);
  }
}

std::uint32_t countLineEnds(std::string_view text) {
  std::uint32_t count = 0;
  char previous = 0;
  for (const char c : text) {
    count += c == '\r' || (c == '\n' && previous != '\r');
    previous = c;
  }
  return count;
}

std::size_t findInvalidUtf8(std::string_view text) {
  constexpr std::size_t before = 3;
  std::uint64_t wideBefore = 0;
  // The zero after the text shows up a character that is cut short.
  for (std::size_t start = 0; start <= text.size(); start += Stretch::size) {
    const std::uint64_t wide = Stretch(text, start).findNonAscii();
    if ((std::exchange(wideBefore, wide >> 63U) | wide) == 0) continue;
    const char* stretch = text.data() + start;
    std::array<char, before + Stretch::size> padded;
    if (start == 0 || text.size() - start < Stretch::size) {
      const std::size_t known = std::min(start, before);
      padded.fill(0);
      std::ranges::copy(text.substr(start - known, known + Stretch::size), &padded[before - known]);
      stretch = &padded[before];
    }
    if (const std::uint64_t misfits = misfitsIn(stretch)) {
      const std::size_t at = start + std::countr_zero(misfits);
      return at < text.size() && !isAscii(text[at]) ? at : at - 1;
    }
  }
  return nowhere;
}

std::string inQuotes(std::string_view text) {
  std::size_t size = std::min<std::size_t>(text.size(), 80);
  while (size > 0 && size < text.size() && isContinuation(text[size])) --size;
  std::string shown(text.substr(0, size));
  std::ranges::replace_if(shown, [](char c) { return isAscii(c) && c < ' '; }, ' ');
  return '"' + shown + (size < text.size() ? "...\"" : "\"");
}

std::string counted(std::uint64_t count, std::string_view noun) {
  return std::to_string(count) + ' ' + std::string(noun) + (count == 1 ? "" : "s");
}

}  // namespace infogain::csv
