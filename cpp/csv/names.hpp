#pragma once

#include <string>
#include <vector>

#include "cells/normalization.hpp"
#include "core/error.hpp"

namespace infogain::csv {

/// The header's cells as distinct names. An empty one is named by its place, as `x0`; a repeat
/// gets a number, as `a_2`, and a warning.
std::vector<std::string> uniqueNames(const std::vector<std::string>& header,
                                     const Normalize& normalize, Warnings& warnings);

}  // namespace infogain::csv
