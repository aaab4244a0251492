#pragma once

#include <optional>
#include <vector>

#include "forward/bar.hpp"
#include "forward/shortlist.hpp"
#include "forward/validation.hpp"

namespace infogain::forward {

/// What a search knows of its model once a term is added.
struct Step {
  /// Without its residuals.
  Model model;
  /// The capacity that it was fitted with.
  std::size_t capacity;
  /// In nats, against the step before.
  double logRatio = 0;
  /// The term came as one of a pair.
  bool isOfPair = false;
};

/// Grows a model on some rows, a term at a time.
class Search {
 public:
  /// `breadth` is the number of candidates that are fitted at once.
  Search(const Problem& problem, std::vector<Fold> folds, std::size_t breadth)
      : problem_(problem), validation_(problem, std::move(folds)), breadth_(breadth) {}

  /// Starts from a model of the first `given` predictors.
  Task<> start(Context& context, std::size_t given);

  /// From now on looks only at the `count` most promising candidates, and at `kept`.
  void narrow(std::size_t count, const Terms& kept) { shortlist_.narrow(count, kept); }

  /// Adds the term that helps most of those that clear their bar. False if none does.
  Task<bool> addTerm(Context& context);

  /// Adds two terms that clear the bar together. False if there are none.
  Task<bool> addPair(Context& context);

  /// Adds `term` or, if it has that or there is none, the one that helps most or harms least.
  Task<> addAnyway(Context& context, std::optional<Term> term);

  /// Adds the terms that another search of the same predictors has added.
  Task<> follow(Context& context, const Search& other);

  [[nodiscard]] const Shortlist& shortlist() const { return shortlist_; }
  /// The start, and then one for each term that was added.
  [[nodiscard]] const std::vector<Step>& steps() const { return steps_; }
  [[nodiscard]] const Model& constant() const { return constant_; }
  [[nodiscard]] const std::vector<Fold>& folds() const { return validation_.folds(); }

 private:
  struct Trial {
    Terms more;
    /// In nats, added to its gain when trials compete.
    double headStart = 0;
    std::optional<Bar> bar;
  };

  [[nodiscard]] std::size_t breadth() const;
  [[nodiscard]] Trial trialOf(const Candidate& candidate) const;
  /// The best of the trials' models that clears its bar.
  Task<std::optional<Model>> bestOf(Context& context, const std::vector<Trial>& trials);
  Task<bool> takeBestOf(Context& context, const std::vector<Trial>& trials);
  [[nodiscard]] bool clears(const Bar& bar, const Model& model) const;
  void take(Model model, bool isOfPair);

  const Problem& problem_;
  Validation validation_;
  std::size_t breadth_;
  Shortlist shortlist_;
  Model constant_;
  Model model_;
  std::size_t capacity_ = 0;
  std::vector<Step> steps_;
};

}  // namespace infogain::forward
