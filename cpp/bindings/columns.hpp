#pragma once

#include <optional>
#include <vector>

#include "bindings/session.hpp"

namespace infogain::bindings {

/// The columns that a `ColumnsRef` of web/input/dataset.ts stands for, typed as the user declared.
/// Those from a buffer are views of it, good until the caller writes there again.
Task<Columns> columnsOf(Context& context, Session& session, val reference);

/// The kind that the user declared for each of those columns.
std::vector<std::optional<Kind>> declaredKinds(const val& reference);

}  // namespace infogain::bindings
