// Operations on pairs of the session's features.

#include <algorithm>
#include <any>
#include <array>
#include <memory>
#include <string>
#include <vector>

#include "bindings/convert.hpp"
#include "bindings/features.hpp"
#include "core/scratch.hpp"
#include "rank/association.hpp"
#include "rank/interactions.hpp"
#include "search/selection.hpp"

namespace infogain::bindings {
namespace {

Task<val> pickFeatures(Context& context, Session& session, val arguments) {
  constexpr std::array<SelectionMethod, 5> methods{selectByMrmr, selectByJmi, selectByCmim,
                                                   selectByCfs, selectByFcbf};
  const auto method =
      enumOf<std::size_t>(arguments["method"], {"mrmr", "jmi", "cmim", "cfs", "fcbf"});
  const SelectionRequest request{session.features, session.target->classes,
                                 arguments["k"].as<std::size_t>(), arguments["adjust"].as<bool>()};
  const auto [picks, importance, merit] =
      co_await selectFeatures(context, request, methods.at(method));
  co_return object(
      {{"picks", typedArray(picks)},
       {"importance", typedArray(importance)},
       {"merit", merit ? val(*merit) : val::undefined()},
       {"features", co_await describeFeatures(context, session.features, request.target)}});
}

val identifiersAmong(const Features& features) {
  std::vector<std::uint32_t> indices;
  for (std::uint32_t index = 0; index < features.size(); ++index) {
    if (features[index]->identifier) indices.push_back(index);
  }
  return typedArray(indices);
}

Task<val> interactions(Context& context, Session& session, val arguments) {
  const auto best = co_await findInteractions(context, session.features, session.target->classes,
                                              arguments["top"].as<std::size_t>());
  std::vector<double> pairs;
  pairs.reserve(4 * best.size());
  for (const auto& [first, second, synergy, jointGain] : best)
    pairs.insert(pairs.end(), {1.0 * first, 1.0 * second, synergy, jointGain});
  co_return object(
      {{"pairs", typedArray(pairs)}, {"identifiers", identifiersAmong(session.features)}});
}

/// Leaves the matrix in the session, for it may be too large to send at once.
Task<val> associate(Context& context, Session& session, val arguments) {
  const auto memory = std::make_shared<Scratch<double>>();
  const auto matrix = memory->take(session.features.size() * session.features.size());
  co_await fillAssociations(context, session.features, session.target->classes,
                            scoreNamed(arguments["score"].as<std::string>()), matrix);
  session.state = SharedArray<double>(matrix, memory);
  co_return identifiersAmong(session.features);
}

Task<val> associationValues(Context&, Session& session, val arguments) {
  const auto& matrix = std::any_cast<const SharedArray<double>&>(session.state);
  co_return typedArray(
      matrix.subspan(arguments["first"].as<std::size_t>(), arguments["count"].as<std::size_t>()));
}

const Registration pickFeaturesOperation("pickFeatures", pickFeatures);
const Registration interactionsOperation("interactions", interactions);
const Registration associateOperation("associate", associate);
const Registration associationValuesOperation("associationValues", associationValues);

}  // namespace
}  // namespace infogain::bindings
