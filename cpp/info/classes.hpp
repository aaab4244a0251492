#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "info/chance_gain.hpp"

namespace infogain {

/// The entropy, in nats, of levels with these row counts.
double entropyOf(std::span<const std::uint32_t> counts);

/// The class of each row, with what every score against it needs: the Y of a score.
struct Classes {
  /// Every code must be below `classCount`.
  Classes(std::vector<std::uint32_t> rowCodes, std::uint32_t classCount);

  [[nodiscard]] std::uint32_t rows() const { return static_cast<std::uint32_t>(codes.size()); }
  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(counts.size()); }

  std::vector<std::uint32_t> codes;
  std::vector<std::uint32_t> counts;
  /// The classes that have a row.
  std::uint32_t occupied = 0;
  double entropy = 0;
  std::unique_ptr<const ChanceGain> chance;
};

}  // namespace infogain
