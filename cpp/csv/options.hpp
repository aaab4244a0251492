#pragma once

#include <cstdint>
#include <optional>

#include "cells/cell.hpp"
#include "cells/text.hpp"

namespace infogain::csv {

// Whether a row is a header, data or a total depends on what its cells mean.
using namespace cells;

/// What the user specified. The rest is inferred.
struct ReadOptions {
  std::optional<char> delimiter;
  std::optional<bool> header;
  std::optional<bool> unitsRow;
  std::optional<std::uint32_t> skipRows;
  std::optional<std::uint32_t> skipFooter;
  CellOptions cells;
};

}  // namespace infogain::csv
