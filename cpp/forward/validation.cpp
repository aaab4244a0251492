#include "forward/validation.hpp"

#include <algorithm>
#include <cmath>

namespace infogain::forward {
namespace {

std::size_t bestStage(std::span<const Stages> ofFolds) {
  std::array<double, std::tuple_size_v<Stages>> losses{};
  for (const Stages& stages : ofFolds) {
    for (std::size_t stage = 0; stage < losses.size(); ++stage) losses[stage] += stages[stage].loss;
  }
  return std::ranges::min_element(losses) - losses.begin();
}

}  // namespace

Task<std::vector<Model>> Validation::fit(Context& context, const std::vector<Terms>& sets,
                                         std::size_t capacity) const {
  const std::uint32_t width = problem_.outcome.width();
  std::vector<Stages> results(sets.size() * folds_.size());
  co_await context.parallelTasks({.items = results.size(), .cellsPerItem = cellsPerFit},
                                 [&](Context& lane, std::size_t item, unsigned) -> Task<> {
                                   results[item] =
                                       co_await boost(lane, problem_, sets[item / folds_.size()],
                                                      folds_[item % folds_.size()], capacity);
                                 });

  std::size_t heldOut = 0;
  for (const Fold& fold : folds_) heldOut += fold.heldOut().size();
  const float share = static_cast<float>(rows().size()) / static_cast<float>(heldOut);
  std::vector<Model> models;
  const Stages* stages = results.data();
  for (const Terms& terms : sets) {
    Model& model = models.emplace_back(Model{.terms = terms});
    model.errors.residuals.resize(problem_.outcome.rows() * width);
    model.stage = bestStage({stages, folds_.size()});
    for (const Fold& fold : folds_) {
      const Errors& result = (*stages++)[model.stage];
      const simd::Floats* residual = result.residuals.data();
      for (const std::uint32_t row : fold.heldOut()) {
        for (std::uint32_t i = 0; i < width; ++i)
          model.errors.residuals[(row * width) + i] += share * *residual++;
      }
      model.errors.loss += share * result.loss;
      model.errors.tableLoss += share * result.tableLoss;
      model.foldLosses.push_back(result.tableLoss);
    }
    co_await context.checkpoint();
  }
  co_return models;
}

double Validation::logRatio(const Model& larger, const Model& smaller) const {
  if (problem_.outcome.classes > 0) return smaller.errors.loss - larger.errors.loss;
  return 0.5 * static_cast<double>(rows().size()) *
         std::log(smaller.errors.loss / larger.errors.loss);
}

auto Validation::robustTest(const Model& larger, const Model& smaller) const -> RobustTest {
  const Outcome& outcome = problem_.outcome;
  double sum = 0;
  double squares = 0;
  double ofGroup = 0;
  double squaredErrors = 0;
  for (std::size_t i = 0; i < rows().size(); ++i) {
    const std::uint32_t row = rows()[i];
    for (std::uint32_t output = 0; output < outcome.outputs(); ++output) {
      const std::size_t at = (row * outcome.width()) + (output / 4);
      const double before = smaller.errors.residuals[at][output % 4];
      squaredErrors += before * before;
      ofGroup += before * (before - larger.errors.residuals[at][output % 4]);
    }
    if (i + 1 < rows().size() && outcome.groupOf(rows()[i + 1]) == outcome.groupOf(row)) continue;
    sum += ofGroup;
    squares += ofGroup * ofGroup;
    ofGroup = 0;
  }
  if (squares == 0) return {};
  return {.evidence = sum > 0 ? 0.5 * sum * sum / squares : 0,
          .error = std::sqrt(squares) * static_cast<double>(rows().size()) / squaredErrors};
}

}  // namespace infogain::forward
