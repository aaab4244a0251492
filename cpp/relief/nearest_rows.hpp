#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "relief/space.hpp"

namespace infogain::relief {

/// Finds a row's nearest neighbours. It holds one thread's working memory.
class NearestRows {
 public:
  /// The `count` rows from `begin` to `end` that are nearest to `query`, in rising order and
  /// without `query` itself. The earlier row wins a tie. There must be that many.
  std::span<const std::uint32_t> find(const Space& space, std::uint32_t query,
                                      const std::uint32_t* estimates, std::uint32_t begin,
                                      std::uint32_t end, std::uint32_t count);

 private:
  void gather(std::uint32_t query, const std::uint32_t* estimates, std::uint32_t begin,
              std::uint32_t end, std::uint32_t count, std::uint32_t doubt);
  void keepNearest(std::uint32_t count, double tolerance);

  /// A heap of the least estimates.
  std::vector<std::uint32_t> least_;
  std::vector<std::uint32_t> rows_;
  std::vector<double> distances_;
  std::vector<double> sorted_;
};

}  // namespace infogain::relief
