#pragma once

#include <optional>
#include <string_view>

#include "csv/cell.hpp"

namespace infogain::csv {

/// A hyphen, a minus sign or a longer dash, and nothing else.
bool isDash(std::string_view text);

/// The text as a number in any notation: with thousands, a currency, a percent sign or brackets.
std::optional<Cell> readNumber(const std::string_view& cell);

}  // namespace infogain::csv
