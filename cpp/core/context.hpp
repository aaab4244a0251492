#pragma once

#include <chrono>
#include <coroutine>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>

#include "core/block.hpp"
#include "core/function_ref.hpp"
#include "core/loop.hpp"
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
///
/// An abort waits for the next pause. A plain function may make one light pass over a column, such
/// as a copy or a count; anything heavier goes through one of these loops.
class Context {
 public:
  using Duration = std::chrono::microseconds;
  using Time = std::chrono::steady_clock::time_point;
  using Clock = Time (*)();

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

  explicit Context(unsigned threads, Clock clock = std::chrono::steady_clock::now)
      : threads_(threads), now_(clock) {}

  /// A loop's body is told a thread number below this, by which to keep scratch memory.
  [[nodiscard]] unsigned threads() const { return threads_ + (isLane_ ? 1 : 0); }

  /// Runs `body(item, thread)` for every item, each of which is one light pass at most. One
  /// thread takes them in order, and several in any order.
  Borrowing<> parallelFor(Work work, FunctionRef<void(std::size_t, unsigned)> body);

  /// The same for items of any length. Each is a task, which pauses by the context that it is
  /// given.
  Borrowing<> parallelTasks(Work work, FunctionRef<Task<>(Context&, std::size_t, unsigned)> start);

  /// Makes a pass on one thread, in order, by `body(block)`.
  Borrowing<> inBlocks(Steps steps, FunctionRef<void(Block)> body);

  /// Whether `holds(block)` for every block of a pass. It stops at the first that fails.
  Borrowing<bool> inEveryBlock(Steps steps, FunctionRef<bool(Block)> holds);

  /// How many parts a pass over this many rows is worth splitting into.
  [[nodiscard]] unsigned partsFor(std::size_t rows) const;

  /// Makes a pass in `parts` equal stretches at once. Each goes in order, by `body(block, part)`.
  Borrowing<> inParts(std::size_t rows, unsigned parts, FunctionRef<void(Block, unsigned)> body);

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

  /// Runs the task for about `slice`, and waits up to `timeout` for other threads' last items.
  template <class T>
  State advance(Task<T>& task, Duration slice, Duration timeout) {
    allow(slice, timeout);
    if (std::exchange(started_, true)) {
      resume();
    } else {
      task.start();
    }
    if (task.done()) return State::Finished;
    return isWaiting() ? State::WaitingForThreads : State::Working;
  }

  /// Gives up the task. Once this returns true no thread is inside it, and it may be destroyed.
  bool cancel(Duration timeout);

 private:
  struct Lane;

  Task<> run(Work work, Loop::Body body);
  Task<> runShortItems(Work work, FunctionRef<void(std::size_t, unsigned)> body);
  Task<> runTasks(Work work, FunctionRef<Task<>(Context&, std::size_t, unsigned)> start);
  void share(Loop& loop, const Work& work);
  bool withdrawLoop(Duration timeout);
  void allow(Duration slice, Duration timeout);
  bool hasTime();
  bool fitsBeforeClock(std::uint64_t cells);
  void resume() { std::exchange(paused_, {}).resume(); }
  [[nodiscard]] bool isWaiting() const;

  unsigned threads_;
  Clock now_;
  /// Whether it is a lane: the context of one thread's items in a `parallelTasks`.
  bool isLane_ = false;
  Time deadline_;
  Duration timeout_{};
  std::size_t cellsSinceClock_ = 0;
  bool started_ = false;
  std::coroutine_handle<> paused_;
  /// The loop that the pool has been offered, and this thread's part in it.
  Loop* offered_ = nullptr;
  Loop::Claim claim_;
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
