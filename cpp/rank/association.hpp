#pragma once

#include <span>

#include "core/context.hpp"
#include "rank/feature.hpp"

namespace infogain {

/// Fills a square matrix, a line after another, with the score of the line's feature as X and the
/// column's as Y. An adjusted score is 0 if either is an identifier.
Task<> fillAssociations(Context& context, const Features& features, const Classes& rows,
                        double Scores::* score, std::span<double> matrix);

}  // namespace infogain
