#pragma once

namespace infogain {

/// The mean of n ln(n / mean), where n is how many of `a` rows fall in a class of `b` by chance.
/// Both are between 0 and `rows`, and are neither.
double expectedCellTerm(double rows, double a, double b);

}  // namespace infogain
