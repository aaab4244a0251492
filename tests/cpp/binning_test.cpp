#include <gtest/gtest.h>

#include <array>
#include <cstdint>
#include <vector>

#include "binning_oracle.hpp"
#include "discretize/binner.hpp"
#include "discretize/equal_frequency.hpp"
#include "discretize/mdl.hpp"
#include "hostile_columns.hpp"
#include "info/scores.hpp"
#include "run.hpp"

namespace infogain {
namespace {

/// Calls `check` on hostile columns: many small ones, and a few of each larger size.
template <class Check>
void forHostileColumns(std::uint32_t mostRows, Check check) {
  constexpr std::array<std::uint32_t, 6> classCounts{2, 2, 3, 5, 40, 300};
  std::uint64_t seed = 0;
  for (const auto [rows, count] :
       {std::pair{8U, 1300U}, {150U, 1300U}, {2500U, 390U}, {20'000U, 52U}, {100'000U, 13U}}) {
    for (std::uint32_t i = 0; i < count && rows <= mostRows; ++i, ++seed) {
      Random random(seed, 1);
      const std::uint32_t size = rows == 100'000 ? rows : 2 + random.below(rows);
      SCOPED_TRACE(testing::Message() << "seed " << seed << ", " << size << " rows");
      check(HostileColumn(seed, size, classCounts[random.below(classCounts.size())]));
      if (testing::Test::HasFailure()) return;
    }
  }
}

Column denseColumn(const std::vector<double>& values) {
  return {.rows = static_cast<std::uint32_t>(values.size()), .cells = Numbers{values}};
}

Column sparseColumn(const std::vector<double>& values) {
  std::vector<std::uint32_t> rows;
  std::vector<double> stored;
  for (std::uint32_t row = 0; row < values.size(); ++row) {
    if (values[row] == 0) continue;
    rows.push_back(row);
    stored.push_back(values[row]);
  }
  return {.rows = static_cast<std::uint32_t>(values.size()), .cells = SparseNumbers{rows, stored}};
}

void bin(Binner& binner, const Column& column, const Classes& classes, const Binning& binning) {
  const Target target{.classes = run(Classes::of, classes.codes, classes.size())};
  binner.load(column, target.classes);
  runOn(binner, &Binner::bin, binning, 1);
  runOn(binner, &Binner::findCodes);
}

std::vector<double> everyScore(const Contingency& counts, const Classes& classes, bool hasMissing) {
  const Scores scores = run(scoresOf, counts, classes, Extras::all(hasMissing));
  std::vector<double> list;
  list.reserve(namedScores.size());
  for (const NamedScore& score : namedScores) list.push_back(scores.*score.member);
  return list;
}

TEST(Mdl, EqualsSortAndScan) {
  OrderedColumn ordered;
  Mdl mdl;
  std::vector<std::uint32_t> splits;
  std::size_t found = 0;
  forHostileColumns(100'000, [&](const HostileColumn& column) {
    runOn(ordered, &OrderedColumn::load,
          ClassedValues{column.values, column.classes, column.classCount, {}});
    runOn(mdl, &Mdl::findSplits, ordered, splits, 1);
    EXPECT_EQ(splits, oracle::mdl(oracle::sorted(column.values, column.classes)));
    found += splits.size();
  });
  EXPECT_GT(found, 5000);
}

TEST(Mdl, CutsThousandsOfTimes) {
  constexpr std::uint32_t runs = 3000;
  constexpr std::uint32_t length = 40;
  std::vector<double> values(runs * length);
  std::vector<std::uint32_t> classes(values.size());
  for (std::uint32_t row = 0; row < values.size(); ++row) {
    values[row] = row;
    classes[row] = row / length % 2;
  }
  Binner binner;
  bin(binner, denseColumn(values), classesOf(classes), {Binning::Method::Mdl});
  ASSERT_EQ(binner.cuts().size(), runs - 1);
  for (std::uint32_t i = 0; i + 1 < runs; ++i)
    EXPECT_EQ(binner.cuts()[i], ((i + 1) * length) - 0.5);
}

TEST(EqualFrequency, EqualsThePlainRule) {
  OrderedColumn ordered;
  std::vector<std::uint32_t> splits;
  std::uint32_t turn = 0;
  forHostileColumns(20'000, [&](const HostileColumn& column) {
    const std::uint32_t bins = 1 + (turn++ % 12);
    runOn(ordered, &OrderedColumn::load,
          ClassedValues{column.values, column.classes, column.classCount, {}});
    EqualFrequency equalFrequency;
    runOn(equalFrequency, &EqualFrequency::findSplits, ordered, bins, splits);
    EXPECT_EQ(splits, oracle::equalFrequency(oracle::sorted(column.values, column.classes), bins));
  });
}

TEST(Binner, CountsAgreeWithTheCutsAppliedToEachRow) {
  Binner binner;
  Contingency recounted;
  forHostileColumns(20'000, [&](const HostileColumn& column) {
    const Classes classes = classesOf(column.classes, column.classCount);
    bin(binner, denseColumn(column.values), classes, {});
    runOn(recounted, &Contingency::count, binner.codes(), classes);
    const bool hasMissing = binner.missing() > 0;
    EXPECT_EQ(everyScore(recounted, classes, hasMissing),
              everyScore(binner.counts(), classes, hasMissing));
  });
}

TEST(Binner, SparseEqualsDenseToTheLastBit) {
  Binner dense;
  Binner sparse;
  std::uint32_t turn = 0;
  forHostileColumns(2500, [&](HostileColumn column) {
    for (std::size_t row = 0; row < column.values.size(); ++row) {
      if (scramble(row) % 8 < turn % 9) column.values[row] = 0;
    }
    const Classes classes = classesOf(column.classes, column.classCount);
    const Binning binning{static_cast<Binning::Method>(turn++ % 4), 5};
    bin(dense, denseColumn(column.values), classes, binning);
    bin(sparse, sparseColumn(column.values), classes, binning);
    EXPECT_EQ(sparse.cuts(), dense.cuts());
    EXPECT_EQ(everyScore(sparse.counts(), classes, sparse.missing() > 0),
              everyScore(dense.counts(), classes, dense.missing() > 0));
    if (binning.method != Binning::Method::None)
      EXPECT_EQ(sparse.codes().expand(), dense.codes().expand());
  });
}

}  // namespace
}  // namespace infogain
