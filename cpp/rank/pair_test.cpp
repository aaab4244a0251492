#include "rank/pair_test.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "evidence/multiple_tests.hpp"
#include "info/distributions.hpp"
#include "rank/coarse_codes.hpp"
#include "rank/pair_bits.hpp"

namespace infogain {
namespace {

/// Effects that add up exactly no longer do so once numbers are binned. That can look like an
/// interaction with up to about this share of their deviance, which is therefore taken off.
constexpr double binningArtefact = 0.01;

/// With fewer independent rows a cell, only the halves are tested.
constexpr double fewestRowsPerCell = 4;

std::vector<std::uint32_t> countByClass(const Codes& codes, const Classes& classes) {
  std::vector<std::uint32_t> counts(classes.size() * codes.levels);
  RawVector<std::uint32_t> unlisted = classes.counts;
  codes.forEach({0, codes.stored()}, [&](std::uint32_t row, std::uint32_t level) {
    ++counts[(classes.codes[row] * codes.levels) + level];
    --unlisted[classes.codes[row]];
  });
  for (std::uint32_t code = 0; codes.sparse && code < classes.size(); ++code)
    counts[(code * codes.levels) + codes.sparse->rest] += unlisted[code];
  return counts;
}

}  // namespace

Task<> CoarseTable::prepare(Context& context, Features features, const Target& target) {
  features_ = std::move(features);
  target_ = &target;
  classes_ = co_await coarseClassesOf(context, target);
  std::vector<const Codes*> codes;
  for (const auto& feature : features_) codes.push_back(&feature->coarse->codes);
  co_await bits_.pack(context, codes, classes_);

  margins_.resize(features_.size());
  costs_.resize(features_.size());
  co_await context.parallelFor(
      {.items = features_.size(), .cellsPerItem = classes_.rows()},
      [&](std::size_t index, unsigned) {
        const auto& [own, bins, lowerBins] = *features_[index]->coarse;
        const BitColumn& packed = bits_[index];
        costs_[index] = (own.levels * own.levels * classes_.size()) +
                        (packed.chunks ? own.rows / 16 : own.stored());
        std::vector<std::uint32_t> counts =
            packed.chunks
                ? std::vector(packed.margins, packed.margins + (own.levels * classes_.size()))
                : countByClass(own, classes_);
        std::vector<std::uint8_t> halfOf(own.levels);
        for (std::uint32_t level = 0; level < own.levels; ++level) {
          // Labels stay as they are, and so do missing values.
          halfOf[level] = bins <= 2       ? level
                          : level == bins ? 2
                                          : level >= std::clamp(lowerBins, 1U, bins - 1);
        }
        const std::size_t width = halfOf.back() + 1;
        std::vector<std::uint32_t> halves(classes_.size() * width);
        for (std::size_t cell = 0; cell < counts.size(); ++cell)
          halves[(cell / own.levels * width) + halfOf[cell % own.levels]] += counts[cell];
        margins_[index].emplace(Margin(std::move(counts), classes_.counts),
                                Margin(std::move(halves), classes_.counts), std::move(halfOf));
      });
}

PairTest::PairTest(const CoarseTable& table, double cutoff)
    : table_(table), cutoff_(cutoff), test_(table.classes_.counts) {
  if (cutoff >= 0.5) return;
  leastDeviance_ = std::pow(normalQuantile(cutoff / 2), 2);
  // With room for the error of `chiSquaredAsNormal`.
  leastNormal_ = (-0.85 * normalQuantile(cutoff)) - 0.1;
}

void PairTest::count(std::uint32_t other, std::uint32_t pivot) {
  const BitTable& bits = table_.bits_;
  if (!bits[other].chunks || !bits[pivot].chunks) return countByRows(other, pivot);
  countBits(bits.layout(), bits[other], bits[pivot], counts_.data());
}

// In time that grows with the entries that the other column stores.
void PairTest::countByRows(std::uint32_t other, std::uint32_t pivot) {
  const Codes& x = table_.features_[other]->coarse->codes;
  const Codes& w = table_.features_[pivot]->coarse->codes;
  if (std::exchange(pivot_, pivot) != pivot) {
    pivotLevels_.assign(w.rows, w.sparse ? w.sparse->rest : 0);
    w.forEach({0, w.stored()},
              [&](std::uint32_t row, std::uint32_t level) { pivotLevels_[row] = level; });
  }
  std::ranges::fill(counts_, 0);
  x.forEach(
      {0, x.stored()},
      [height = x.levels, width = w.levels, counts = counts_.data(), levelOf = pivotLevels_.data(),
       classOf = table_.classes_.codes.data()](std::uint32_t row, std::uint32_t level) {
        ++counts[(((classOf[row] * height) + level) * width) + levelOf[row]];
      });
  if (!x.sparse) return;
  const auto& totals = table_.margins_[pivot]->whole.counts;  // NOLINT(*-optional-access)
  for (std::uint32_t code = 0; code < table_.classes_.size(); ++code) {
    for (std::uint32_t j = 0; j < w.levels; ++j) {
      std::uint32_t* const cells = &counts_[(code * x.levels * w.levels) + j];
      std::uint32_t unlisted = totals[(code * w.levels) + j];
      for (std::uint32_t i = 0; i < x.levels; ++i) unlisted -= cells[i * w.levels];
      cells[x.sparse->rest * w.levels] += unlisted;
    }
  }
}

void PairTest::halve(const CoarseTable::Margins& x, const CoarseTable::Margins& w) {
  const unsigned size = x.halves.levels * w.halves.levels;
  halves_.assign(size * table_.classes_.size(), 0);
  const std::uint32_t* cell = counts_.data();
  for (std::uint32_t* half = halves_.data(); half != halves_.data() + halves_.size();
       half += size) {
    for (const unsigned i : x.halfOf) {
      for (const unsigned j : w.halfOf) half[(i * w.halves.levels) + j] += *cell++;
    }
  }
}

bool PairTest::mayPass(Deviance bound) const {
  if (cutoff_ >= 0.5) return true;
  // A deviance below its mean has a p-value above a third.
  if (bound.value < leastDeviance_ || (cutoff_ < 0.3 && bound.value < bound.freedom)) return false;
  return chiSquaredAsNormal(bound.value, bound.freedom) > leastNormal_;
}

std::optional<PairEvidence> PairTest::operator()(std::uint32_t other, std::uint32_t pivot) {
  // NOLINTBEGIN(*-optional-access)
  const CoarseTable::Margins& x = *table_.margins_[other];
  const CoarseTable::Margins& w = *table_.margins_[pivot];
  // NOLINTEND(*-optional-access)
  const auto passing = [&](PairEvidence evidence) {
    return evidence.pValue <= cutoff_ ? std::optional(evidence) : std::nullopt;
  };
  if (x.whole.occupied < 2 || w.whole.occupied < 2) return passing({});
  counts_.resize(table_.classes_.size() * x.whole.levels * w.whole.levels);
  count(other, pivot);

  const Feature& first = *table_.features_[other];
  const Feature& second = *table_.features_[pivot];
  const Groups* groups = table_.target_->clusteredGroups();
  const double designEffect =
      groups ? groups->designEffect(first.clustering * second.clustering) : 1;
  const bool hasHalves = x.halves.levels < x.whole.levels || w.halves.levels < w.whole.levels;
  const bool testsWhole =
      !hasHalves || table_.classes_.rows() >=
                        fewestRowsPerCell * designEffect * static_cast<double>(counts_.size());
  const double artefact = hasHalves || table_.target_->isNumeric()
                              ? binningArtefact * (x.whole.deviance + w.whole.deviance)
                              : 0;
  const auto discounted = [&](Deviance deviance) {
    const double root = std::sqrt(std::max(deviance.value, 0.0)) - std::sqrt(artefact);
    return Deviance{root > 0 ? root * root / designEffect : 0, deviance.freedom};
  };

  // Joining levels can make an interaction where there is none, so the halves' deviance is held to
  // the whole table's. That is also why one bound rules out both for most pairs.
  const Deviance wholeBound = discounted(test_.bound(counts_.data(), x.whole, w.whole));
  if (wholeBound.value < leastDeviance_) return std::nullopt;
  if (hasHalves) halve(x, w);
  const bool mayHalvesPass =
      hasHalves && mayPass(discounted(test_.bound(halves_.data(), x.halves, w.halves)));
  if (!mayHalvesPass && !(testsWhole && mayPass(wholeBound))) return std::nullopt;

  const Deviance whole = discounted(test_.fit(counts_.data(), x.whole, w.whole));
  Deviance halves =
      hasHalves ? discounted(test_.fit(halves_.data(), x.halves, w.halves)) : Deviance{};
  halves.value = std::min(halves.value, whole.value);
  const auto pValueOf = [](Deviance deviance) {
    return deviance.freedom > 0 ? chiSquaredTail(deviance.value, deviance.freedom) : 1;
  };
  std::array tests{WeightedTest{hasHalves ? 1.0 : 0, pValueOf(halves)},
                   WeightedTest{testsWhole ? 1.0 : 0, testsWhole ? pValueOf(whole) : 1}};
  return passing({combinedPValue(tests), std::max(halves.value - halves.freedom,
                                                  testsWhole ? whole.value - whole.freedom : 0)});
}

}  // namespace infogain
