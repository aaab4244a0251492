#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "core/context.hpp"
#include "core/simd.hpp"
#include "relief/attribute.hpp"

namespace infogain::relief {

using Lanes = std::uint32_t __attribute__((vector_size(16)));

/// What speaks for an attribute, then what speaks against it.
using Evidence = simd::Doubles;

/// A row, one of its neighbours, and what a difference between them counts for.
struct Pair {
  Evidence weight;
  std::uint32_t row;
  std::uint32_t neighbour;
};

/// The whole numbers in which distances are estimated.
struct Grid {
  /// The finest grid on which a sum of `terms` differences fits in 32 bits.
  explicit Grid(std::size_t terms);

  [[nodiscard]] std::uint32_t units(double difference) const {
    return static_cast<std::int32_t>(difference * unitsInOne + 0.5);  // NOLINT(*-roundings)
  }

  /// True if none of the attribute's differences needs rounding.
  Task<bool> holds(Context& context, const Attribute& attribute) const;

  double unitsInOne;
};

/// The rows of a table, as points with a Manhattan distance. Distances are first estimated, fast
/// and within a known error, and worked out in full only where that leaves a doubt. Dense and
/// sparse tables add the same terms in the same order, so they give the same bits.
class Space {
 public:
  virtual ~Space() = default;

  /// Estimates the distance from each of `queries` to every row, into a run of `stride` a query.
  virtual Task<> estimate(Context& context, std::span<const std::uint32_t> queries,
                          std::span<std::uint32_t> estimates) const = 0;

  [[nodiscard]] virtual double distance(std::uint32_t a, std::uint32_t b) const = 0;

  /// The same distances to a run of rows, where that is quicker than one at a time. It leaves NaN
  /// for any that it has not worked out.
  virtual void distances(std::uint32_t, Block, std::span<double> results) const {
    std::ranges::fill(results, missingNumber);
  }

  /// Adds each pair's weight, times its difference in an attribute, to that attribute's sum.
  virtual Task<> weigh(Context& context, std::span<const Pair> pairs,
                       std::span<Evidence> sums) const = 0;

  /// At least the number of rows.
  std::size_t stride = 0;
  /// About what `distance` reads.
  std::size_t cellsPerDistance = 1;
  /// The most by which an estimate is off, in its own units.
  std::uint32_t error = 0;
};

// The attributes must outlive the space.

Task<std::unique_ptr<Space>> denseSpace(Context& context, std::span<Attribute> attributes,
                                        std::uint32_t rows);

Task<std::unique_ptr<Space>> sparseSpace(Context& context, std::span<Attribute> attributes,
                                         std::uint32_t rows);

}  // namespace infogain::relief
