#include "bindings/columns.hpp"
#include "bindings/convert.hpp"
#include "discretize/levels.hpp"
#include "info/scores.hpp"

namespace infogain::bindings {
namespace {

/// The entropies of one vector or two, with each distinct value a level.
Task<val> entropies(Context& context, Session& session, val arguments) {
  const Columns columns = co_await columnsOf(context, session, arguments["columns"]);
  std::vector<Codes> levels(columns.size());
  co_await context.parallelTasks(
      {.phase = "counting", .items = columns.size(), .cellsPerItem = cellsPerColumn(columns)},
      [&](Context& lane, std::size_t index, unsigned) -> Task<> {
        co_await codeLevels(lane, columns[index], levels[index]);
      });
  if (levels.size() == 1) {
    const double entropy = co_await entropyOf(context, co_await levels[0].levelCounts(context));
    co_return object({{"x", val(entropy)}});
  }

  const Classes y =
      co_await Classes::of(context, co_await levels[1].expand(context), levels[1].levels);
  Contingency counts;
  co_await counts.count(context, levels[0], y);
  const Scores scores = co_await scoresOf(context, counts, y);
  co_return object({{"x", val(scores.entropy)},
                    {"joint", val(scores.jointEntropy)},
                    {"mutual", val(scores.infoGain)}});
}

const Registration entropiesOperation("entropies", entropies);

}  // namespace
}  // namespace infogain::bindings
