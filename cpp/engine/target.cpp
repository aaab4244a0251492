#include "engine/target.hpp"

#include "cells/column_messages.hpp"
#include "evidence/clustering.hpp"

namespace infogain::engine {

Task<TargetSummary> setTarget(Context& context, Session& session, const TargetRequest& request) {
  const auto& [reference, binning] = request;
  const Columns columns = co_await columnsOf(context, session, reference);
  cells::warnOfMarkedRows(columns.at(0), session.warnings);
  const auto table = reference.table ? session.engine->find(*reference.table) : nullptr;
  const TableCache::TargetChoice choice{table ? reference.indices.at(0) : 0, reference.declared(0),
                                        binning};
  if (table && table->cache.target && table->cache.targetChoice == choice) {
    session.target = table->cache.target;
  } else {
    session.target =
        std::make_shared<const Target>(co_await makeTarget(context, columns.at(0), binning));
  }
  if (table) {
    table->cache.target = session.target;
    table->cache.targetChoice = choice;
  }
  const Target& target = *session.target;
  co_return TargetSummary{target.column.kind,    target.classes.rows(),  target.rows.dropped(),
                          target.classes.counts, target.classes.entropy, target.kind};
}

Task<std::uint32_t> setGroups(Context& context, Session& session, const ColumnsRef& request) {
  const auto target = std::make_shared<Target>(*session.target);
  const Column column =
      co_await target->rows.of(context, (co_await columnsOf(context, session, request)).at(0));
  target->groups = std::make_shared<const Groups>(co_await groupsOf(context, column, *target));
  session.target = target;
  co_return target->groups->members.occupied;
}

std::shared_ptr<const Target> targetOf(Session& session, const Columns& columns) {
  if (!session.target)
    session.target =
        std::make_shared<const Target>(withoutTarget(columns.empty() ? 0 : columns[0].rows));
  return session.target;
}

}  // namespace infogain::engine
