#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/context.hpp"
#include "forward/problem.hpp"

namespace infogain::forward {

/// Rows to fit a model on, and then rows to try it on.
struct Fold {
  Rows rows;
  std::size_t trainingCount = 0;

  [[nodiscard]] std::span<const std::uint32_t> training() const {
    return std::span(rows).first(trainingCount);
  }
  [[nodiscard]] std::span<const std::uint32_t> heldOut() const {
    return std::span(rows).subspan(trainingCount);
  }
};

/// Deals rows into folds that are alike in their target, and keeps each group whole. It goes by
/// what a row holds and not by where it stands, so the order of a table's rows does not show.
class Dealer {
 public:
  static Task<Dealer> of(Context& context, const Problem& problem, std::uint64_t seed);

  /// Each of `repeats` deals holds out every row once. With fewer groups than `folds`, there is a
  /// fold a group, and with one group there is none.
  [[nodiscard]] std::vector<Fold> deal(std::span<const std::uint32_t> rows, std::uint32_t folds,
                                       std::uint32_t repeats) const;

 private:
  /// What rows are sorted by. Those of a group come together.
  struct Place {
    double meanTarget;
    std::uint64_t groupKey;
    std::uint32_t group;
    std::uint64_t rowKey;

    auto operator<=>(const Place&) const = default;
  };

  std::vector<Place> places_;
  std::uint64_t seed_ = 0;
};

}  // namespace infogain::forward
