#include "forward/screen.hpp"

#include <algorithm>
#include <cmath>

#include "core/per_thread.hpp"
#include "forward/sums.hpp"

namespace infogain::forward {
namespace {

using simd::Floats;
using simd::Ints;

/// The rows are parted by the quartiles of the other predictor.
constexpr std::uint32_t strata = 4;
/// A number's bins are merged into these, and its missing values are one more.
constexpr std::uint32_t coarseBins = 8;
constexpr float ridge = 0.5F;

/// What every candidate is scored against.
struct Residuals {
  std::span<const Ints> ofRow;
  std::span<const Floats> units;
  std::vector<std::uint8_t> stratumOf;
  std::vector<Ints> ofStratum;
};

/// Scores one predictor after another. Keep one a thread.
template <bool Single>
class Scorer {
 public:
  Scorer(const Outcome& outcome, const Residuals* residuals)
      : layout_(outcome), residuals_(*residuals) {}

  Promise score(const Predictor& predictor) {
    tabulate(predictor.codes);
    designEffect_ = static_cast<float>(predictor.designEffect);
    const std::uint32_t levels = coarsen(predictor);
    const bool hasMissing = predictor.hasMissing;
    if (!predictor.ordered || predictor.presentLevels() <= 2)
      return {promise(levels, false, 1, strata),
              std::max(promise(levels, false, 1, 2), promise(levels, false, 1, 1))};
    const std::uint32_t bins = levels - (hasMissing ? 1 : 0);
    const std::uint32_t half = (bins + 1) / 2;
    const std::uint32_t quarter = (bins + 3) / 4;
    return {std::max({trend(bins), promise(bins, hasMissing, quarter, strata),
                      promise(bins, hasMissing, 1, strata)}),
            std::max(promise(bins, hasMissing, half, 2), promise(bins, hasMissing, quarter, 1))};
  }

 private:
  using Sum = Layout<Single>::Sum;

  /// Sums the residuals by level and stratum.
  void tabulate(const Codes& codes) {
    const Layout<Single> layout = layout_;
    const std::uint32_t width = layout.width();
    const std::uint32_t ofLevel = strata * width;
    sums_.assign(std::size_t{codes.levels} * ofLevel, Ints{});
    codes.forEach({0, codes.stored()}, [=, sums = sums_.data(), ofRow = residuals_.ofRow.data(),
                                        stratumOf = residuals_.stratumOf.data()](
                                           std::uint32_t row, std::uint32_t level) {
      layout.add(sums + (level * ofLevel) + (stratumOf[row] * width), ofRow + (row * width));
    });
    if (!codes.sparse) return;
    for (std::uint32_t i = 0; i < ofLevel; ++i) {
      Ints unlisted = residuals_.ofStratum[i];
      for (std::uint32_t level = 0; level < codes.levels; ++level)
        unlisted -= sums_[(level * ofLevel) + i];
      sums_[(codes.sparse->rest * ofLevel) + i] += unlisted;
    }
  }

  /// Fills the table, with a number's bins merged, and returns its levels.
  std::uint32_t coarsen(const Predictor& predictor) {
    const std::uint32_t width = layout_.width();
    const std::uint32_t present = predictor.presentLevels();
    const std::uint32_t bins = predictor.ordered ? std::min(present, coarseBins) : present;
    const std::uint32_t levels = bins + (predictor.hasMissing ? 1 : 0);
    table_.resize(std::size_t{levels} * strata * width);
    for (std::uint32_t bin = 0, first = 0; bin < levels; ++bin) {
      const std::uint32_t end =
          bin < bins && bins < present ? (bin + 1) * present / bins : first + 1;
      for (std::uint32_t i = 0; i < strata * width; ++i) {
        Ints sum{};
        for (std::uint32_t level = first; level < end; ++level)
          sum += sums_[(level * strata * width) + i];
        table_[(bin * strata * width) + i] =
            __builtin_convertvector(sum, Floats) * residuals_.units[i % width];
      }
      first = end;
    }
    return levels;
  }

  [[nodiscard]] const Floats* cell(std::uint32_t level, std::uint32_t stratum) const {
    return &table_[((level * strata) + stratum) * layout_.width()];
  }

  /// Akaike's estimate of the held-out gain, from chi-squared and the constants that were fitted.
  /// A constant costs less than his 1, for boosting shrinks it.
  [[nodiscard]] float heldOutGain(float chiSquared, float constants) const {
    return (chiSquared / (2 * designEffect_)) -
           (0.8F * constants * std::max(layout_.outputs() - 1.0F, 1.0F));
  }

  /// For a constant in each cell, once the bins and the strata are merged in runs.
  [[nodiscard]] float promise(std::uint32_t bins, bool hasMissing, std::uint32_t binRun,
                              std::uint32_t stratumRun) const {
    float chiSquared = 0;
    float constants = 0;
    const auto fit = [&](const Sum& sum, float sign) {
      const float weight = layout_.weightOf(sum.data());
      chiSquared += sign * layout_.gainOf(sum.data(), ridge);
      constants += sign * weight / (weight + ridge);
    };
    for (std::uint32_t stratum = 0; stratum < strata; stratum += stratumRun) {
      Sum whole{};
      for (std::uint32_t bin = 0, end = 0; bin < bins + (hasMissing ? 1 : 0); bin = end) {
        end = bin < bins ? std::min(bin + binRun, bins) : bin + 1;
        Sum sum{};
        for (std::uint32_t level = bin; level < end; ++level) {
          for (std::uint32_t i = 0; i < stratumRun; ++i)
            layout_.add(sum.data(), cell(level, stratum + i));
        }
        fit(sum, 1);
        layout_.add(whole.data(), sum.data());
      }
      fit(whole, -1);
    }
    return heldOutGain(chiSquared, constants);
  }

