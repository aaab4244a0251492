#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "relief/space.hpp"

namespace infogain::relief {

/// Finds a row's nearest neighbours. It holds one thread's working memory.
class NearestRows {
 public:
  /// The `count` among `rows` that are nearest to `query`, in rising order and
  /// without `query` itself. The earlier row wins a tie. There must be that many.
  Task<std::span<const std::uint32_t>> find(Context& context, const Space& space,
                                            std::uint32_t query, const std::uint32_t* estimates,
                                            Block rows, std::uint32_t count);

 private:
  void gather(std::uint32_t query, const std::uint32_t* estimates, Block rows, std::uint32_t count,
              std::uint32_t doubt);
  Task<> measure(Context& context, const Space& space, std::uint32_t query,
                 const std::uint32_t* estimates, std::uint32_t doubt);
  Task<> keepNearest(Context& context, double tolerance);

  /// Heaps of the least estimates and the least distances.
  std::vector<std::uint32_t> least_;
  std::vector<double> nearest_;
  std::vector<std::uint32_t> rows_;
  std::vector<double> distances_;
  std::vector<double> run_;
};

}  // namespace infogain::relief
