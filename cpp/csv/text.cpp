#include "csv/text.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "csv/bytes.hpp"

namespace infogain::csv {
namespace {

constexpr std::array<std::string_view, 6> wideSpaces{"\u00a0", "\u2009", "\u200b",
                                                     "\u202f", "\u3000", "\ufeff"};

bool isSpace(char c) { return isAscii(c) && c <= ' ' && c != '\x1b'; }
bool isContinuation(char c) { return (c & 0xc0) == 0x80; }

/// The bytes of the space that the text starts or ends with.
std::size_t spaceAt(std::string_view text, bool atEnd) {
  if (text.empty()) return 0;
  const char edge = atEnd ? text.back() : text.front();
  if (isAscii(edge)) return isSpace(edge) ? 1 : 0;
  for (const std::string_view space : wideSpaces) {
    if (edge != (atEnd ? space.back() : space.front())) continue;
    if (atEnd ? text.ends_with(space) : text.starts_with(space)) return space.size();
  }
  return 0;
}

/// The bytes of the wide character that the text starts with, or 0 if it is not a valid one.
std::size_t characterSize(std::string_view text) {
  const auto lead = static_cast<std::uint8_t>(text[0]);
  const auto size = static_cast<std::size_t>(std::countl_one(lead));

  if (size < 2 || size > 4 || size > text.size()) return 0;
  std::uint32_t point = lead & (0x7fU >> size);
  for (std::size_t i = 1; i < size; ++i) {
    if (!isContinuation(text[i])) return 0;
    point = point << 6U | (text[i] & 0x3f);
  }
  static constexpr std::array<std::uint32_t, 5> least{0, 0, 0x80, 0x800, 0x10000};
  const bool isSurrogate = point >= 0xd800 && point < 0xe000;
  return point >= least[size] && point <= 0x10ffff && !isSurrogate ? size : 0;
}

/// Whether a stretch is valid, and all ASCII or characters of two bytes, as accents and most
/// alphabets are. It reads a byte on either side.
bool hasOnlyShortCharacters(const char* stretch) {
  using Unsigned = std::uint8_t __attribute__((vector_size(16)));
  const auto isLead = [](Bytes bytes) { return Unsigned(bytes) - 0xc2 < 0xe0 - 0xc2; };
  const auto continues = [](Bytes bytes) { return bytes < static_cast<signed char>(0xc0); };
  Bytes faults{};
  for (std::size_t at = 0; at < Stretch::size; at += sizeof(Bytes)) {
    const auto bytes = simd::load<Bytes>(stretch + at);
    const Bytes leads = isLead(bytes);
    faults |= (bytes & ~(leads | continues(bytes))) |
              (leads ^ continues(simd::load<Bytes>(stretch + at + 1)));
  }
  return bitsOf(faults) == 0 &&
         (!isContinuation(stretch[0]) || characterSize({stretch - 1, 2}) == 2);
}

}  // namespace

std::string_view withoutSpaces(std::string_view text) {
  while (const std::size_t size = spaceAt(text, false)) text.remove_prefix(size);
  while (const std::size_t size = spaceAt(text, true)) text.remove_suffix(size);
  return text;
}

bool spells(std::string_view text, std::string_view lower) {
  return std::ranges::equal(text, lower, {}, lowered);
}

bool isAmong(std::string_view text, std::string_view list) {
  for (;;) {
    const std::size_t bar = list.find('|');
    if (spells(text, list.substr(0, bar))) return true;
    if (bar == nowhere) return false;
    list.remove_prefix(bar + 1);
  }
}

std::string_view firstWord(std::string_view text) {
  return text.substr(0, std::ranges::find_if_not(text, isLetter) - text.begin());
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
  std::size_t checked = 0;
  for (std::size_t start = 0; start < text.size(); start += Stretch::size) {
    if (start > 0 && text.size() - start > Stretch::size && hasOnlyShortCharacters(&text[start]))
      continue;
    for (std::uint64_t high = Stretch(text, start).findNonAscii(); high != 0; high &= high - 1) {
      const std::size_t at = start + std::countr_zero(high);
      // A stretch that was passed over has checked the second byte of its last character.
      if (at < checked || (at == start && at > 0 && isContinuation(text[at]) &&
                           characterSize(text.substr(at - 1)) == 2))
        continue;
      checked = at + characterSize(text.substr(at));
      if (checked == at) return at;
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
