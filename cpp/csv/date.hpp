#pragma once

#include <optional>
#include <string_view>

#include "csv/cell.hpp"

namespace infogain::csv {

/// The text as a date, with or without a time, in milliseconds since 1970. A time without a zone is
/// UTC. `yearFirst` says how to take "24/01/31"; `bareDigits` admits "2024" and "20240131".
std::optional<Cell> readDate(std::string_view text, bool yearFirst, bool bareDigits);

/// The quick way for what starts as "2024-03-31" does. NaN for anything else.
double readIsoDate(std::string_view text);

}  // namespace infogain::csv
