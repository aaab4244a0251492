#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <functional>
#include <map>
#include <numeric>
#include <string>

#include "core/random.hpp"
#include "engine/csv.hpp"
#include "engine/discretize.hpp"
#include "engine/features.hpp"
#include "engine/pairs.hpp"
#include "engine/ranking.hpp"
#include "engine/search.hpp"
#include "engine/target.hpp"
#include "run.hpp"

namespace {
thread_local std::uint64_t basicBlocks = 0;
}

/// Native builds call this from every basic block of the core: a measure of work that, unlike time,
/// is the same on every run.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
extern "C" void __sanitizer_cov_trace_pc() { ++basicBlocks; }

namespace infogain::engine {
namespace {

constexpr unsigned tableId = 1;

/// A `Table` of a class, two numbers that bear on it, noise and labels, and a call upon it.
struct Fixture {
  explicit Fixture(std::uint32_t rows) {
    Random random(1);
    std::vector<std::vector<double>> numbers(4, std::vector<double>(rows));
    std::vector<std::uint32_t> codes(rows);
    for (std::uint32_t row = 0; row < rows; ++row) {
      const double y = numbers[0][row] = random.below(2);
      numbers[1][row] = (y * 5000) + random.below(10'000) + 0.5;
      numbers[2][row] = row % 9 == 0 ? missingNumber : (y * 10) + random.below(100);
      numbers[3][row] = random.below(1'000'000) / 7.0;
      codes[row] = row % 3;
    }
    Columns& columns = engine.open(tableId)->columns;
    for (auto& values : numbers)
      columns.push_back({.rows = rows, .cells = Numbers{std::move(values)}});
    const auto labels = std::make_shared<TextList>();
    for (const char* label : {"a", "b", "c"}) labels->add(label);
    columns.push_back(
        {.kind = Kind::Categorical, .rows = rows, .cells = Labels{std::move(codes), labels}});
  }

  static ColumnsRef held(std::vector<std::uint32_t> indices) {
    return {.count = static_cast<std::uint32_t>(indices.size()),
            .table = tableId,
            .indices = std::move(indices)};
  }

  /// Runs an operation by a clock that counts work, and notes the most work between two pauses.
  template <class Result, class Request>
  Result ask(Task<Result> (*operation)(Context&, Session&, const Request&),
             const std::type_identity_t<Request>& request) {
    Context context(1, [] { return Context::Time(basicBlocks * std::chrono::nanoseconds(100)); });
    Task<Result> task = operation(context, *call, request);
    for (bool finished = false; !finished;) {
      const std::uint64_t before = basicBlocks;
      finished =
          context.advance(task, std::chrono::milliseconds(1), {}) == Context::State::Finished;
      longestStretch = std::max(longestStretch, basicBlocks - before);
    }
    return task.result();
  }

  void bin(std::uint32_t target, Detail detail, Binning binning = {}) {
    ask(setTarget, {.columns = held({target}), .binning = {.fine = true, .tested = true}});
    ask(binColumns, {.columns = features, .detail = detail, .binning = binning});
    ask(controlDiscoveries, 0.05);
  }

  Engine engine{[](std::string_view text) { return std::string(text); }};
  std::shared_ptr<Session> call = engine.open(2);
  ColumnsRef features = held({1, 2, 3, 4});
  std::uint64_t longestStretch = 0;
};

TEST(Engine, ATableKeepsItsTargetAndBinsUntilTheyNoLongerFit) {
  Fixture table(500);
  table.bin(0, Detail::Scores);
  const Session first = *table.call;
  EXPECT_EQ(table.ask(rank, "adjustedGain").order[0], 0);

  table.call = table.engine.open(3);
  table.bin(0, Detail::Gain);
  EXPECT_EQ(table.call->target, first.target);
  EXPECT_EQ(table.call->features, first.features);
  table.bin(0, Detail::Gain, {Binning::Method::Mdl});
  EXPECT_NE(table.call->features[0], first.features[0]);
  table.bin(4, Detail::Gain);
  EXPECT_NE(table.call->target, first.target);

  table.engine.close(tableId);
  EXPECT_THROW(table.bin(0, Detail::Gain), Error);
}

TEST(Engine, ADescriptionAccountsForEveryRow) {
  Fixture table(500);
  table.ask(setTarget, {.columns = Fixture::held({0})});
  for (const std::uint32_t column : {1, 2, 4}) {
    for (const auto method : {Binning::Method::Auto, Binning::Method::None}) {
      auto description = table.ask(
          describeColumn,
          {Fixture::held({column}), {.binning = {method}, .histogramBins = 7, .maxLevels = 2}});
      auto& all = description.counts;
      if (description.missingCounts) all.push_back(*description.missingCounts);
      if (description.otherLevels) all.push_back(description.otherLevels->counts);
      ClassCounts total(2, 0);
      for (const ClassCounts& counts : all)
        std::ranges::transform(total, counts, total.begin(), std::plus());
      EXPECT_EQ(total, table.call->target->classes.counts) << column;
    }
  }
}

TEST(Engine, RefusesWhatIsPastALimit) {
  Fixture table(50);
  table.bin(0, Detail::Gain);
  EXPECT_THROW(
      table.ask(rankStability, {table.features, {.score = "infoGain", .resamples = 1'000'000}}),
      Error);
  EXPECT_THROW(
      table.ask(discretizeColumns, {.columns = table.features, .rule = {.bins = 1'000'000}}),
      Error);
  EXPECT_THROW(
      startSearch(*table.call,
                  {.attributes = 60, .mode = SubsetSearch::Mode::Exhaustive, .sizes = {30}}),
      Error);
  EXPECT_THROW(checkLimits(*table.call, {.rows = 1e9}), Error);
}

void search(Fixture& table) {
  while (std::holds_alternative<Subsets>(table.ask(nextSubsets, std::nullopt))) {
  }
}

void readCsv(Fixture& table) {
  RawVector<std::uint8_t> bytes{'a', ',', 'b', '\n'};
  for (int row = 0; row < 60'000; ++row) {
    const std::string line = "id" + std::to_string(row) + "," + std::to_string(row % 97) + "\n";
    bytes.insert(bytes.end(), line.begin(), line.end());
  }
  const CsvBytes file{{.size = static_cast<std::uint32_t>(bytes.size()), .bytes = bytes}, 1, true};
  openCsv(*table.call, {});
  findCsvDialect(*table.call, file);
  startCsvPass(*table.call, {Fixture::held({0, 1}), INFINITY});
  table.ask(addCsvBytes, file);
  EXPECT_EQ(table.ask(finishCsvPass, 0).rows, 60'000);
}

// An abort waits for the next pause. Between two there may be a few light passes over a column, and
// no more: sorting, hashing or pairing a column without a pause is several times this much.
TEST(Engine, NoOperationGoesLongWithoutAPause) {
  constexpr std::uint32_t rows = 300'000;
  // The sanitizers' checks are basic blocks too, and double the count.
  constexpr std::uint64_t mostBlocksPerRow = __has_feature(address_sanitizer) ? 24 : 12;
  using Method = SelectRequest::Method;
  const std::map<std::string, void (*)(Fixture&)> calls{
      {"rank", [](Fixture& t) { t.ask(rank, "infoGain"), t.ask(describeFeatures, {}); }},
      {"numeric target", [](Fixture& t) { t.bin(2, Detail::Scores); }},
      {"groups",
       [](Fixture& t) {
         t.ask(setGroups, Fixture::held({1}));
         t.ask(binColumns, {.columns = t.features, .detail = Detail::Scores});
         t.ask(rankStability, {t.features, {.resamples = 1}});
       }},
      {"no binning", [](Fixture& t) { t.bin(0, Detail::Scores, {Binning::Method::None}); }},
      {"describe",
       [](Fixture& t) { t.ask(describeColumn, {Fixture::held({2}), {.histogramBins = 30}}); }},
      {"discretize",
       [](Fixture& t) {
         t.ask(discretizeColumns,
               {.columns = t.features,
                .rule = {.method = CutRule::Method::EqualFrequency, .bins = 1000}});
       }},
      {"optimal bins",
       [](Fixture& t) {
         t.ask(discretizeColumns,
               {.columns = t.features,
                .rule = {.method = CutRule::Method::Optimal, .bins = 6, .positive = 0}});
       }},
      {"entropies", [](Fixture& t) { t.ask(entropies, Fixture::held({2, 3})); }},
      {"stability",
       [](Fixture& t) {
         t.ask(rankStability, {t.features, {.score = "infoGain", .resamples = 2}});
       }},
      {"relief", [](Fixture& t) { t.ask(weighByRelief, {t.features, {.sampleSize = 4}}); }},
      {"jmi", [](Fixture& t) { t.ask(pickFeatures, {.method = Method::Jmi, .k = 3}); }},
      {"cfs",
       [](Fixture& t) { t.ask(pickFeatures, {.method = Method::Cfs, .k = 3, .adjust = true}); }},
      {"interactions",
       [](Fixture& t) { t.bin(0, Detail::Coarse), t.ask(interactions, {.top = 3}); }},
      {"associations", [](Fixture& t) { t.ask(associate, "cramersV"); }},
      {"regression",
       [](Fixture& t) {
         startSearch(*t.call, {.attributes = 4});
         t.ask(scoreByAdjustedR2, {t.features, Fixture::held({0}), {"a", "b", "c", "d", "y"}});
         search(t);
       }},
      {"export", [](Fixture& t) { t.ask(exportColumns, {.columns = t.features}); }},
      {"csv", readCsv},
  };
  Fixture table(rows);
  for (const auto& [name, call] : calls) {
    table.longestStretch = 0;
    table.bin(0, Detail::Codes);
    call(table);
    EXPECT_GT(table.longestStretch, 0) << name;
    EXPECT_LT(table.longestStretch, mostBlocksPerRow * rows) << name;
  }
}

}  // namespace
}  // namespace infogain::engine
