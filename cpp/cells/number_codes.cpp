#include "cells/number_codes.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "cells/number.hpp"
#include "cells/text.hpp"
#include "cells/values.hpp"

namespace infogain::cells {

std::optional<std::pair<std::uint32_t, std::uint32_t>> findRespelledCodes(
    const Vocabulary& column) {
  const auto& [texts, shapes, rows, tally] = column;
  if (texts.size() > maxCodes || tally.filled() < 2 * texts.size() || tally.marks != marks::bare)
    return std::nullopt;
  std::optional<std::pair<std::uint32_t, std::uint32_t>> found;
  std::vector<double> values(texts.size(), missingNumber);
  for (std::uint32_t code = 0; code < texts.size(); ++code) {
    if (!isNumber(shapes[code])) continue;
    const std::string_view text = texts[code];
    // Only a measurement is written "1.05", "-1.1" or "1,10".
    const std::size_t zero = text.find(".0");
    if (text.find_first_not_of("0123456789.eE") != npos || (zero != npos && zero + 2 < text.size()))
      return std::nullopt;
    values[code] = readNumber(text).value_or(Cell{}).values[0];
    const std::uint32_t twin = std::ranges::find(values, values[code]) - values.begin();
    if (twin >= code) continue;
    const auto both = [&](auto test) { return test(text) && test(texts[twin]); };
    const bool areWells = both(
        [](std::string_view t) { return t.find('.') == npos && t.find_first_of("eE") != npos; });
    const bool areReleases = both(
        [](std::string_view t) { return t.find('.') != npos && t.find_first_of("eE") == npos; });
    // "2" beside "2.0", or "2.5" beside "2.50", comes of joining two exports.
    const double halves = 2 * values[code];
    if (!areWells && (!areReleases || halves == std::floor(halves))) return std::nullopt;
    if (!found && rows[twin] > 1 && rows[code] > 1) found = {twin, code};
  }
  return found;
}

bool hasLetteredCodes(const Vocabulary& column) {
  const auto& [texts, shapes, rows, tally] = column;
  std::uint32_t codes = 0;
  std::uint64_t codeRows = 0;
  for (std::uint32_t code = 0; code < texts.size(); ++code) {
    const std::string_view text = texts[code];
    // "about 20" and "20-30" are attempts at a number.
    if (shapes[code] != Shape::Text || std::ranges::none_of(text, isDigit)) continue;
    if (std::ranges::none_of(text, isCapital) && (!isLetter(text[0]) || text.find(' ') != npos))
      continue;
    ++codes;
    codeRows += rows[code];
  }
  // A few such as "E01" are an instrument's error codes.
  return !areRare(codeRows, tally) && codes > (tally.decimals() > 0 ? maxLevels : 4);
}

}  // namespace infogain::cells
