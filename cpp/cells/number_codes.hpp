#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <utility>

#include "cells/convention.hpp"

/// Columns that are mostly numbers by their looks, but whose cells name things.
namespace infogain::cells {

/// A column's distinct texts, with the shape and the number of rows of each.
struct Vocabulary {
  const TextList& texts;
  std::span<const Shape> shapes;
  std::span<const std::uint32_t> rows;
  const Tally& tally;
};

/// A column with more distinct values than this is measured, however they are spelled.
inline constexpr std::size_t maxCodes = 50;

/// Two texts that are one number but two codes, as releases "1.1" and "1.10" are, or wells "1E2"
/// and "10E1".
std::optional<std::pair<std::uint32_t, std::uint32_t>> findRespelledCodes(const Vocabulary& column);

/// Whether the text among the numbers is more of the same: "PC 17599" among tickets like "113803".
bool hasLetteredCodes(const Vocabulary& column);

}  // namespace infogain::cells
