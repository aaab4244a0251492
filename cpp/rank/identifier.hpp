#pragma once

#include <cstdint>
#include <vector>

#include "table/column.hpp"

namespace infogain {

/// True for a column that names rows rather than describes them: labels that are nearly all
/// distinct, or whole numbers that are all distinct and nearly consecutive.
bool isIdentifier(const Column& column);

/// The places of the columns that are.
Task<std::vector<std::uint32_t>> findIdentifiers(Context& context, const Columns& columns);

}  // namespace infogain
