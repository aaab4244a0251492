#include "rank/stability.hpp"

#include <string>

#include "bindings/columns.hpp"
#include "bindings/convert.hpp"
#include "bindings/features.hpp"
#include "core/limits.hpp"
#include "info/order_by_score.hpp"

namespace infogain::bindings {
namespace {

Task<val> stability(Context& context, Session& session, val arguments) {
  limits::resamples.check(arguments["resamples"].as<double>());
  const StabilityOptions options{
      .score = scoreNamed(arguments["score"].as<std::string>()),
      .binning = binningOf(arguments),
      .k = arguments["k"].as<std::uint32_t>(),
      .resamples = arguments["resamples"].as<std::uint32_t>(),
      .seed = static_cast<std::uint64_t>(arguments["seed"].as<double>())};
  const Columns columns = co_await columnsOf(context, session, arguments["columns"]);
  const Stability result = co_await rankStability(context, columns, *session.target, options);
  co_return object({{"shares", typedArray(result.shares)},
                    {"order", typedArray(co_await orderByScore(context, result.shares))},
                    {"rankPercentiles", typedArray(result.rankPercentiles)},
                    {"identifiers", typedArray(result.identifiers)}});
}

const Registration stabilityOperation("rankStability", stability);

}  // namespace
}  // namespace infogain::bindings
