#include "cells/qualifiers.hpp"

#include <algorithm>
#include <cmath>

#include "cells/number.hpp"
#include "cells/text.hpp"
#include "cells/values.hpp"

namespace infogain::cells {
namespace {

bool isFootnote(std::string_view text) {
  const bool isBracketed =
      text.size() == 3 && isLetter(text[1]) &&
      ((text[0] == '(' && text[2] == ')') || (text[0] == '[' && text[2] == ']'));
  if (text.empty() || isLetter(text[0])) return false;
  return isBracketed || isAmong(text, "*|**|***|†|‡");
}

}  // namespace

bool isFlag(std::string_view suffix) {
  // Eurostat's letters. "k" and "m" would multiply the number, and capitals may be compass points.
  return isFootnote(suffix) ||
         (!suffix.empty() && suffix.size() <= 3 && suffix.find_first_not_of("bcdefnprsuz") == npos);
}

std::optional<Qualified> splitQualified(std::string_view text) {
  constexpr std::size_t maxSuffixBytes = 12;
  if (text.size() > maxValueBytes) return std::nullopt;
  Qualified parts;
  parts.isLimit = take(text, "<=") || take(text, ">=") || take(text, "≤") || take(text, "≥");
  if (!parts.isLimit) parts.side = take(text, "<") ? -1 : take(text, ">") ? 1 : 0;
  parts.isLimit |= parts.side != 0;
  parts.number = trimmed(text);
  if (parts.isLimit && readNumber(parts.number)) return parts;

  const auto lastDigit = std::find_if(parts.number.rbegin(), parts.number.rend(), isDigit);
  const std::string_view rest(lastDigit.base(), parts.number.end());
  if (lastDigit == parts.number.rend() || rest.size() > maxSuffixBytes) return std::nullopt;
  parts.number.remove_suffix(rest.size());
  parts.suffix = trimmed(rest);
  parts.hasSpace = parts.suffix.size() < rest.size();
  const bool isWord =
      !parts.suffix.empty() && (isLetter(parts.suffix[0]) || !isAscii(parts.suffix[0]));
  if (!(isWord || isFootnote(parts.suffix)) || !readNumber(parts.number)) return std::nullopt;
  // "12b" is a house or a seat.
  parts.hasFlag = isFootnote(parts.suffix) || (parts.hasSpace && isFlag(parts.suffix));
  return parts;
}

double beyond(double limit, int side) {
  // Finer than any measurement, yet wide enough for a cut of 15 digits to fall between.
  return side == 0 || std::isinf(limit) ? limit
                                        : limit + (side * std::max(std::abs(limit) * 1e-9, 1e-300));
}

bool QualifierTally::add(const Qualified& parts, std::uint32_t rows) {
  constexpr std::size_t maxSuffixes = 32;
  hasLimitOrFlag_ |= parts.isLimit || parts.hasFlag;
  if (parts.suffix.empty()) return true;
  suffixRows_ += rows;
  const auto known = std::ranges::find(suffixes_, parts.suffix, &Suffix::text);
  if (known != suffixes_.end()) {
    known->rows += rows;
  } else if (suffixes_.size() < maxSuffixes) {
    suffixes_.push_back({parts.suffix, parts.hasSpace, rows});
  }
  return suffixes_.size() < maxSuffixes;
}

std::string_view QualifierTally::unit(const Tally& tally, bool isDeclared, bool hasFewTexts) const {
  const auto top = std::ranges::max_element(suffixes_, {}, &Suffix::rows);
  if (top == suffixes_.end() || isFootnote(top->text)) return {};
  // In a column that is declared numeric, a few "5 kg" are 5. A few "5 k" or "2 million" are not.
  const bool isSoleUnit = isDeclared && suffixes_.size() == 1 && !isFlag(top->text) &&
                          !isAmong(top->text, "k|m|b|mm|mn|bn|mio|mrd|thousand|million|billion");
  if (top->rows <= tally.filled() / 2 && !(isSoleUnit && top->hasSpace)) return {};
  // "5 s" alone is in seconds, but beside "5 e" it has a flag.
  if (suffixes_.size() > 1 && std::ranges::all_of(suffixes_, isFlag, &Suffix::text)) return {};
  if (isDeclared) return top->text;
  // A few cells such as "3a" or "100m" are more likely names. Many "lb" among "kg" are not strays.
  const bool hasRivals = !areRare(suffixRows_ - top->rows, tally);
  return hasRivals || (!top->hasSpace && hasFewTexts) ? std::string_view() : top->text;
}

}  // namespace infogain::cells
