// Operations that score single columns.
#pragma once

#include "engine/columns.hpp"
#include "rank/ranking.hpp"
#include "rank/stability.hpp"
#include "relief/relief.hpp"

namespace infogain::engine {

/// The session's features by a score, or in the default order.
Task<Ranking> rank(Context& context, Session& session, const std::optional<std::string>& score);

struct StabilityRequest {
  ColumnsRef columns;
  StabilityOptions options;
};
Task<Stability> rankStability(Context& context, Session& session, const StabilityRequest& request);

struct ReliefRequest {
  ColumnsRef columns;
  relief::Options options;
};
struct ReliefRanking {
  Ranking ranking;
  std::vector<std::uint32_t> identifiers;
};
Task<ReliefRanking> weighByRelief(Context& context, Session& session, const ReliefRequest& request);

/// H(X) and, if there is a Y, H(X,Y) and I(X;Y).
struct Entropies {
  double x = 0;
  double joint = 0;
  double mutual = 0;
};
/// Of one vector or two, with each distinct value a level.
Task<Entropies> entropies(Context& context, Session& session, const ColumnsRef& request);

}  // namespace infogain::engine
