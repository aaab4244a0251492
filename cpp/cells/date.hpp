#pragma once

#include <optional>
#include <string_view>

#include "cells/cell.hpp"

namespace infogain::cells {

/// The text as a date, a time or both, in milliseconds since 1970. A time without a zone is
/// UTC. `yearFirst` says how to take "24/01/31"; `bareDigits` admits "2024" and "20240131".
std::optional<Cell> readDate(std::string_view text, bool yearFirst, bool bareDigits);

/// The date that a number such as 20240131 or 2024 spells, or NaN.
double dateOfDigits(double digits);

/// Moves a time with a two-digit year from after 2000 into the hundred years up to `lastYear`.
double inCentury(double time, int shortYear, int lastYear);

/// The fast path for "2024-03-31", with or without a time. NaN for anything else.
double readIsoDate(std::string_view text);

}  // namespace infogain::cells
