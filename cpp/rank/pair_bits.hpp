#pragma once

#include "rank/bit_layout.hpp"
#include "rank/pair_terms.hpp"

namespace infogain {

/// The sum of the terms of a pair's table, by AND and popcount.
Fixed sumOfBits(const BitLayout& layout, const BitColumn& x, const BitColumn& w, PairTerms& terms);

}  // namespace infogain
