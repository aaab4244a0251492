#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "info/classes.hpp"
#include "rank/feature.hpp"

namespace infogain {

/// In the order of their bits.
inline constexpr std::array<std::string_view, 7> flagNames{
    "constant", "no-cut", "weak", "identifier", "leak", "duplicate", "missingness"};

struct Flags {
  std::uint32_t bits = 0;
  /// The earlier feature that groups the rows as this one does, or -1.
  std::int32_t duplicateOf = -1;
};

/// Its adjusted gain is within about four standard deviations of chance.
bool isWeak(const Scores& scores, std::uint32_t rows);

/// The features need at least `Detail::Scores`.
Task<std::vector<Flags>> flagsOf(Context& context, const Features& features,
                                 const Classes& classes);

}  // namespace infogain
