// What the worker calls: see web/runtime/worker/module.ts.

#include <emscripten/bind.h>

#include <chrono>
#include <exception>
#include <map>
#include <new>
#include <utility>

#include "bindings/convert.hpp"
#include "bindings/operations.hpp"

namespace infogain::bindings {
namespace {

/// Unicode's tables are JavaScript's.
engine::Engine sessions([](std::string_view utf8) {
  return text(utf8).call<std::string>("normalize");
});

val notice(const std::string& code, std::string_view message, const Place& place) {
  val object = val::object();
  object.set("code", text(code));
  object.set("message", text(message));
  if (!place.column.empty()) object.set("column", text(place.column));
  if (place.line != 0) object.set("line", place.line);
  return object;
}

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
      : session_(sessions.open(session)),
        context_(threads),
        task_(operationNamed(operation)(context_, *session_, std::move(arguments))) {}

  int advance(unsigned sliceMicroseconds, unsigned timeoutMicroseconds) {
    return static_cast<int>(context_.advance(task_, Context::Duration(sliceMicroseconds),
                                             Context::Duration(timeoutMicroseconds)));
  }

  bool cancel(unsigned timeoutMicroseconds) {
    return context_.cancel(Context::Duration(timeoutMicroseconds));
  }

  [[nodiscard]] val progress() const {
    const auto& [phase, done, total] = context_.progress();
    if (phase.empty()) return val::undefined();
    val progress = val::object();
    progress.set("phase", text(phase));
    progress.set("done", done);
    progress.set("total", total);
    return progress;
  }

  val outcome() {
    val outcome = val::object();
    try {
      outcome.set("result", task_.result());
      outcome.set("warnings", takeWarnings());
    } catch (...) {
      outcome.set("error", currentError());
    }
    return outcome;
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

  std::shared_ptr<engine::Session> session_;
  Context context_;
  Task<val> task_;
};

}  // namespace

// JavaScript knows a job by a number: wrapping an object would take longer than a small job.
EMSCRIPTEN_BINDINGS(engine) {
  using emscripten::function;
  static std::map<unsigned, Job> jobs;
  function(
      "startJob", +[](unsigned id, unsigned session, unsigned threads, const std::string& operation,
                      val arguments) {
        jobs.try_emplace(id, session, threads, operation, std::move(arguments));
      });
  function(
      "advanceJob", +[](unsigned id, unsigned slice, unsigned timeout) {
        return jobs.at(id).advance(slice, timeout);
      });
  function("progressOfJob", +[](unsigned id) { return jobs.at(id).progress(); });
  function("finishJob", +[](unsigned id) { return jobs.extract(id).mapped().outcome(); });
  function(
      "cancelJob", +[](unsigned id, unsigned timeout) {
        return jobs.at(id).cancel(timeout) && jobs.erase(id) > 0;
      });
  function("closeSession", +[](unsigned id) { sessions.close(id); });
}

}  // namespace infogain::bindings
