#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "csv/records.hpp"

/// Quotes that were not written as RFC 4180 has them.
namespace infogain::csv {

/// R's `write.table` and MySQL write `"TV 32\""`. This doubles such quotes in place, in each whole
/// line that is well formed that way and no other, so `"C:\"` stays. True if it changed any.
bool doubleEscapedQuotes(std::span<char> text, std::string_view delimiters);

/// Whether a record's lines each look like a row of `width` cells. That is what a stray quote does
/// when an inch mark further down happens to close it.
bool looksLikeRows(std::string_view record, char delimiter, std::size_t width);

/// The offset of the first quote after the one at `open` that is not doubled, or `npos`.
std::size_t findClosingQuote(std::string_view text, std::size_t open);

}  // namespace infogain::csv