  /// For a straight line through the bins.
  [[nodiscard]] float trend(std::uint32_t bins) const {
    Sum whole{};
    Sum moment{};
    float squares = 0;
    for (std::uint32_t bin = 0; bin < bins; ++bin) {
      Sum sum{};
      for (std::uint32_t i = 0; i < strata; ++i) layout_.add(sum.data(), cell(bin, i));
      layout_.add(whole.data(), sum.data());
      const auto place = static_cast<float>(bin);
      for (std::uint32_t i = 0; i < layout_.width(); ++i) moment[i] += place * sum[i];
      squares += place * place * layout_.weightOf(sum.data());
    }
    const float mean = layout_.weightOf(moment.data()) / (layout_.weightOf(whole.data()) + 1e-9F);
    const float spread = std::max(squares - (mean * layout_.weightOf(moment.data())), 0.0F);
    // Centred, the moment has no weight left, and the spread takes its place.
    for (std::uint32_t i = 0; i < layout_.width(); ++i) moment[i] -= mean * whole[i];
    return heldOutGain(layout_.gainOf(moment.data(), spread + ridge), 1);
  }

  Layout<Single> layout_;
  const Residuals& residuals_;
  float designEffect_ = 1;
  std::vector<Ints> sums_;
  std::vector<Floats> table_;
};

template <bool Single>
Task<std::vector<Promise>> scoreAll(Context& context, const Problem& problem,
                                    const Residuals& residuals,
                                    std::span<const std::uint32_t> candidates) {
  std::vector<Promise> promises(candidates.size());
  PerThread<Scorer<Single>> scorers(context, problem.outcome, &residuals);
  co_await context.parallelFor({.items = candidates.size(), .cellsPerItem = problem.outcome.rows()},
                               [&](std::size_t item, unsigned thread) {
                                 promises[item] =
                                     scorers[thread].score(problem.predictors[candidates[item]]);
                               });
  co_return promises;
}

}  // namespace

std::vector<std::uint8_t> partsOf(const Predictor& predictor, std::uint32_t parts) {
  const auto levelOf = predictor.codes.expand();
  std::vector<std::uint32_t> counts(predictor.codes.levels);
  for (const std::uint32_t level : levelOf) ++counts[level];
  std::vector<std::uint8_t> partOfLevel(counts.size());
  for (std::size_t level = 0, below = 0; level < counts.size(); below += counts[level++]) {
    // A bin goes where its middle row would.
    const std::size_t part = predictor.ordered || counts.size() > parts
                                 ? ((2 * below) + counts[level]) * parts / (2 * levelOf.size())
                                 : level;
    partOfLevel[level] = std::min<std::size_t>(part, parts - 1);
  }
  std::vector<std::uint8_t> partOf(levelOf.size());
  for (std::size_t row = 0; row < partOf.size(); ++row) partOf[row] = partOfLevel[levelOf[row]];
  return partOf;
}

Screen::Screen(const Problem& problem, const Model& model)
    : problem_(problem), residuals_(model.errors.residuals.size()) {
  const std::vector<Floats>& residuals = model.errors.residuals;
  const Outcome& outcome = problem.outcome;
  const std::uint32_t width = outcome.width();
  Floats largest{};
  for (const Floats residual : residuals)
    largest = __builtin_elementwise_max(largest, __builtin_elementwise_abs(residual));
  // No sum can overflow.
  const float unit = std::max({largest[0], largest[1], largest[2], largest[3], 1e-9F}) *
                     static_cast<float>(outcome.rows()) / 0x1p30F;
  double weight = 0;
  for (std::size_t i = 0; i < residuals.size(); ++i) {
    residuals_[i] =
        __builtin_convertvector(__builtin_elementwise_roundeven(residuals[i] / unit), Ints);
    weight += residuals_[i][1];
  }
  units_.assign(width, Floats{} + unit);
  // A number's residuals are put in standard deviations.
  if (outcome.classes == 0)
    units_[0][0] /= static_cast<float>(std::sqrt(model.errors.loss / (weight * unit)));
}

Task<std::vector<Promise>> Screen::score(Context& context,
                                         std::span<const std::uint32_t> candidates,
                                         std::optional<std::uint32_t> other) const {
  const Layout<false> layout(problem_.outcome);
  const std::size_t rows = problem_.outcome.rows();
  Residuals residuals{.ofRow = residuals_,
                      .units = units_,
                      .stratumOf = other ? partsOf(problem_.predictors[*other], strata)
                                         : std::vector<std::uint8_t>(rows),
                      .ofStratum = std::vector<Ints>(std::size_t{strata} * layout.width())};
  for (std::size_t row = 0; row < rows; ++row) {
    layout.add(&residuals.ofStratum[residuals.stratumOf[row] * layout.width()],
               &residuals_[row * layout.width()]);
  }
  if (layout.outputs() == 1)
    co_return co_await scoreAll<true>(context, problem_, residuals, candidates);
  co_return co_await scoreAll<false>(context, problem_, residuals, candidates);
}

}  // namespace infogain::forward
