#include "engine/target.hpp"

namespace infogain::engine {

Task<TargetSummary> setTarget(Context& context, Session& session, const TargetRequest& request) {
  const auto& [reference, bins] = request;
  const Columns columns = co_await columnsOf(context, session, reference);
  const auto table = reference.table ? session.engine->find(*reference.table) : nullptr;
  const TableCache::TargetChoice choice{table ? reference.indices.at(0) : 0, reference.declared(0),
                                        bins};
  if (table && table->cache.target && table->cache.targetChoice == choice) {
    session.target = table->cache.target;
  } else {
    session.target =
        std::make_shared<const Target>(co_await makeTarget(context, columns.at(0), bins));
  }
  if (table) {
    table->cache.target = session.target;
    table->cache.targetChoice = choice;
  }
  const Target& target = *session.target;
  co_return TargetSummary{target.column.kind,    target.classes.rows(),  target.rows.dropped(),
                          target.classes.counts, target.classes.entropy, target.kind};
}

std::shared_ptr<const Target> targetOf(Session& session, const Columns& columns) {
  if (!session.target)
    session.target =
        std::make_shared<const Target>(withoutTarget(columns.empty() ? 0 : columns[0].rows));
  return session.target;
}

}  // namespace infogain::engine
