#pragma once

#include <cstdint>
#include <vector>

#include "table/column.hpp"

namespace infogain {

/// True for a column that names rows rather than describes them: labels that are nearly all
/// distinct, or whole numbers that are all distinct and nearly consecutive. Calendar years do not.
bool isIdentifier(const Column& column);

/// For a column that is named like an ID it is enough that it is distinct whole numbers.
Task<bool> isSerialNumber(Context& context, const Column& column);

/// The places of the columns for which `isIdentifier` holds.
Task<std::vector<std::uint32_t>> findIdentifiers(Context& context, const Columns& columns);

}  // namespace infogain
