#pragma once

#include <cstdint>
#include <string_view>

#include "core/error.hpp"
#include "csv/options.hpp"

/// The errors and warnings about a file's structure.
namespace infogain::csv {

/// Refuses a file whose first bytes show that it is not delimited text in UTF-8.
void checkIsText(std::string_view start);

[[noreturn]] void refuseBytes(std::uint32_t line);
/// `nextLine` is that of a later quote which does not end a cell, or 0.
[[noreturn]] void refuseOpenQuote(std::uint32_t line, std::uint32_t nextLine = 0);
[[noreturn]] void refuseLongRow(std::uint32_t line, std::uint32_t lastLine, std::uint32_t cells,
                                std::uint32_t width, char delimiter);

enum class Skipped : std::uint8_t { Title, Units, ExtraHeader, RepeatedHeader, Comment, Footer };

/// Warns of a row that holds text and was left out. It gives up to 50 of each code.
void warnOfSkipped(Warnings& warnings, Skipped sort, std::uint32_t line, std::string_view text);

/// Warns that the first row looks like data, whether or not it was taken as the header.
void warnOfHeader(Warnings& warnings, bool isHeader, std::uint32_t line, std::string_view text);
void warnOfRowNames(Warnings& warnings);
void warnOfOneColumn(Warnings& warnings, char delimiter);
void warnOfSwallowedRows(Warnings& warnings, std::uint32_t line, std::uint32_t lastLine);
void warnOfPossibleTotals(Warnings& warnings, std::uint32_t line);

}  // namespace infogain::csv
