#include "cells/amount.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "cells/text.hpp"

namespace infogain::cells {
namespace {

/// So few digits are exact in a double, and then one division rounds correctly.
constexpr std::size_t maxBytes = 15;

constexpr auto powersOf10 = [] {
  std::array<double, maxBytes + 2> powers{1};
  for (std::size_t i = 1; i < powers.size(); ++i) powers[i] = 10 * powers[i - 1];
  return powers;
}();

}  // namespace

AmountReader::AmountReader(std::string_view model, const Cell& cell, bool decimalComma)
    : prefix_(model.begin(), std::ranges::find_if(model, isDigit)),
      suffix_(std::find_if(model.rbegin(), model.rend(), isDigit).base(), model.end()),
      decimalComma_(decimalComma),
      shift_(cell.marks & marks::percent ? 2 : 0),
      sign_(std::copysign(1.0, cell.values[decimalComma ? 1 : 0])) {
  // "$.5" and full-width digits leave a part of the number among the signs.
  const auto isPart = [](char c) { return c == '.' || c == ',' || c == '\xef'; };
  isUsable_ = prefix_.size() < model.size() && std::ranges::none_of(prefix_, isPart) &&
              std::ranges::none_of(suffix_, isPart);
}

AmountReader::Amount AmountReader::read(std::string_view text) const {
  if (!isUsable_ || !take(text, prefix_) || text.size() - suffix_.size() - 1 >= maxBytes) return {};
  std::string_view end = text.substr(text.size() - suffix_.size());
  text.remove_suffix(end.size());
  if (!take(end, suffix_) || !isDigit(text.front()) || !isDigit(text.back())) return {};

  const char mark = decimalComma_ ? ',' : '.';
  const char thousands = decimalComma_ ? '.' : ',';
  std::int64_t digits = 0;
  std::size_t run = 0;
  std::size_t groups = 0;
  bool hasMark = false;
  bool mayBeGrouped = text[0] != '0';
  for (const char c : text) {
    if (isDigit(c)) {
      digits = (10 * digits) + (c - '0');
      ++run;
      continue;
    }
    mayBeGrouped &= groups == 0 ? run <= 3 : run == 3;
    if (hasMark || (c != mark && c != thousands)) return {};
    hasMark = c == mark;
    groups += hasMark ? 0 : 1;
    run = 0;
  }
  if (groups > 0 && (!mayBeGrouped || (!hasMark && run != 3))) return {};

  const std::size_t separators = groups + (hasMark ? 1 : 0);
  Shape shape = decimalComma_ ? Shape::CommaNumber : Shape::PointNumber;
  if (separators == 0) shape = Shape::Whole;
  if (separators == 1 && run == 3 && mayBeGrouped)
    shape = hasMark == decimalComma_ ? Shape::AmbiguousComma : Shape::AmbiguousPoint;
  return {shape, sign_ * static_cast<double>(digits) / powersOf10[(hasMark ? run : 0) + shift_]};
}

}  // namespace infogain::cells
