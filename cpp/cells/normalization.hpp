#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "table/column.hpp"

namespace infogain {

/// Unicode's NFC. The host has the tables, so it supplies this; call it on the task's own thread.
using Normalize = std::function<std::string(std::string_view)>;

/// The text in NFC. The host is called only if it might change.
std::string inNfc(std::string_view text, const Normalize& normalize);

/// Makes one label of those that differ only in Unicode normalization or in the kind of space.
Task<> mergeEquivalentLabels(Context& context, Column& column, const Normalize& normalize);

}  // namespace infogain
