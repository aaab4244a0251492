#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "core/raw_vector.hpp"
#include "info/chance.hpp"

namespace infogain {

/// The entropy, in nats, of levels with these row counts.
double entropyOf(std::span<const std::uint32_t> counts);

/// The class of each row, with what every score against it needs: the Y of a score.
struct Classes {
  /// Every code must be below `classCount`.
  static Task<Classes> of(Context& context, RawVector<std::uint32_t> codes,
                          std::uint32_t classCount);

  /// One class of all the rows.
  static Classes one(std::uint32_t rows);

  [[nodiscard]] std::uint32_t rows() const { return static_cast<std::uint32_t>(codes.size()); }
  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(counts.size()); }

  RawVector<std::uint32_t> codes;
  RawVector<std::uint32_t> counts;
  /// The classes that have a row.
  std::uint32_t occupied = 0;
  double entropy = 0;
  std::shared_ptr<const ChanceGain> chance;
};

}  // namespace infogain
