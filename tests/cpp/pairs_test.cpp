#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "core/random.hpp"
#include "info/expected_cell.hpp"
#include "rank/pair_table.hpp"
#include "run.hpp"
#include "search/cfs_merit.hpp"

namespace infogain {
namespace {

using Vector = std::vector<std::uint32_t>;

/// The ways of storing a column, which lead to different ways of counting it.
enum class Form : std::uint8_t { Narrow, Wide, Sparse };

Codes codesOf(const Vector& column, Form form) {
  Codes codes{.values = raw(column),
              .rows = static_cast<std::uint32_t>(column.size()),
              .levels = std::ranges::max(column) + 1};
  if (form == Form::Wide) return codes;
  Vector rows;
  for (std::uint32_t row = 0; row < column.size(); ++row) {
    // A sparse column may also list rows of its commonest level.
    if (form == Form::Narrow || column[row] != 0 || row % 97 == 0) rows.push_back(row);
  }
  codes.resize(rows.size(), codes.levels);
  std::visit(
      [&](auto& values) {
        std::ranges::transform(rows, values.begin(), [&](auto row) { return column[row]; });
      },
      codes.values);
  if (form == Form::Sparse) codes.sparse = {std::move(rows), 0};
  return codes;
}

Scores scoresAgainst(const Vector& x, const Vector& y) {
  const Classes classes = classesOf(y);
  Contingency counts;
  runOn(counts, &Contingency::count, codesOf(x, Form::Wide), classes);
  return run(scoresOf, counts, classes, Extras::all(false));
}

struct RandomTable {
  RandomTable(std::uint32_t rows, std::uint32_t classes) {
    Random random(rows);
    for (std::uint32_t row = 0; row < rows; ++row) target.push_back(random.below(classes));
    for (const std::uint32_t levels : {1, 2, 2, 3, 3, 4, 4, 7, 10, 11, 300}) {
      const std::uint32_t rowsAnEntry = random.below(3) == 0 ? 200 : 1;
      Vector& column = columns.emplace_back(rows);
      for (std::uint32_t row = 0; row < rows; ++row) {
        if (random.below(rowsAnEntry) == 0)
          column[row] = (target[row] + random.below(levels + 1)) % levels;
      }
    }
  }

  [[nodiscard]] Features features(Form form) const {
    Features all;
    for (const Vector& column : columns) {
      all.push_back(std::make_shared<const Feature>(
          Feature{.scores = scoresAgainst(column, target), .codes = codesOf(column, form)}));
    }
    return all;
  }

  [[nodiscard]] Classes classes() const { return classesOf(target); }

  /// By the code that scores one column.
  [[nodiscard]] double expected(std::size_t x, std::size_t w, PairMeasure measure,
                                bool adjust) const {
    if (measure == PairMeasure::Gain) return gainOf(scoresAgainst(columns[x], columns[w]), adjust);
    if (measure == PairMeasure::Uncertainty)
      return uncertaintyOf(scoresAgainst(columns[x], columns[w]), adjust);
    Vector both = columns[x];
    for (std::size_t row = 0; row < both.size(); ++row)
      both[row] = (both[row] * 300) + columns[w][row];
    return gainOf(scoresAgainst(both, target), adjust);
  }

