#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/context.hpp"
#include "forward/validation.hpp"

namespace infogain::forward {

/// A quick guess at the held-out gain, in nats, that a predictor would add to a model.
struct Promise {
  float alone = 0;
  /// Crossed with another predictor.
  float crossed = 0;

  [[nodiscard]] float best() const { return std::max(alone, crossed); }
};

/// Scores predictors by how well their bins explain a model's held-out residuals, in one pass over
/// each. The sums are of whole numbers, so a sparse column gives just what a dense one does.
class Screen {
 public:
  Screen(const Problem& problem, const Model& model);

  /// Crosses each of the candidates with `other`, if there is one.
  Task<std::vector<Promise>> score(Context& context, std::span<const std::uint32_t> candidates,
                                   std::optional<std::uint32_t> other) const;

 private:
  const Problem& problem_;
  std::vector<simd::Ints> residuals_;
  /// What a unit stands for, in each lane.
  std::vector<simd::Floats> units_;
};

/// Parts a predictor's levels into `parts` of about equal rows: runs of bins or, for labels, the
/// commonest ones and the rest. Returns each row's part.
std::vector<std::uint8_t> partsOf(const Predictor& predictor, std::uint32_t parts);

}  // namespace infogain::forward
