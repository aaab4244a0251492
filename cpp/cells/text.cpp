#include "cells/text.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "cells/byte_block.hpp"

namespace infogain::cells {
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

}  // namespace

void detail::removeSpaces(std::string_view& text) {
  while (const std::size_t size = spaceAt(text, false)) text.remove_prefix(size);
  while (const std::size_t size = spaceAt(text, true)) text.remove_suffix(size);
}

bool isAmong(std::string_view text, std::string_view list) {
  for (std::size_t at = 0; at < list.size() && !text.empty(); at += ByteBlock::size) {
    for (auto starts = ByteBlock(list, at).find(lowered(text[0])); starts != 0;
         starts &= starts - 1) {
      const std::size_t start = at + std::countr_zero(starts);
      if (start >= list.size() || (start > 0 && list[start - 1] != '|')) continue;
      if (equalsAnyCase(text, list.substr(start, list.find('|', start) - start))) return true;
    }
  }
  return false;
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

}  // namespace infogain::cells
