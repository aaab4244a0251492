#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace infogain::cells {

inline constexpr std::size_t npos = std::string_view::npos;

/// Cells of one column, trimmed.
struct Texts : std::span<const std::string_view> {
  /// The buffer that most of them lie in. SIMD loads may read past a text, but not past this.
  std::string_view buffer;
};

constexpr bool isDigit(char c) { return c >= '0' && c <= '9'; }
constexpr bool isCapital(char c) { return c >= 'A' && c <= 'Z'; }
constexpr char lowered(char c) { return isCapital(c) ? static_cast<char>(c + 'a' - 'A') : c; }
constexpr bool isLetter(char c) { return lowered(c) >= 'a' && lowered(c) <= 'z'; }
constexpr bool isAscii(char c) { return static_cast<unsigned char>(c) < 0x80; }
/// Printable ASCII other than the space.
constexpr bool isVisible(char c) { return static_cast<signed char>(c) > ' '; }

namespace detail {
void removeSpaces(std::string_view& text);
}

/// Removes white space at both ends, including no-break spaces and padding such as NUL.
[[gnu::always_inline]] inline void trim(std::string_view& text) {
  if (!text.empty() && !(isVisible(text.front()) && isVisible(text.back())))
    detail::removeSpaces(text);
}

inline std::string_view trimmed(std::string_view text) {
  trim(text);
  return {text.data(), text.size()};  // A whole copy would stall on the fields just stored.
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
constexpr bool equalsAnyCase(std::string_view text, std::string_view lower) {
  return std::ranges::equal(text, lower, {}, lowered);
}

/// Whether the text is, in any case, one of the lower-case words in a list such as "am|pm".
bool isAmong(std::string_view text, std::string_view list);

/// The ASCII letters that the text starts with.
constexpr std::string_view firstWord(std::string_view text) {
  return text.substr(0, std::ranges::find_if_not(text, isLetter) - text.begin());
}

/// In quotes, and short enough to stand in a message.
std::string inQuotes(std::string_view text);

/// "1 row", "2 rows"
std::string counted(std::uint64_t count, std::string_view noun);

}  // namespace infogain::cells
