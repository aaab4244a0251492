#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/raw_vector.hpp"
#include "info/contingency.hpp"

namespace infogain {

/// Which way the bins' mean outcome must go.
enum class Trend : std::uint8_t { Any, Rising, Falling, RisingOrFalling };

struct BinLimits {
  std::uint32_t mostBins = 1;
  std::uint32_t fewestRows = 1;
  Trend trend = Trend::Any;
};

struct Partition {
  /// The first prebin of each bin but the first.
  std::vector<std::uint32_t> splits;
  /// The rows times the class entropy that is left. The least cost is the highest gain.
  double cost = 0;
};

/// Joins neighbouring *prebins*, the fine bins between candidate cuts, into the bins of the highest
/// gain. It is exact, by dynamic programming. Reuse one to reuse its memory.
class BestPartition {
 public:
  /// Starts with no prebins.
  void reset(std::uint32_t classCount);
  /// Adds rows, and the sum of their outcome, to the prebin that is being filled.
  void add(std::span<const Contingency::Cell> cells, double outcomeSum);
  void endPrebin();

  /// The fewest bins win a tie. If no bin can be large enough, there is one.
  Task<Partition> find(Context& context, BinLimits limits);

 private:
  /// A bin that starts or ends at some edge between prebins.
  struct Neighbour {
    double mean;
    std::uint32_t otherEdge;
  };

  /// The best way to reach an edge with a given last bin.
  struct Way {
    double cost;
    /// Where the bin before that one starts.
    std::uint32_t previousStart;
  };

  [[nodiscard]] std::uint32_t prebins() const { return rowsBefore_.size() - 2; }
  [[nodiscard]] std::size_t placeOf(std::uint32_t start, std::uint32_t end) const {
    return (std::size_t{start} * (prebins() + 1)) + end;
  }
  Way& way(std::uint32_t earlierBins, std::uint32_t start, std::uint32_t end) {
    return ways_[(earlierBins * costs_.size()) + placeOf(start, end)];
  }

  Task<> findCosts(Context& context, std::uint32_t fewestRows);
  Task<Partition> search(Context& context, std::uint32_t mostBins, double sign);
  void listNeighbours(std::uint32_t edge, double sign);
  void crossEdge(std::uint32_t edge, std::uint32_t earlierBins);
  Partition traceBest(std::uint32_t mostBins);

  std::uint32_t classCount_ = 0;
  // Running totals at each edge, and then with the prebin that is being filled.
  std::vector<std::uint32_t> countsBefore_;
  std::vector<std::uint32_t> rowsBefore_;
  std::vector<double> sumsBefore_;

  /// Of each bin, by `placeOf`. One that is too small costs infinity.
  RawVector<double> costs_;
  RawVector<Way> ways_;
  std::vector<Neighbour> ending_;
  std::vector<Neighbour> starting_;
};

}  // namespace infogain
