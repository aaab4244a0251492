#pragma once

#include <optional>
#include <string_view>

#include "cells/cell.hpp"

namespace infogain::cells {

/// A hyphen, a minus sign or a longer dash, and nothing else.
bool isDash(std::string_view text);

/// The text as a number in any notation: with thousands, a currency, a percent sign or brackets.
std::optional<Cell> readNumber(std::string_view text);

}  // namespace infogain::cells
