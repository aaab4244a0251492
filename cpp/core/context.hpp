#pragma once

#include <chrono>
#include <coroutine>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>

#include "core/function_ref.hpp"
#include "core/loop.hpp"
#include "core/pass_body.hpp"
#include "core/task.hpp"

namespace infogain {

/// A loop to run.
struct Work {
  /// Shown to the user as progress. A loop without one leaves the progress as it is.
  std::string_view phase;
  std::size_t items = 0;
  /// Roughly how many cells an item reads. Small loops stay on one thread, and small items are
  /// taken several at a time.
  std::size_t cellsPerItem = 0;
};

/// A pass to make, in steps that each read about `cellsEach` cells.
struct Steps {
  // NOLINTNEXTLINE(google-explicit-constructor)
  Steps(std::size_t steps, std::size_t cells = 1) : count(steps), cellsEach(cells) {}

  /// The steps between two looks at the clock.
  [[nodiscard]] std::size_t aBlock() const;

  /// Moves a block on to the next steps, from `{}` at first. False when there are none.
  bool advance(Block& block) const;

  std::size_t count;
  std::size_t cellsEach;
};

struct Progress {
  std::string_view phase;
  double done = 0;
  double total = 0;
};

/// What a task runs in: its threads, its progress, and the slice of time after which it pauses.
/// An abort waits for the next pause, so every pass over rows goes through one of these loops.
class Context {
 public:
  using Duration = std::chrono::microseconds;

  enum class State : std::uint8_t { Finished, Working, WaitingForThreads };

  /// The cells between two looks at the clock.
  static constexpr std::size_t blockCells = 1U << 14U;

  struct Checkpoint {
    Context* context;
    bool goesOn;
    [[nodiscard]] bool await_ready() const { return goesOn; }
    void await_suspend(std::coroutine_handle<> task) const { context->paused_ = task; }
    void await_resume() const {}
  };

  explicit Context(unsigned threads) : threads_(threads) {}

  /// A loop's body is told a thread number below this, by which to keep scratch memory.
  [[nodiscard]] unsigned threads() const { return threads_ + (isLane_ ? 1 : 0); }

  /// Runs `body(item, thread)` for every item, each of which may take milliseconds at most. One
  /// thread takes them in order, and several in any order.
  Task<> parallelFor(Work work, FunctionRef<void(std::size_t, unsigned)> body);

  /// The same for items of any length. Each is a task, which pauses by the context that it is
  /// given.
  Task<> parallelTasks(Work work, FunctionRef<Task<>(Context&, std::size_t, unsigned)> start);

  /// Makes a pass on one thread, in order, by `body(block)`. A short one is made at once. So a
  /// function that is one pass is quickest if it returns this, with no local captured by reference.
  Task<> inBlocks(Steps steps, const PassBody& body);

  /// Whether `holds(block)` for every block of a pass. It stops at the first that fails.
  Task<bool> inEveryBlock(Steps steps, FunctionRef<bool(Block)> holds);

  /// How many parts a pass over this many rows is worth splitting into.
  [[nodiscard]] unsigned partsFor(std::size_t rows) const;

  /// Makes a pass in `parts` equal stretches at once. Each goes in order, by `body(block, part)`.
  Task<> inParts(std::size_t rows, unsigned parts, const PassBody& body);

  /// Await it after work on this many cells, to pause if the slice is over.
  [[nodiscard]] Checkpoint checkpoint(std::size_t cells = blockCells) {
    cellsSinceClock_ += cells;
    return {this, cellsSinceClock_ < blockCells || hasTime()};
  }

  /// Counts work that the next checkpoint is to allow for.
  void spend(std::size_t cells) { cellsSinceClock_ += cells; }

  /// Sets the progress of work that is more than one loop.
  void report(const Progress& progress) { progress_ = progress; }
  [[nodiscard]] const Progress& progress() const { return progress_; }

  /// Runs the task for about `slice`, and waits up to `patience` for other threads' last items.
  template <class T>
  State advance(Task<T>& task, Duration slice, Duration patience) {
    allow(slice, patience);
    if (std::exchange(started_, true)) {
      resume();
    } else {
      task.start();
    }
    if (task.done()) return State::Finished;
    return isWaiting() ? State::WaitingForThreads : State::Working;
  }

  /// Gives up the task. Once this returns true no thread is inside it, and it may be destroyed.
  bool cancel(Duration patience);

 private:
  using Clock = std::chrono::steady_clock;
  struct Lane;

  Task<> run(Work work, Loop::Body body);
  Task<> pauseBetweenBlocks(std::size_t count, std::size_t size, unsigned parts, PassBody body,
                            PassBody::Room copy);
  void share(Loop& loop, const Work& work);
  bool withdrawLoop(Duration patience);
  void allow(Duration slice, Duration patience);
  bool hasTime();
  void resume() { std::exchange(paused_, {}).resume(); }
  [[nodiscard]] bool isWaiting() const;

  unsigned threads_;
  /// It runs one thread's items of `parallelTasks`, and threads that have none left may help it.
  bool isLane_ = false;
  Clock::time_point deadline_;
  Duration patience_{};
  std::size_t cellsSinceClock_ = 0;
  bool started_ = false;
  std::coroutine_handle<> paused_;
  /// The loop that the pool has been offered, and this thread's part in it.
  Loop* offered_ = nullptr;
  Loop::Hand hand_;
  /// The pool has the loop to itself.
  bool delegated_ = false;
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
