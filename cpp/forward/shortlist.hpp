#pragma once

#include <cstdint>
#include <vector>

#include "forward/screen.hpp"

namespace infogain::forward {

/// A predictor that may yet be picked.
struct Candidate {
  std::uint32_t predictor;
  /// For the present model. `crossed` is the best over its terms.
  Promise promise;
  /// In nats, how much likelier it is to help for being related to the target by itself.
  float headStart = 0;

  [[nodiscard]] float priority() const { return promise.best() + headStart; }
};

/// The predictors that are not in the model, with the most promising first.
class Shortlist {
 public:
  /// This many of the first are crossed with all the terms afresh at every step.
  static constexpr std::size_t fresh = 64;

  /// Takes all but the first `given`. `constant` is the model with no term.
  static Task<Shortlist> of(Context& context, const Problem& problem, const Model& constant,
                            std::size_t given);

  /// Drops the model's new terms, and scores the rest against its residuals.
  Task<> update(Context& context, const Problem& problem, const Model& model);

  /// Drops all but the first `count`, and those among `kept`.
  void narrow(std::size_t count, const Terms& kept);

  /// For each candidate, the q-value of its relation to the target, among the candidates alone: the
  /// picks lend none of their strength to the noise that is left.
  Task<std::vector<double>> qValues(Context& context, const Problem& problem) const;

  /// What the first few candidates promise, in all.
  [[nodiscard]] double promise() const;

  [[nodiscard]] const std::vector<Candidate>& candidates() const { return candidates_; }
  /// The predictors of the first candidates.
  [[nodiscard]] std::vector<std::uint32_t> first(std::size_t count) const;

 private:
  void sortFirst(std::size_t count);

  std::vector<Candidate> candidates_;
  /// The terms that every candidate has been crossed with.
  std::size_t crossed_ = 0;
};

}  // namespace infogain::forward
