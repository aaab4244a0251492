#pragma once

#include <span>

#include "core/context.hpp"
#include "table/column.hpp"

namespace infogain::csv {

/// Whether the last row holds the sums of the rows above it, in two columns at least. Without a
/// label that says so, it could also be data.
Task<bool> endsWithSums(Context& context, std::span<const Column* const> columns);

}  // namespace infogain::csv
