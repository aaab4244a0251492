#pragma once

#include <string_view>

namespace infogain::csv {

/// The separator that makes the most regular table of the start of a file, or `noDelimiter`.
char findDelimiter(std::string_view text);

/// For a file that is said to have spaces between its cells: whether each space is a delimiter, as
/// beside an empty cell, or `spaceRuns`.
char findSpacing(std::string_view text);

}  // namespace infogain::csv
