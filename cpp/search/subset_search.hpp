#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "search/subset_batch.hpp"

namespace infogain {

/// Looks for the subset of attributes with the highest score. It hands out batches and is told
/// their scores, so the scoring may be done anywhere:
///
///     while (!search.done()) search.tell(scoresOf(search.batch()));
///
/// No subset comes twice, and the empty one never. A caller who wants them all keeps the batches.
class SubsetSearch {
 public:
  enum class Mode : std::uint8_t { Greedy, Exhaustive, BestFirst };
  enum class Direction : std::uint8_t { Forward, Backward };

  struct Plan {
    std::uint32_t attributes = 0;
    Mode mode = Mode::Greedy;
    /// For greedy and best-first search, each of whose batches has one base.
    Direction direction = Direction::Forward;
    /// For exhaustive search: rising, and from 1 to `attributes`.
    std::vector<std::uint32_t> sizes;
  };

  struct Best {
    Subset subset;
    /// NaN, with an empty subset, until some score is a number.
    double score = std::numeric_limits<double>::quiet_NaN();
  };

  /// Throws if an exhaustive search is past the limit.
  explicit SubsetSearch(Plan plan);

  [[nodiscard]] bool done() const { return batch_.size() == 0; }
  [[nodiscard]] const SubsetBatch& batch() const { return batch_; }

  /// Takes a score for each subset of the batch, and makes the next. The earlier subset wins a tie.
  void tell(std::span<const double> scores);

  [[nodiscard]] const Best& best() const { return best_; }

  /// The number of subsets in an exhaustive search. It is 0 for the others, which cannot know.
  [[nodiscard]] double total() const { return total_; }

 private:
  /// A subset that was scored and not yet expanded: one step from `expanded_[step.base]`.
  struct Candidate {
    double score;
    SubsetBatch::Step step;
  };

  bool takeBest(std::span<const double> scores);
  void enumerate();
  void remember(std::span<const double> scores);
  void expandBestCandidate();
  void expand(Subset base);

  Plan plan_;
  SubsetBatch batch_;
  Best best_;
  double total_ = 0;

  // Exhaustive search: the subset that comes next, and the place of its size in the plan.
  Subset next_;
  std::size_t sizeAt_ = 0;

  // Greedy and best-first search.
  std::vector<Subset> expanded_;
  std::vector<Candidate> candidates_;
  unsigned fruitless_ = 0;
};

}  // namespace infogain
