#include "bindings/target.hpp"

#include <memory>
#include <vector>

#include "bindings/columns.hpp"
#include "bindings/convert.hpp"

namespace infogain::bindings {
namespace {

/// A `Table` keeps its last target, as it does its bins.
Task<val> setTarget(Context& context, Session& session, val arguments) {
  const val reference = arguments["columns"];
  const auto bins = optionalOf<std::uint32_t>(arguments["bins"]);
  const Columns columns = co_await columnsOf(context, session, reference);
  std::shared_ptr<Session> table;
  Session::TargetChoice choice{.declared = declaredKinds(reference).at(0), .bins = bins};
  if (const auto id = optionalOf<unsigned>(reference["table"])) {
    table = Session::find(*id);
    choice.column = reference["indices"][0].as<std::uint32_t>();
  }
  if (table && table->lastTarget && table->lastTargetChoice == choice) {
    session.target = table->lastTarget;
  } else {
    session.target =
        std::make_shared<const Target>(co_await makeTarget(context, columns.at(0), bins));
  }
  if (table) {
    table->lastTarget = session.target;
    table->lastTargetChoice = choice;
  }
  co_return describeTarget(*session.target);
}

const Registration setTargetOperation("setTarget", setTarget);

}  // namespace

Task<std::shared_ptr<const Target>> targetOf(Context& context, Session& session,
                                             const Columns& columns) {
  if (session.target) co_return session.target;
  const std::uint32_t rows = columns.empty() ? 0 : columns[0].rows;
  co_return session.target = std::make_shared<const Target>(co_await withoutTarget(context, rows));
}

val describeBins(std::span<const double> cuts, const BinRanges& ranges) {
  return object({{"cuts", typedArray(cuts)},
                 {"least", typedArray(ranges.least)},
                 {"greatest", typedArray(ranges.greatest)}});
}

val describeTarget(const Target& target) {
  val description = object({{"kind", val(static_cast<int>(target.column.kind))},
                            {"rows", val(target.classes.rows())},
                            {"droppedRows", val(target.rows.dropped())},
                            {"counts", typedArray(target.classes.counts)},
                            {"entropy", val(target.classes.entropy)}});
  if (target.bins) {
    description.set("bins", describeBins(target.bins->cuts, target.bins->ranges));
    if (target.bins->possibleClasses)
      description.set("possibleClasses", *target.bins->possibleClasses);
  } else if (target.values.empty()) {
    description.set("labels", texts(target.labels));
  } else {
    description.set("values", typedArray(target.values));
  }
  return description;
}

}  // namespace infogain::bindings
