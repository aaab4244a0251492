#pragma once

#include "rank/bit_layout.hpp"
#include "rank/pair_terms.hpp"

namespace infogain {

/// The sum of the terms of a pair's table, by AND and popcount.
Fixed sumOfBits(const BitLayout& layout, const BitColumn& x, const BitColumn& w, PairTerms& terms);

/// Writes that table: for each class, for each level of X, the rows in each level of W.
void countBits(const BitLayout& layout, const BitColumn& x, const BitColumn& w,
               std::uint32_t* table);

}  // namespace infogain
