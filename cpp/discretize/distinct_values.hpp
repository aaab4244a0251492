#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "core/raw_vector.hpp"
#include "info/codes.hpp"

namespace infogain {

struct Levels {
  /// If there are any, they are the last level.
  std::uint32_t missing = 0;
  /// For numbers, the one that each level stands for, in rising order.
  RawVector<double> values;
};

/// Gives each distinct number a level, in the `values` and `levels` of `codes`. Nothing if there
/// are more than `most`. With `withZero`, zero is among them even if absent.
Task<std::optional<Levels>> codeDistinct(Context& context, std::span<const double> values,
                                         std::size_t most, bool withZero, Codes& codes);

/// The same, only if all are whole numbers from 0 to 255, as most targets, counts and ratings are.
/// Those need no hashing.
Task<std::optional<Levels>> codeSmall(Context& context, std::span<const double> values,
                                      bool withZero, Codes& codes);

}  // namespace infogain
