#pragma once

#include "discretize/binner.hpp"
#include "forward/problem.hpp"

namespace infogain::forward {

/// Gives a predictor the codes of a column, whose rows are those of `oneClass`. They do not depend
/// on the order of the rows, and are sparse if the column is.
Task<> codeColumn(Context& context, Binner& binner, const Column& column, const Classes& oneClass,
                  Predictor& predictor);

}  // namespace infogain::forward
