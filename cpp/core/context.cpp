#include "core/context.hpp"

#include <algorithm>
#include <memory>
#include <vector>

#include "core/thread_pool.hpp"

namespace infogain {
namespace {

using namespace std::chrono_literals;

/// Items this long are left to the pool, so that the owning thread is free to offer its next loop.
constexpr std::size_t cellsOfALongItem = 50'000;

/// A thread takes some 10 MB and 30 ms to start, so only this many start on the first work. The
/// pool then doubles while loops last longer than `longLoop`.
constexpr unsigned firstThreads = 4;
constexpr auto longLoop = 1ms;

Task<bool> testBlocks(Context& context, Steps steps, FunctionRef<bool(Block)> holds) {
  for (Block block{}; steps.advance(block);) {
    if (!holds(block)) co_return false;
    co_await context.checkpoint(block.size() * steps.cellsEach);
  }
  co_return true;
}

Task<> runBlocks(Context& context, Steps steps, FunctionRef<void(Block)> body) {
  for (Block block{}; steps.advance(block);) {
    body(block);
    co_await context.checkpoint();
  }
}

Task<> runParts(Context& context, std::size_t rows, unsigned parts,
                FunctionRef<void(Block, unsigned)> body) {
  if (parts == 1) co_return co_await context.inBlocks(rows, [&](Block block) { body(block, 0); });
  // Long enough that the threads seldom wait for each other.
  constexpr std::size_t size = 32 * Context::blockCells;
  const std::size_t length = (rows + parts - 1) / parts;
  for (std::size_t done = 0; done < length; done += size) {
    co_await context.parallelFor(
        {.items = parts, .cellsPerItem = size}, [&](std::size_t part, unsigned) {
          const std::size_t last = std::min(rows, (part * length) + std::min(done + size, length));
          body({std::min((part * length) + done, last), last}, part);
        });
  }
}

}  // namespace

bool Steps::advance(Block& block) const {
  const std::size_t size =
      Context::blockCells / std::clamp<std::size_t>(cellsEach, 1, Context::blockCells);
  block = {block.last, std::min(block.last + size, count)};
  return block.size() > 0;
}

struct Context::Lane {
  Lane(unsigned threads, Clock clock) : context(threads, clock) { context.isLane_ = true; }
  Lane(const Lane&) = delete;
  Lane& operator=(const Lane&) = delete;
  ~Lane() {
    while (!context.cancel(1ms)) {
    }
  }

