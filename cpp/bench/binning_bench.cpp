#include <benchmark/benchmark.h>

#include <algorithm>
#include <cstdint>
#include <random>
#include <vector>

#include "rank/analyser.hpp"

namespace infogain {
namespace {

/// Normal columns, by the arguments: rows, classes, and whether they carry signal. There are
/// enough of them that the processor cannot learn their branches.
struct Sample {
  explicit Sample(const benchmark::State& state) : target{.classes = randomClasses(state)} {
    std::normal_distribution<double> normal;
    const double shift = static_cast<double>(state.range(2)) / classes.size();
    for (std::uint32_t cells = 0; cells < 2'000'000; cells += classes.rows()) {
      std::vector<double> values(classes.rows());
      std::ranges::transform(classes.codes, values.begin(),
                             [&](auto code) { return normal(random) + (shift * code); });
      columns.push_back({.rows = classes.rows(), .cells = Numbers{std::move(values)}});
    }
  }

  Classes randomClasses(const benchmark::State& state) {
    const auto count = static_cast<std::uint32_t>(state.range(1));
    RawVector<std::uint32_t> codes(state.range(0));
    for (std::uint32_t& code : codes) code = random() % count;
    return runToEnd(1, [&](Context& context) { return Classes::of(context, codes, count); });
  }

  template <class Kernel>
  void time(benchmark::State& state, Kernel kernel) {
    while (state.KeepRunning()) std::ranges::for_each(columns, kernel);
    state.SetItemsProcessed(state.iterations() * static_cast<std::int64_t>(columns.size()) *
                            classes.rows());
  }

  std::mt19937 random{1};
  Target target;
  const Classes& classes = target.classes;
  Columns columns;
};

void sorting(benchmark::State& state) {
  Sample(state).time(state, [](const Column& column) {
    std::vector<double> copy(storedNumbers(column).begin(), storedNumbers(column).end());
    std::ranges::sort(copy);
    benchmark::DoNotOptimize(copy);
  });
}

void analysis(benchmark::State& state, Binning::Method method, Detail detail) {
  Sample sample(state);
  Analyser analyser;
  const Binning binning{method};
  sample.time(state, [&](const Column& column) {
    Feature feature{.detail = detail};
    runToEnd(1, [&](Context& context) {
      return analyser.analyse(context, column, sample.target, binning, feature);
    });
  });
}

void mdl(benchmark::State& state) { analysis(state, Binning::Method::Mdl, Detail::Gain); }
void everyScore(benchmark::State& state) { analysis(state, Binning::Method::Auto, Detail::Scores); }

void shapes(benchmark::Benchmark* timed) {
  timed->ArgNames({"rows", "classes", "signal"})
      ->ArgsProduct({{1200, 100'000, 1'000'000}, {2, 10}, {0, 1}});
  timed->Unit(benchmark::kMillisecond);
}

BENCHMARK(sorting)->Apply(shapes);
BENCHMARK(mdl)->Apply(shapes);
BENCHMARK(everyScore)->Apply(shapes);

}  // namespace
}  // namespace infogain
