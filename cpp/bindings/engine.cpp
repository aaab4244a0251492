// What the worker calls: see web/runtime/worker/module.ts.

#include <emscripten/bind.h>
#include <emscripten/heap.h>
#include <malloc.h>

#include <chrono>
#include <exception>
#include <map>
#include <new>
#include <utility>

#include "bindings/convert.hpp"
#include "bindings/session.hpp"
#include "core/limits.hpp"

namespace infogain::bindings {
namespace {

val outOfMemory() {
  return notice("out-of-memory",
                "The engine's 4 GB of memory is not enough for this. Dispose of Tables that you no "
                "longer need, or use fewer rows or columns.",
                {});
}

/// The one place where exceptions become errors for the caller. Call it while one is in flight.
val currentError() {
  try {
    throw;
  } catch (const Error& error) {
    return notice(error.code(), error.what(), error.place());
  } catch (const std::bad_alloc&) {
    return outOfMemory();
  } catch (const std::length_error&) {
    return outOfMemory();
  } catch (const std::exception& error) {
    return notice("internal", std::string("infogain met a fault of its own: ") + error.what(), {});
  }
}

/// An operation under way.
class Job {
 public:
  Job(unsigned session, unsigned threads, const std::string& operation, val arguments)
      : session_(Session::open(session)),
        context_(threads),
        task_(operationNamed(operation)(context_, *session_, std::move(arguments))) {}

  int advance(unsigned sliceMicroseconds, unsigned patienceMicroseconds) {
    return static_cast<int>(context_.advance(task_, Context::Duration(sliceMicroseconds),
                                             Context::Duration(patienceMicroseconds)));
  }

  bool cancel(unsigned patienceMicroseconds) {
    return context_.cancel(Context::Duration(patienceMicroseconds));
  }

  [[nodiscard]] val progress() const {
    const auto& [phase, done, total] = context_.progress();
    if (phase.empty()) return val::undefined();
    return object({{"phase", text(phase)}, {"done", val(done)}, {"total", val(total)}});
  }

  val outcome() {
    try {
      return object({{"result", task_.result()}, {"warnings", takeWarnings()}});
    } catch (...) {
      return object({{"error", currentError()}});
    }
  }

 private:
  val takeWarnings() {
    if (session_->warnings.empty()) return val::undefined();
    val list = val::array();
    for (const auto& [code, message, place] : std::exchange(session_->warnings, {})) {
      list.call<void>("push", notice(code, message, place));
    }
    return list;
  }

  std::shared_ptr<Session> session_;
  Context context_;
  Task<val> task_;
};

/// See web/input/limits.ts.
Task<val> checkLimits(Context&, Session&, val counts) {
  const auto check = [&](const Limit& limit, const char* name) {
    limit.check(optionalOf<double>(counts[name]).value_or(0));
  };
  check(limits::rows, "rows");
  check(limits::columns, "columns");
  check(limits::pairs, "pairs");
  check(limits::topPairs, "topPairs");
  check(limits::matrixColumns, "matrixColumns");
  check(limits::regressors, "regressors");
  co_return val::undefined();
}

Task<val> memoryUse(Context&, Session&, val) {
  co_return object({{"used", val(static_cast<std::size_t>(mallinfo().uordblks))},
                    {"reserved", val(emscripten_get_heap_size())}});
}

const Registration checkLimitsOperation("checkLimits", checkLimits);
const Registration memoryUseOperation("memoryUse", memoryUse);

}  // namespace

// A job is a number to JavaScript, for embind takes longer to wrap an object than a small job
// takes.
EMSCRIPTEN_BINDINGS(engine) {
  using emscripten::function;
  static std::map<unsigned, Job> jobs;
  function(
      "startJob", +[](unsigned id, unsigned session, unsigned threads, const std::string& operation,
                      val arguments) {
        jobs.try_emplace(id, session, threads, operation, std::move(arguments));
      });
  function(
      "advanceJob", +[](unsigned id, unsigned slice, unsigned patience) {
        return jobs.at(id).advance(slice, patience);
      });
  function("progressOfJob", +[](unsigned id) { return jobs.at(id).progress(); });
  function("finishJob", +[](unsigned id) { return jobs.extract(id).mapped().outcome(); });
  function(
      "cancelJob", +[](unsigned id, unsigned patience) {
        return jobs.at(id).cancel(patience) && jobs.erase(id) > 0;
      });
  function("closeSession", &Session::close);
}

}  // namespace infogain::bindings
