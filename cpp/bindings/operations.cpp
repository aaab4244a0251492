#include "bindings/operations.hpp"

#include <emscripten/heap.h>
#include <malloc.h>

#include "bindings/convert.hpp"
#include "engine/csv.hpp"
#include "engine/discretize.hpp"
#include "engine/features.hpp"
#include "engine/forward.hpp"
#include "engine/pairs.hpp"
#include "engine/ranking.hpp"
#include "engine/search.hpp"
#include "engine/tables.hpp"
#include "engine/target.hpp"

namespace infogain::bindings {

struct MemoryUse {
  std::size_t used;
  std::size_t reserved;
};

namespace {

using engine::Session;

MemoryUse memoryUse(Session&, const std::monostate&) {
  return {mallinfo().uordblks, emscripten_get_heap_size()};
}

template <class Result, class Request>
Task<val> run(Task<Result> (*operation)(Context&, Session&, const Request&), Context& context,
              Session& session, val source) {
  Request request{};
  co_await fromJs(context, source, request);
  if constexpr (std::is_void_v<Result>) {
    co_await operation(context, session, request);
    co_return val::undefined();
  } else {
    co_return co_await toJs(context, co_await operation(context, session, request));
  }
}

/// The same for an operation that is too short to pause.
template <class Result, class Request>
Task<val> run(Result (*operation)(Session&, const Request&), Context& context, Session& session,
              val source) {
  Request request{};
  co_await fromJs(context, source, request);
  if constexpr (std::is_void_v<Result>) {
    operation(session, request);
    co_return val::undefined();
  } else {
    co_return co_await toJs(context, operation(session, request));
  }
}

template <auto Function>
Task<val> bound(Context& context, Session& session, val request) {
  return run(Function, context, session, std::move(request));
}

}  // namespace

Operation operationNamed(const std::string& name) {
  using namespace engine;
  static const std::map<std::string_view, Operation> operations{
      {"memoryUse", bound<memoryUse>},
      {"shareBuffer", bound<shareBuffer>},
      {"checkLimits", bound<checkLimits>},
      {"storeColumns", bound<storeColumns>},
      {"storeSparse", bound<storeSparse>},
      {"keepTable", bound<keepTable>},
      {"exportColumns", bound<exportColumns>},
      {"describeFormats", bound<describeFormats>},
      {"compressColumns", bound<compressColumns>},
      {"openCsv", bound<openCsv>},
      {"findCsvDialect", bound<findCsvDialect>},
      {"csvHeader", bound<csvHeader>},
      {"startCsvPass", bound<startCsvPass>},
      {"addCsvBytes", bound<addCsvBytes>},
      {"finishCsvPass", bound<finishCsvPass>},
      {"dropColumns", bound<dropColumns>},
      {"setTarget", bound<setTarget>},
      {"setGroups", bound<setGroups>},
      {"startFeatures", bound<startFeatures>},
      {"listGroupCandidates", bound<listGroupCandidates>},
      {"startGrouping", bound<startGrouping>},
      {"compareWithCandidates", bound<compareWithCandidates>},
      {"finishGrouping", bound<finishGrouping>},
      {"controlDiscoveries", bound<controlDiscoveries>},
      {"binColumns", bound<binColumns>},
      {"describeFeatures", bound<describeFeatures>},
      {"listIdentifiers", bound<listIdentifiers>},
      {"describeColumn", bound<describeColumn>},
      {"rank", bound<rank>},
      {"rankStability", bound<engine::rankStability>},
      {"weighByRelief", bound<weighByRelief>},
      {"entropies", bound<entropies>},
      {"discretizeColumns", bound<discretizeColumns>},
      {"findStandIns", bound<findStandIns>},
      {"pickFeatures", bound<pickFeatures>},
      {"startForward", bound<startForward>},
      {"codeForForward", bound<codeForForward>},
      {"pickForward", bound<pickForward>},
      {"interactions", bound<interactions>},
      {"associate", bound<associate>},
      {"associationValues", bound<associationValues>},
      {"startSearch", bound<startSearch>},
      {"scoreByAdjustedR2", bound<scoreByAdjustedR2>},
      {"scoreByCfs", bound<scoreByCfs>},
      {"nextSubsets", bound<nextSubsets>},
  };
  return operations.at(name);
}

}  // namespace infogain::bindings
