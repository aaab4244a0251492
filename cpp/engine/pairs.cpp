#include "engine/pairs.hpp"

#include <array>

#include "rank/association.hpp"

namespace infogain::engine {

Task<Selection> pickFeatures(Context& context, Session& session, const SelectRequest& request) {
  constexpr std::array methods{selectByMrmr, selectByJmi, selectByCmim, selectByCfs, selectByFcbf};
  const SelectionRequest selection{session.features, session.target->classes, &session.discoveries,
                                   request.k,        request.adjust,          request.given};
  co_return co_await selectFeatures(context, selection,
                                    methods.at(static_cast<std::size_t>(request.method)));
}

Task<Interactions> interactions(Context& context, Session& session,
                                const InteractionRequest& request) {
  return findInteractions(context, session.features, *session.target, request.binning, request.top);
}

Task<> associate(Context& context, Session& session, const std::string& score) {
  RawVector<double> matrix(session.features.size() * session.features.size());
  co_await fillAssociations(context, session.features, session.target->classes, scoreNamed(score),
                            matrix);
  session.associations = std::move(matrix);
}

SharedArray<double> associationValues(Session& session, const Slice& request) {
  return session.associations.slice(request.first, request.count);
}

}  // namespace infogain::engine
