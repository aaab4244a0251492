#include "bindings/target.hpp"

#include <memory>
#include <vector>

#include "bindings/columns.hpp"
#include "bindings/convert.hpp"

namespace infogain::bindings {
namespace {

Task<val> setTarget(Context& context, Session& session, val arguments) {
  const Columns columns = co_await columnsOf(context, session, arguments["columns"]);
  session.target = std::make_shared<const Target>(
      makeTarget(columns.at(0), optionalOf<std::uint32_t>(arguments["bins"])));
  co_return describeTarget(*session.target);
}

const Registration setTargetOperation("setTarget", setTarget);

}  // namespace

val describeBins(const std::vector<double>& cuts, const BinRanges& ranges) {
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
