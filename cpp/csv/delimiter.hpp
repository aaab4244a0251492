#pragma once

#include <string_view>

namespace infogain::csv {

/// The separator that makes the most regular table of the start of a file, or `noDelimiter`.
char findDelimiter(std::string_view text);

}  // namespace infogain::csv