  Context context;
  Task<> task;
};

Borrowing<> Context::parallelFor(Work work, FunctionRef<void(std::size_t, unsigned)> body) {
  return Borrowing(runShortItems(work, body));
}

Borrowing<> Context::parallelTasks(Work work,
                                   FunctionRef<Task<>(Context&, std::size_t, unsigned)> start) {
  return Borrowing(runTasks(work, start));
}

Task<> Context::runShortItems(Work work, FunctionRef<void(std::size_t, unsigned)> body) {
  co_await run(work, [body](std::size_t item, unsigned thread) {
    body(item, thread);
    return true;
  });
}

Task<> Context::runTasks(Work work, FunctionRef<Task<>(Context&, std::size_t, unsigned)> start) {
  const unsigned laneThreads = work.cellsPerItem >= cellsOfALongItem ? threads_ : 1;
  std::vector<std::unique_ptr<Lane>> lanes(threads());
  co_await run(work, [&](std::size_t item, unsigned thread) {
    if (!lanes[thread]) lanes[thread] = std::make_unique<Lane>(laneThreads, now_);
    auto& [context, task] = *lanes[thread];
    // A new item goes on in the slice of the last one, which spares it a look at the clock.
    if (task.done()) {
      task = start(context, item, thread);
      task.start();
    } else {
      context.allow(2ms, 2ms);
      context.resume();
    }
    if (!task.done()) return false;
    task.result();
    return true;
  });
}

Task<> Context::run(Work work, Loop::Body body) {
  // Enough that reading the clock and the shared counter cost nothing beside them.
  constexpr std::size_t cellsPerStride = 8'000;
  constexpr std::size_t longestStride = 64;

  Loop loop(work.items,
            std::clamp<std::size_t>(cellsPerStride / (work.cellsPerItem + 1), 1, longestStride),
            body);
  claim_ = {};
  delegated_ = false;
  if (threads_ > 1) share(loop, work);
  const bool mayGrow = threads_ > firstThreads && !isLane_;
  const auto start = mayGrow ? now_() : deadline_;
  for (;;) {
    const auto hasWork = [&] { return !delegated_ && !(claim_.isEmpty() && loop.exhausted()); };
    while (hasWork() && hasTime()) loop.runNext(claim_);
    if (mayGrow && now_() - start > longLoop) ThreadPool::shared().grow(threads_);
    const bool finished = !hasWork() && withdrawLoop(timeout_);
    if (!work.phase.empty())
      progress_ = {work.phase, static_cast<double>(loop.done()), static_cast<double>(work.items)};
    if (finished) break;
    co_await Checkpoint{this, false};
  }
  loop.rethrow();
  co_await checkpoint(
      std::min<std::uint64_t>(blockCells, std::uint64_t{work.items} * work.cellsPerItem));
}

void Context::share(Loop& loop, const Work& work) {
  // Below this, waking a thread takes longer than the work.
  constexpr std::uint64_t cellsWorthSharing = 30'000;

  if (std::uint64_t{work.items} * work.cellsPerItem < cellsWorthSharing) return;
  ThreadPool& pool = ThreadPool::shared();
  // A lane may be on one of the pool's threads, from which no other can be started.
  if (!isLane_) {
    const bool hasLongItems = work.cellsPerItem >= cellsOfALongItem;
    const unsigned wanted = hasLongItems ? threads_ : threads_ - 1;
    delegated_ = pool.start(std::min(wanted, firstThreads)) && hasLongItems;
  }
  if (!delegated_ && work.items == 1) return;
  pool.offer(loop, work.items, delegated_ ? threads() : threads() - 1, delegated_ ? 0 : 1);
  offered_ = &loop;
}

bool Context::withdrawLoop(Duration timeout) {
  if (offered_ && ThreadPool::shared().withdraw(*offered_, timeout)) offered_ = nullptr;
  return !offered_;
}

Borrowing<> Context::inBlocks(Steps steps, FunctionRef<void(Block)> body) {
  if (!fitsBeforeClock(std::uint64_t{steps.count} * steps.cellsEach))
    return Borrowing(runBlocks(*this, steps, body));
  body({0, steps.count});
  return Borrowing(Task<>());
}

Borrowing<bool> Context::inEveryBlock(Steps steps, FunctionRef<bool(Block)> holds) {
  return Borrowing(testBlocks(*this, steps, holds));
}

unsigned Context::partsFor(std::size_t rows) const {
  constexpr std::size_t rowsPerPart = 1'000'000;
  return std::clamp<std::size_t>(rows / rowsPerPart, 1, threads_);
}

Borrowing<> Context::inParts(std::size_t rows, unsigned parts,
                             FunctionRef<void(Block, unsigned)> body) {
  if (parts > 1 || !fitsBeforeClock(rows)) return Borrowing(runParts(*this, rows, parts, body));
  body({0, rows}, 0);
  return Borrowing(Task<>());
}

/// A pass this short is made at once, which spares it a coroutine.
bool Context::fitsBeforeClock(std::uint64_t cells) {
  if (cells + cellsSinceClock_ >= blockCells) return false;
  spend(cells);
  return true;
}

void Context::allow(Duration slice, Duration timeout) {
  deadline_ = now_() + slice;
  timeout_ = timeout;
}

bool Context::hasTime() {
  cellsSinceClock_ = 0;
  return now_() < deadline_;
}

bool Context::isWaiting() const {
  return offered_ && (delegated_ || (claim_.isEmpty() && offered_->exhausted()));
}

bool Context::cancel(Duration timeout) {
  if (offered_) offered_->abandon();
  return withdrawLoop(timeout);
}

}  // namespace infogain
