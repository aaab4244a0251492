#pragma once

#include "bindings/session.hpp"

namespace infogain::bindings {

/// `{ indptr, indices, data }` of one or more sparse columns, as CSR or CSC.
Task<val> describeMatrix(Context& context, const Columns& columns, bool byRow);

}  // namespace infogain::bindings
