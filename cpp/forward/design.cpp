#include "forward/design.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace infogain::forward {
namespace {

constexpr std::uint32_t labelBins = 32;

/// Each training row's target as one number, less the mean. For many classes it is the scoring of
/// the classes that best parts the labels, from a few rounds of reciprocal averaging.
std::vector<float> scoreTargets(const Outcome& outcome, const Fold& fold,
                                std::span<const std::uint32_t> labelOf, std::uint32_t labels) {
  const auto training = fold.training();
  std::vector<float> scores;
  for (const std::uint32_t row : training) scores.push_back(outcome.values[row]);
  const auto centre = [&] {
    const double mean = std::accumulate(scores.begin(), scores.end(), 0.0) / scores.size();
    for (float& score : scores) score -= static_cast<float>(mean);
  };
  const auto averageWithin = [&](std::uint32_t sets, auto setOf) {
    std::vector<float> sums(sets);
    std::vector<float> counts(sets);
    for (std::size_t i = 0; i < training.size(); ++i) {
      sums[setOf(training[i])] += scores[i];
      ++counts[setOf(training[i])];
    }
    for (std::size_t i = 0; i < training.size(); ++i)
      scores[i] = sums[setOf(training[i])] / counts[setOf(training[i])];
  };
  centre();
  for (unsigned round = 0; outcome.classes > 2 && round < 3; ++round) {
    averageWithin(labels, [&](std::uint32_t row) { return labelOf[row]; });
    averageWithin(outcome.classes, [&](std::uint32_t row) { return outcome.classOf(row); });
    centre();
  }
  return scores;
}

/// For each row of the fold, the mean target of its label, shrunk towards the overall mean. With
/// many labels a row's own target would show through that, so it takes the mean of other rows.
std::vector<float> labelMeans(const Outcome& outcome, const Fold& fold,
                              std::span<const std::uint32_t> labelOf, std::uint32_t labels) {
  constexpr float priorRows = 5;
  constexpr std::uint32_t parts = 5;
  const std::vector<float> targets = scoreTargets(outcome, fold, labelOf, labels);
  struct Sum {
    float target = 0;
    float rows = 0;
  };
  // For each label, the sums of each part of the training rows, and then of them all.
  std::vector<std::array<Sum, parts + 1>> sums(labels);
  std::vector<std::uint32_t> partAt(targets.size());
  for (std::size_t i = 0, part = 0; i < targets.size(); ++i) {
    if (i > 0 && outcome.groupOf(fold.rows[i]) != outcome.groupOf(fold.rows[i - 1])) ++part;
    partAt[i] = part % parts;
    for (const std::uint32_t slot : {partAt[i], parts}) {
      sums[labelOf[fold.rows[i]]][slot].target += targets[i];
      ++sums[labelOf[fold.rows[i]]][slot].rows;
    }
  }
  std::vector<float> means(fold.rows.size());
  for (std::size_t i = 0; i < means.size(); ++i) {
    const auto& ofLabel = sums[labelOf[fold.rows[i]]];
    const Sum own = labels > labelBins && i < targets.size() ? ofLabel[partAt[i]] : Sum{};
    means[i] = (ofLabel[parts].target - own.target) / (ofLabel[parts].rows - own.rows + priorRows);
  }
  return means;
}

/// For each row of the fold, its label's bin. Returns the number of bins.
std::uint32_t binLabels(const Outcome& outcome, const Fold& fold,
                        std::span<const std::uint32_t> labelOf, std::uint32_t labels,
                        std::vector<std::uint8_t>& bins) {
  const std::vector<float> means = labelMeans(outcome, fold, labelOf, labels);
  if (labels <= labelBins) {
    std::vector<std::pair<float, std::uint32_t>> order(labels);
    for (std::uint32_t label = 0; label < labels; ++label) order[label] = {0, label};
    for (std::size_t i = 0; i < means.size(); ++i) order[labelOf[fold.rows[i]]].first = means[i];
    std::ranges::sort(order);
    std::array<std::uint8_t, labelBins> binOf{};
    for (std::uint32_t bin = 0; bin < labels; ++bin) binOf[order[bin].second] = bin;
    for (std::size_t i = 0; i < bins.size(); ++i) bins[i] = binOf[labelOf[fold.rows[i]]];
    return labels;
  }
  const auto [least, greatest] = std::ranges::minmax(means);
  const float step = (greatest - least) / (labelBins - 1);
  for (std::size_t i = 0; i < bins.size(); ++i)
    bins[i] = step > 0 ? static_cast<std::uint8_t>(std::lround((means[i] - least) / step)) : 0;
  return labelBins;
}

}  // namespace

Design::Design(const Problem& problem, const Terms& terms, const Fold& fold)
    : cells(fold.rows.size() * terms.size()) {
  std::vector<std::uint8_t> column(fold.rows.size());
  for (const Term& term : terms) {
    const Predictor& predictor = problem.predictors[term.predictor];
    const auto levelOf = predictor.codes.expand();
    std::uint32_t count = predictor.presentLevels();
    if (predictor.ordered) {
      for (std::size_t i = 0; i < column.size(); ++i) column[i] = levelOf[fold.rows[i]];
    } else {
      count = binLabels(problem.outcome, fold, levelOf, count, column);
    }
    std::array<std::uint32_t, mostBins + 1> sizes{};
    for (std::size_t i = 0; i < column.size(); ++i) {
      cells[(i * terms.size()) + columns.size()] = column[i];
      ++sizes[column[i]];
    }
    const std::uint32_t largest = std::ranges::max_element(sizes) - sizes.begin();
    std::optional<std::uint32_t> usual;
    // The first column is always counted in full, and so gives the total.
    if (!columns.empty() && sizes[largest] > column.size() * 7 / 8) usual = largest;
    if (!usual) dense.push_back(columns.size());
    columns.push_back(
        {bins, count, predictor.hasMissing, static_cast<float>(predictor.designEffect), usual});
    bins += columns.back().allBins();
  }
  if (dense.size() < columns.size()) listUnusual(fold.trainingCount);
}

void Design::listUnusual(std::size_t rows) {
  const std::uint8_t* cell = cells.data();
  starts.resize(rows + 1);
  for (std::size_t row = 0; row < rows; ++row) {
    for (const Column& column : columns) {
      const std::uint32_t bin = *cell++;
      if (column.usual && bin != *column.usual) unusual.push_back(column.offset + bin);
    }
    starts[row + 1] = unusual.size();
  }
}

}  // namespace infogain::forward
