// Operations on pairs of the session's features, which need `Detail::Codes`.
#pragma once

#include "engine/session.hpp"
#include "rank/interactions.hpp"
#include "search/selection.hpp"

namespace infogain::engine {

struct SelectRequest {
  enum class Method : std::uint8_t { Mrmr, Jmi, Cmim, Cfs, Fcbf };
  Method method = Method::Mrmr;
  std::uint32_t k = 0;
  bool adjust = false;
  std::vector<std::uint32_t> given;
};
Task<Selection> pickFeatures(Context& context, Session& session, const SelectRequest& request);

struct InteractionRequest {
  std::uint32_t top = 0;
  Binning binning;
};
Task<Interactions> interactions(Context& context, Session& session,
                                const InteractionRequest& request);

/// Leaves the matrix of a score in the session, for it may be too large to send at once.
Task<> associate(Context& context, Session& session, const std::string& score);

struct Slice {
  std::uint32_t first = 0;
  std::uint32_t count = 0;
};
SharedArray<double> associationValues(Session& session, const Slice& request);

}  // namespace infogain::engine
