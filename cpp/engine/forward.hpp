// Forward selection among the session's features, once their discoveries are controlled. It codes
// the columns in a way of its own, so they are brought to it again.
#pragma once

#include "engine/tables.hpp"

namespace infogain::engine {

struct ForwardPlan {
  /// Places among the features.
  std::vector<std::uint32_t> given;
  std::uint64_t seed = 0;
};
/// Gives the places of the features whose columns `codeForForward` is to be given, in that order.
Task<std::vector<std::uint32_t>> startForward(Context& context, Session& session,
                                              const ForwardPlan& plan);

Task<> codeForForward(Context& context, Session& session, const StoreRequest& request);

struct ForwardPicks {
  /// Places among the features.
  std::vector<std::uint32_t> picks;
  std::vector<double> importance;
  std::vector<double> explained;
  /// If it worked on fewer rows than the target has.
  std::optional<std::uint32_t> sampledRows;
};
Task<ForwardPicks> pickForward(Context& context, Session& session, const std::uint32_t& k);

}  // namespace infogain::engine