  Vector target;
  std::vector<Vector> columns;
};

Task<std::vector<double>> everyPair(Context& context, const RandomTable& data, Form form,
                                    PairMeasure measure, bool adjust) {
  const Classes target = data.classes();
  PairTable table(context, data.features(form), target, measure, adjust);
  std::vector<double> all;
  co_await table.measureAll(context, [&](std::uint32_t, std::span<const double> values) {
    all.insert(all.end(), values.begin(), values.end());
  });
  co_return all;
}

void expectEveryPair(const RandomTable& data, PairMeasure measure, bool adjust) {
  const auto valuesOf = [&](Form form, unsigned threads) {
    return runToEnd(
        threads, [&](Context& context) { return everyPair(context, data, form, measure, adjust); });
  };
  const std::vector<double> values = valuesOf(Form::Narrow, 1);
  EXPECT_EQ(valuesOf(Form::Wide, 3), values);
  EXPECT_EQ(valuesOf(Form::Sparse, 2), values);
  std::size_t pair = 0;
  for (std::size_t w = 0; w < data.columns.size(); ++w) {
    for (std::size_t x = w + 1; x < data.columns.size(); ++x)
      EXPECT_NEAR(values.at(pair++), data.expected(x, w, measure, adjust), 1e-11) << w << ", " << x;
  }
}

TEST(PairTable, CountsAlikeInEveryWayAndAgreesWithTheScoresOfOneColumn) {
  for (const auto& [rows, classes] :
       {std::pair{1U, 1U}, {128U, 1U}, {129U, 2U}, {2000U, 500U}, {9000U, 2U}, {70'000U, 3U}}) {
    SCOPED_TRACE(rows);
    const RandomTable data(rows, classes);
    for (const auto measure :
         {PairMeasure::Gain, PairMeasure::Uncertainty, PairMeasure::JointGain}) {
      for (const bool adjust : {false, true}) expectEveryPair(data, measure, adjust);
    }
  }
}

TEST(CfsMerit, FollowsItsBaseUpAndDown) {
  const RandomTable data(500, 3);
  const Classes target = data.classes();
  const SubsetBatch batch{.bases = {{}, {1, 3, 5}, {3, 7}, {1, 2, 3, 4, 9}},
                          .steps = {{0, 4}, {1, 2}, {1, 3}, {2, 10}, {3, 9}, {3, 0}, {1, 2}}};
  const auto meritsOf = [&](Context& context) -> Task<std::vector<double>> {
    CfsMerit merit(context, data.features(Form::Narrow), target, true);
    co_return co_await merit.of(context, batch);
  };
  const std::vector<double> merits =
      runToEnd(2, [&](Context& context) { return meritsOf(context); });
  for (std::size_t i = 0; i < batch.size(); ++i) {
    double relevance = 0;
    double spread = 0;
    for (const std::uint32_t x : batch.subset(i)) {
      relevance += scoresAgainst(data.columns[x], data.target).adjustedUncert;
      for (const std::uint32_t w : batch.subset(i))
        spread += x == w ? 1 : data.expected(x, w, PairMeasure::Uncertainty, true);
    }
    EXPECT_NEAR(merits[i], relevance / std::sqrt(spread), 1e-12) << i;
  }
  EXPECT_EQ(merits.back(), merits[1]);
}

/// Every term of the definition, in extended precision.
double plainCellTerm(long double rows, long double a, long double b) {
  const auto logChoose = [](long double n, long double k) {
    return std::lgamma(n + 1) - std::lgamma(k + 1) - std::lgamma(n - k + 1);
  };
  const long double mean = a * b / rows;
  long double sum = 0;
  for (auto count = static_cast<int>(std::max(0.0L, a + b - rows)); count <= std::min(a, b);
       ++count) {
    const long double n = count;
    const long double term = (count == 0 ? 0 : n * std::log(n / mean)) - (n - mean);
    sum += term * std::exp(logChoose(b, n) + logChoose(rows - b, a - n) - logChoose(rows, a));
  }
  return static_cast<double>(sum);
}

TEST(ExpectedCellTerm, MatchesItsDefinitionForSmallAndLargeMeans) {
  for (const double rows : {50.0, 64.0, 300.0, 1200.0, 20'000.0}) {
    const std::vector sizes{
        1.0, 7.0, 49.0, std::floor(rows / 15), std::floor(rows / 3), rows / 2, rows - 9, rows - 1};
    for (const double a : sizes) {
      for (const double b : sizes) {
        EXPECT_NEAR(expectedCellTerm(rows, a, b), plainCellTerm(rows, a, b), 2e-15 * rows)
            << a << " and " << b << " of " << rows;
      }
    }
  }
}

}  // namespace
}  // namespace infogain
