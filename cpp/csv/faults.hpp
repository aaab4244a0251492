#pragma once

#include <cstdint>
#include <string_view>

#include "core/error.hpp"

/// What is said about a file's rows and bytes.
namespace infogain::csv {

/// Refuses a file whose first bytes show that it is not delimited text in UTF-8.
void checkIsText(std::string_view start);

[[noreturn]] void refuseBytes(std::uint32_t line);
[[noreturn]] void refuseOpenQuote(std::uint32_t line);
[[noreturn]] void refuseLongRow(std::uint32_t line, std::uint32_t cells, std::uint32_t width,
                                char delimiter);

enum class Skipped : std::uint8_t { Title, Units, RepeatedHeader, Comment, Footer };

/// Warns of a row that holds text and was left out. After many of one sort, it says no more.
void warnOfSkipped(Warnings& warnings, Skipped sort, std::uint32_t line, std::string_view text);

void warnOfPossibleTotals(Warnings& warnings, std::uint32_t line);

}  // namespace infogain::csv
