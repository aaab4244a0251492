#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace infogain::csv {

inline constexpr std::size_t nowhere = std::string_view::npos;

/// Cells of one column, trimmed.
struct Texts : std::span<const std::string_view> {
  /// Memory that may be read around the texts that lie within it, which makes short ones quicker.
  std::string_view surroundings;
};

constexpr bool isDigit(char c) { return c >= '0' && c <= '9'; }
constexpr bool isCapital(char c) { return c >= 'A' && c <= 'Z'; }
constexpr char lowered(char c) { return isCapital(c) ? static_cast<char>(c + 'a' - 'A') : c; }
constexpr bool isLetter(char c) { return lowered(c) >= 'a' && lowered(c) <= 'z'; }
constexpr bool isAscii(char c) { return static_cast<unsigned char>(c) < 0x80; }
/// Printable ASCII other than the space.
constexpr bool isVisible(char c) { return static_cast<signed char>(c) > ' '; }

// WebAssembly passes a view by copying it through memory, which stalls if it was just changed. So
// what is called for each cell takes a reference, or is inline.

namespace detail {
void removeSpaces(std::string_view& text);
}

/// Removes the spaces at its ends: no-break ones and padding such as NUL too.
[[gnu::always_inline]] inline void trim(std::string_view& text) {
  if (!text.empty() && !(isVisible(text.front()) && isVisible(text.back())))
    detail::removeSpaces(text);
}

inline std::string_view trimmed(std::string_view text) {
  trim(text);
  return {text.data(), text.size()};
}

/// Removes `prefix` if the text starts with it.
constexpr bool take(std::string_view& text, std::string_view prefix) {
  if (text.size() < prefix.size()) return false;
  for (std::size_t i = 0; i < prefix.size(); ++i) {
    if (text[i] != prefix[i]) return false;
  }
  text.remove_prefix(prefix.size());
  return true;
}

/// Whether the text is `lower`, in any case.
constexpr bool spells(std::string_view text, std::string_view lower) {
  return std::ranges::equal(text, lower, {}, lowered);
}

/// Whether the text is, in any case, one of the lower-case words that bars separate in `list`.
bool isAmong(std::string_view text, std::string_view list);

/// The ASCII letters that the text starts with.
constexpr std::string_view firstWord(std::string_view text) {
  return text.substr(0, std::ranges::find_if_not(text, isLetter) - text.begin());
}

/// The number of LF, CRLF and CR.
std::uint32_t countLineEnds(std::string_view text);

/// The offset of the wide byte at which the text stops being valid UTF-8, or `nowhere`.
std::size_t findInvalidUtf8(std::string_view text);

/// In quotes, and short enough to stand in a message.
std::string inQuotes(std::string_view text);

/// "1 row", "2 rows"
std::string counted(std::uint64_t count, std::string_view noun);

}  // namespace infogain::csv
