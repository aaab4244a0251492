#include "relief/relief.hpp"

#include <algorithm>

#include "bindings/columns.hpp"
#include "bindings/convert.hpp"
#include "core/limits.hpp"
#include "info/order_by_score.hpp"
#include "rank/identifier.hpp"

namespace infogain::bindings {
namespace {

std::uint32_t rowCountOf(const val& option) {
  return static_cast<std::uint32_t>(
      std::min(option.as<double>(), static_cast<double>(limits::rows.most)));
}

/// Weighs columns against the session's target.
Task<val> weighByRelief(Context& context, Session& session, val arguments) {
  const Columns columns = co_await columnsOf(context, session, arguments["columns"]);
  const auto identifiers = co_await findIdentifiers(context, columns);
  const relief::Options options{.neighbours = rowCountOf(arguments["neighbours"]),
                                .sampleSize = rowCountOf(arguments["sampleSize"]),
                                .seed = static_cast<std::uint64_t>(arguments["seed"].as<double>())};
  const auto importance = co_await relief::weights(context, columns, *session.target, options);
  co_return object({{"importance", typedArray(importance)},
                    {"order", typedArray(co_await orderByScore(context, importance))},
                    {"identifiers", typedArray(identifiers)}});
}

const Registration reliefOperation("relief", weighByRelief);

}  // namespace
}  // namespace infogain::bindings
