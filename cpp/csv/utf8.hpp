#pragma once

#include <string_view>

namespace infogain::csv {

/// The offset of the non-ASCII byte at which the text stops being valid UTF-8, or `npos`.
std::size_t findInvalidUtf8(std::string_view text);

}  // namespace infogain::csv
