#include "bindings/columns.hpp"
#include "bindings/convert.hpp"
#include "discretize/levels.hpp"
#include "info/scores.hpp"

namespace infogain::bindings {
namespace {

Codes levelsOf(const Column& column) {
  Codes codes;
  codeLevels(column, countMissing(column) > 0, codes);
  return codes;
}

/// The entropies of one vector or two, with each distinct value a level.
Task<val> entropies(Context& context, Session& session, val arguments) {
  const Columns columns = co_await columnsOf(context, session, arguments["columns"]);
  std::vector<Codes> levels(columns.size());
  co_await context.parallelFor(
      {.phase = "counting", .items = columns.size(), .cellsPerItem = cellsPerColumn(columns)},
      [&](std::size_t index, unsigned) { levels[index] = levelsOf(columns[index]); });
  if (levels.size() == 1) co_return object({{"x", val(entropyOf(levels[0].levelCounts()))}});

  const Classes y(levels[1].expand(), levels[1].levels);
  Contingency counts;
  counts.count(levels[0], y);
  const Scores scores = plainScores(counts, y);
  co_return object({{"x", val(scores.entropy)},
                    {"joint", val(scores.jointEntropy)},
                    {"mutual", val(scores.infoGain)}});
}

const Registration entropiesOperation("entropies", entropies);

}  // namespace
}  // namespace infogain::bindings
