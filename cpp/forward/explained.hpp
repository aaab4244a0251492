#pragma once

#include <vector>

#include "forward/forward.hpp"
#include "forward/search.hpp"

namespace infogain::forward {

/// What each pick of a finished search is worth on rows that had no part in choosing it. The
/// search's own losses are too low for that: of many columns, one fits the held-out rows by luck.
Task<std::vector<Pick>> appraisePicks(Context& context, const Problem& problem,
                                      const Dealer& dealer, const Search& search);

}  // namespace infogain::forward
