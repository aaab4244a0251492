#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "core/context.hpp"
#include "core/per_thread.hpp"
#include "search/least_squares.hpp"
#include "search/subset_batch.hpp"
#include "table/column.hpp"

namespace infogain {

/// The adjusted R-squared of a subset's least-squares fit with an intercept. Collinear regressors
/// count once. It is NaN for a fit that leaves no degree of freedom.
class AdjustedR2 {
 public:
  /// Makes the one pass over the rows. Each row has a target, and each column its name.
  static Task<std::unique_ptr<AdjustedR2>> make(Context& context, const Columns& columns,
                                                const Column& target);

  /// Attribute `a` has the regressors from `starts[a]` to before `starts[a + 1]`.
  AdjustedR2(const Context& context, Correlations correlations, std::vector<std::uint32_t> starts,
             std::uint32_t rows);
  AdjustedR2(const AdjustedR2&) = delete;
  AdjustedR2& operator=(const AdjustedR2&) = delete;

  Task<std::vector<double>> of(Context& context, const SubsetBatch& batch);

 private:
  /// One thread's fit of a base, which keeps what the next base starts with too.
  struct Fitter {
    explicit Fitter(const Correlations& correlations) : fit(correlations), lesser(correlations) {}
    Subset base;
    std::vector<LeastSquares::Mark> beforeEach;
    LeastSquares fit;
    LeastSquares lesser;
  };

  [[nodiscard]] std::size_t sizeOf(std::uint32_t attribute) const;
  void add(LeastSquares& fit, std::uint32_t attribute) const;
  void moveTo(Fitter& fitter, std::span<const std::uint32_t> base) const;
  [[nodiscard]] double score(Fitter& fitter, std::uint32_t toggled) const;
  [[nodiscard]] double score(const LeastSquares& fit) const;

  Correlations correlations_;
  std::vector<std::uint32_t> starts_;
  std::uint32_t rows_;
  PerThread<Fitter> fitters_;
};

}  // namespace infogain
