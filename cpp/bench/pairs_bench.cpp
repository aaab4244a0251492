#include <benchmark/benchmark.h>

#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "core/random.hpp"
#include "rank/pair_table.hpp"

namespace infogain {
namespace {

struct Shape {
  std::uint32_t rows;
  std::uint32_t columns;
  std::uint32_t levels;
  std::uint32_t classes = 2;
  /// If above 1, the columns are sparse and list one row in this many.
  std::uint32_t rowsAnEntry = 1;
};

Codes randomCodes(const Shape& shape, Random& random) {
  std::vector<std::uint32_t> rows;
  for (std::uint32_t row = 0; row < shape.rows; row += shape.rowsAnEntry)
    rows.push_back(row + random.below(shape.rowsAnEntry));
  Codes codes{.rows = shape.rows};
  codes.resize(rows.size(), shape.levels);
  std::visit(
      [&](auto& values) {
        for (auto& value : values) value = random.below(shape.levels);
      },
      codes.values);
  if (shape.rowsAnEntry > 1) codes.sparse = {std::move(rows), 0};
  return codes;
}

Task<double> sumOfPairs(Context& context, const Features& features, const Classes& target,
                        PairMeasure measure, bool adjust) {
  PairTable table(context, features, target, measure, adjust);
  double sum = 0;
  co_await table.measureAll(context, [&](std::uint32_t, std::span<const double> values) {
    for (const double value : values) sum += value;
  });
  co_return sum;
}

/// Every pair of a table, on one thread. The arguments choose the measure and the correction.
void pairs(benchmark::State& state, Shape shape) {
  Random random(1);
  RawVector<std::uint32_t> classes(shape.rows);
  for (std::uint32_t& code : classes) code = random.below(shape.classes);
  const Classes target =
      runToEnd(1, [&](Context& context) { return Classes::of(context, classes, shape.classes); });
  Features features(shape.columns);
  for (auto& feature : features)
    feature = std::make_shared<const Feature>(Feature{.codes = randomCodes(shape, random)});

  const auto measure = state.range(0) == 1 ? PairMeasure::JointGain : PairMeasure::Gain;
  while (state.KeepRunning()) {
    benchmark::DoNotOptimize(runToEnd(1, [&](Context& context) {
      return sumOfPairs(context, features, target, measure, state.range(1) == 1);
    }));
  }
  state.counters["pair"] = {
      shape.columns * (shape.columns - 1.0) / 2,
      benchmark::Counter::kIsIterationInvariantRate | benchmark::Counter::kInvert};
}

#define INFOGAIN_PAIRS(name, ...)                    \
  BENCHMARK_CAPTURE(pairs, name, Shape{__VA_ARGS__}) \
      ->ArgsProduct({{0, 1}, {0, 1}})                \
      ->ArgNames({"joint", "adjust"})                \
      ->Unit(benchmark::kMillisecond)

INFOGAIN_PAIRS(shortBitsets, .rows = 1200, .columns = 1000, .levels = 3);
INFOGAIN_PAIRS(longBitsets, .rows = 1'000'000, .columns = 40, .levels = 4);
INFOGAIN_PAIRS(grid, .rows = 20'000, .columns = 40, .levels = 26);
INFOGAIN_PAIRS(manyLevels, .rows = 100'000, .columns = 12, .levels = 1000);
INFOGAIN_PAIRS(manyClasses, .rows = 100'000, .columns = 12, .levels = 4, .classes = 3000);
INFOGAIN_PAIRS(sparse, .rows = 100'000, .columns = 300, .levels = 2, .rowsAnEntry = 1000);

}  // namespace
}  // namespace infogain
