#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "evidence/column_test.hpp"
#include "rank/feature.hpp"

namespace infogain {

/// In the order of their bits.
inline constexpr std::array<std::string_view, 8> flagNames{
    "constant", "no-cut", "weak", "identifier", "leak", "duplicate", "missingness", "groups"};

struct Flags {
  std::uint32_t bits = 0;
  /// The earlier feature that groups the rows as this one does, or -1.
  std::int32_t duplicateOf = -1;
};

/// The features need at least `Detail::Scores`.
Task<std::vector<Flags>> flagsOf(Context& context, const Features& features, const Classes& classes,
                                 const Discoveries& discoveries);

// Two kinds of leak that a column's gain does not show.

/// Whether one value is all but sure of a rare class and covers half of it, as "sent to
/// collections" does for bad loans. Unless the binner's levels `areValues`, only its missing level
/// is one.
bool marksRareClass(const Binner& binner, const Target& target, bool areValues);

/// Whether it follows a numeric target almost exactly, as a tax does a price.
bool followsTarget(const Evidence& evidence, const Target& target);

}  // namespace infogain
