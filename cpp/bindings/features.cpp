// Operations that fill the session's binned table, and rank it.

#include "bindings/features.hpp"

#include <algorithm>
#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "bindings/columns.hpp"
#include "bindings/convert.hpp"
#include "bindings/target.hpp"
#include "core/limits.hpp"
#include "info/order_by_score.hpp"
#include "rank/flags.hpp"

namespace infogain::bindings {
namespace {

/// Analyses columns of a table that is held whole, reusing and then keeping its bins.
Task<Features> analyseHeld(Context& context, Session& table,
                           const std::vector<std::uint32_t>& indices, const Columns& columns,
                           std::shared_ptr<const Target> target, Binning binning, Detail detail) {
  // Another call may give the table other bins during any pause.
  auto bins = table.lastBins;
  if (!bins || bins->binning != binning || !co_await groupAlike(context, *bins->target, *target))
    bins = std::make_shared<Session::Bins>(target, binning, Features(table.columns.size()));
  Features known;
  for (const std::uint32_t index : indices) known.push_back(bins->features[index]);
  Features features =
      co_await analyse(context, columns, *target, binning, detail, std::move(known));
  for (std::size_t i = 0; i < indices.size(); ++i) bins->features[indices[i]] = features[i];
  table.lastBins = std::move(bins);
  co_return features;
}

/// Bins a batch of columns into the session's features, from place `at` on. A session that has
/// no target bins without one.
Task<val> binColumns(Context& context, Session& session, val arguments) {
  const val reference = arguments["columns"];
  const Binning binning = binningOf(arguments);
  const auto detail = enumOf<Detail>(arguments["detail"], {"gain", "scores", "codes"});
  const auto tableId = optionalOf<unsigned>(reference["table"]);
  const auto table = tableId ? Session::find(*tableId) : nullptr;
  const Columns columns = co_await columnsOf(context, session, reference);
  const auto target = co_await targetOf(context, session, columns);

  Features features;
  if (table && table.get() != &session) {
    const auto indices = vectorOf<std::uint32_t>(reference["indices"]);
    features = co_await analyseHeld(context, *table, indices, columns, target, binning, detail);
  } else {
    features = co_await analyse(context, columns, *target, binning, detail);
  }
  const auto at = arguments["at"].as<std::size_t>();
  session.features.resize(std::max(session.features.size(), at + features.size()));
  std::ranges::move(features, session.features.begin() + static_cast<std::ptrdiff_t>(at));
  co_return val::undefined();
}

/// One score of each feature, their order by it and, if asked, all else about them.
Task<val> rank(Context& context, Session& session, val arguments) {
  const auto score = scoreNamed(arguments["score"].as<std::string>());
  const Features& features = session.features;
  RawVector<double> importance(features.size());
  co_await context.inBlocks(features.size(), [&](Block block) {
    for (const std::size_t index : block) importance[index] = features[index]->scores.*score;
  });
  val ranking = object({{"importance", typedArray(importance)}});
  ranking.set("order", typedArray(co_await orderByScore(context, importance)));
  if (arguments["describe"].as<bool>())
    ranking.set("features", co_await describeFeatures(context, features, session.target->classes));
  co_return ranking;
}

const Registration binColumnsOperation("binColumns", binColumns);
const Registration rankOperation("rank", rank);

}  // namespace

Binning binningOf(const val& arguments) {
  const auto bins = optionalOf<double>(arguments["bins"]).value_or(0);
  limits::bins.check(bins);
  return {enumOf<Binning::Method>(arguments["binning"], {"auto", "mdl", "none", "equalFrequency"}),
          static_cast<std::uint32_t>(bins)};
}

Task<val> describeFeatures(Context& context, const Features& features, const Classes& classes) {
  const std::vector<Flags> flags = co_await flagsOf(context, features, classes);
  std::vector<double> scores;
  std::vector<std::int32_t> facts;
  std::vector<double> cuts;
  scores.reserve(features.size() * namedScores.size());
  facts.reserve(features.size() * 6);
  for (std::size_t index = 0; index < features.size(); ++index) {
    const Feature& feature = *features[index];
    for (const NamedScore& score : namedScores) scores.push_back(feature.scores.*score.member);
    cuts.insert(cuts.end(), feature.cuts.begin(), feature.cuts.end());
    facts.insert(
        facts.end(),
        {static_cast<std::int32_t>(feature.kind), static_cast<std::int32_t>(feature.scores.levels),
         static_cast<std::int32_t>(feature.missing), static_cast<std::int32_t>(flags[index].bits),
         flags[index].duplicateOf, static_cast<std::int32_t>(cuts.size())});
    co_await context.checkpoint(16);
  }
  val described = val::object();
  described.set("scores", co_await longArray<double>(context, scores));
  described.set("facts", co_await longArray<std::int32_t>(context, facts));
  described.set("cuts", co_await longArray<double>(context, cuts));
  co_return described;
}

}  // namespace infogain::bindings
