#pragma once

#include <chrono>
#include <coroutine>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>

#include "core/loop.hpp"
#include "core/task.hpp"

namespace infogain {

/// A loop to run. A task can pause only between items, so each should take milliseconds at most.
struct Work {
  /// Shown to the user as progress. A loop without one leaves the progress as it is.
  std::string_view phase;
  std::size_t items = 0;
  /// Roughly how many cells an item reads. Small loops stay on one thread, and small items are
  /// taken several at a time.
  std::size_t cellsPerItem = 0;
};

struct Progress {
  std::string_view phase;
  double done = 0;
  double total = 0;
};

/// What a task runs in: its threads, its progress, and the slice of time after which it pauses.
class Context {
 public:
  using Duration = std::chrono::microseconds;

  enum class State : std::uint8_t { Finished, Working, WaitingForThreads };

  struct LoopAwaiter {
    Context* context;
    [[nodiscard]] bool await_ready() const { return context->runsThrough(); }
    void await_suspend(std::coroutine_handle<> task) const { context->paused_ = task; }
    void await_resume() const { context->endLoop(); }
  };

  explicit Context(unsigned threads) : threads_(threads) {}

  /// `body` is told a thread number below this, by which to keep scratch memory.
  [[nodiscard]] unsigned threads() const { return threads_; }

  /// Await it to run `body(item, thread)` for every item, in any order.
  [[nodiscard]] LoopAwaiter parallelFor(const Work& work, Loop::Body body);

  /// Await it in long work on one thread, to pause there if the slice is over.
  [[nodiscard]] LoopAwaiter checkpoint() { return parallelFor({}, {}); }

  /// Sets the progress of work that is more than one loop.
  void report(const Progress& progress) { progress_ = progress; }
  [[nodiscard]] const Progress& progress() const { return progress_; }

  /// Runs the task for about `slice`, and waits up to `patience` for other threads' last items.
  template <class T>
  State advance(Task<T>& task, Duration slice, Duration patience) {
    deadline_ = Clock::now() + slice;
    patience_ = patience;
    if (!std::exchange(started_, true)) {
      task.start();
    } else if (finishLoop()) {
      std::exchange(paused_, {}).resume();
    }
    if (task.done()) return State::Finished;
    return offered_ && (delegated_ || (loop_ && loop_->exhausted())) ? State::WaitingForThreads
                                                                     : State::Working;
  }

  /// Gives up the task. Once this returns true no thread is inside it, and it may be destroyed.
  bool cancel(Duration patience);

 private:
  using Clock = std::chrono::steady_clock;

  bool runsThrough() { return finishLoop() && Clock::now() < deadline_; }
  void share(const Work& work);
  bool finishLoop();
  bool withdrawLoop(Duration patience);
  void endLoop();

  unsigned threads_;
  Clock::time_point deadline_;
  Duration patience_{};
  bool started_ = false;
  std::coroutine_handle<> paused_;
  std::optional<Loop> loop_;
  bool offered_ = false;
  /// The pool has the loop to itself.
  bool delegated_ = false;
  bool loopIsProgress_ = false;
  Progress progress_;
};

/// Runs `start(context)`, a task, to its end. For native callers, who have no event loop to serve.
template <class Start>
auto runToEnd(unsigned threads, Start start) {
  constexpr std::chrono::milliseconds slice(4);
  Context context(threads);
  auto task = start(context);
  while (context.advance(task, slice, slice) != Context::State::Finished) {
  }
  return task.result();
}

}  // namespace infogain
