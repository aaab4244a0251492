#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace infogain {

/// Attributes by their positions, which rise.
using Subset = std::vector<std::uint32_t>;

/// Adds the attribute to a subset that lacks it, and takes it from one that has it.
inline void toggle(Subset& subset, std::uint32_t attribute) {
  const auto place = std::ranges::lower_bound(subset, attribute);
  if (place != subset.end() && *place == attribute) {
    subset.erase(place);
  } else {
    subset.insert(place, attribute);
  }
}

/// Subsets to score. Each is one step from a base that its neighbours share, which keeps a batch
/// small and lets an evaluator do a base's work once.
struct SubsetBatch {
  struct Step {
    std::uint32_t base;
    /// The attribute to toggle in the base.
    std::uint32_t attribute;
  };

  std::vector<Subset> bases;
  std::vector<Step> steps;

  [[nodiscard]] std::size_t size() const { return steps.size(); }

  [[nodiscard]] Subset subset(std::size_t index) const {
    Subset members = bases[steps[index].base];
    toggle(members, steps[index].attribute);
    return members;
  }
};

}  // namespace infogain
