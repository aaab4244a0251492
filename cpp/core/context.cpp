#include "core/context.hpp"

#include <algorithm>
#include <memory>
#include <vector>

#include "core/thread_pool.hpp"

namespace infogain {
namespace {

using namespace std::chrono_literals;

/// While it ran an item this long, a task's own thread could not hand the others their next loop.
constexpr std::size_t cellsOfALongItem = 50'000;

}  // namespace

std::size_t Steps::aBlock() const {
  return Context::blockCells / std::clamp<std::size_t>(cellsEach, 1, Context::blockCells);
}

bool Steps::advance(Block& block) const {
  block = {block.last, std::min(block.last + aBlock(), count)};
  return block.size() > 0;
}

struct Context::Lane {
  explicit Lane(unsigned threads) : context(threads) { context.isLane_ = true; }
  Lane(const Lane&) = delete;
  Lane& operator=(const Lane&) = delete;
  ~Lane() {
    while (!context.cancel(1ms)) {
    }
  }

  Context context;
  Task<> task;
};

Task<> Context::parallelFor(Work work, FunctionRef<void(std::size_t, unsigned)> body) {
  co_await run(work, [body](std::size_t item, unsigned thread) {
    body(item, thread);
    return true;
  });
}

Task<> Context::parallelTasks(Work work,
                              FunctionRef<Task<>(Context&, std::size_t, unsigned)> start) {
  const unsigned laneThreads = work.cellsPerItem >= cellsOfALongItem ? threads_ : 1;
  std::vector<std::unique_ptr<Lane>> lanes(threads());
  co_await run(work, [&](std::size_t item, unsigned thread) {
    if (!lanes[thread]) lanes[thread] = std::make_unique<Lane>(laneThreads);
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
  constexpr std::size_t cellsAStride = 8'000;
  constexpr std::size_t longestStride = 64;

  Loop loop(work.items,
            std::clamp<std::size_t>(cellsAStride / (work.cellsPerItem + 1), 1, longestStride),
            body);
  hand_ = {};
  delegated_ = false;
  if (threads_ > 1) share(loop, work);
  for (;;) {
    const auto hasWork = [&] { return !delegated_ && !(hand_.isEmpty() && loop.exhausted()); };
    while (hasWork() && hasTime()) loop.runNext(hand_);
    const bool finished = !hasWork() && withdrawLoop(patience_);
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
    delegated_ = pool.start(hasLongItems ? threads_ : threads_ - 1) && hasLongItems;
  }
  if (!delegated_ && work.items == 1) return;
  pool.offer(loop, delegated_ ? threads() : threads() - 1, delegated_ ? 0 : 1);
  offered_ = &loop;
}

bool Context::withdrawLoop(Duration patience) {
  if (offered_ && ThreadPool::shared().withdraw(*offered_, patience)) offered_ = nullptr;
  return !offered_;
}

Task<> Context::inBlocks(Steps steps, const PassBody& body) {
  const std::uint64_t cells = std::uint64_t{steps.count} * steps.cellsEach;
  if (cells + cellsSinceClock_ >= blockCells)
    return pauseBetweenBlocks(steps.count, steps.aBlock(), 1, body, body.copy());
  spend(cells);
  body({0, steps.count}, 0);
  return {};
}

Task<bool> Context::inEveryBlock(Steps steps, FunctionRef<bool(Block)> holds) {
  for (Block block{}; steps.advance(block);) {
    if (!holds(block)) co_return false;
    co_await checkpoint(block.size() * steps.cellsEach);
  }
  co_return true;
}

unsigned Context::partsFor(std::size_t rows) const {
  constexpr std::size_t rowsAPart = 1'000'000;
  return std::clamp<std::size_t>(rows / rowsAPart, 1, threads_);
}

Task<> Context::inParts(std::size_t rows, unsigned parts, const PassBody& body) {
  if (parts == 1) return inBlocks(rows, body);
  // Long enough that the threads seldom wait for each other.
  return pauseBetweenBlocks(rows, 32 * blockCells, parts, body, body.copy());
}

Task<> Context::pauseBetweenBlocks(std::size_t count, std::size_t size, unsigned parts,
                                   PassBody body, PassBody::Room copy) {
  body.moveTo(copy);
  const std::size_t length = (count + parts - 1) / parts;
  for (std::size_t done = 0; done < length; done += size) {
    const auto runBlock = [&](std::size_t part, unsigned) {
      const std::size_t last = std::min(count, (part * length) + std::min(done + size, length));
      body({std::min((part * length) + done, last), last}, part);
    };
    if (parts == 1) {
      runBlock(0, 0);
    } else {
      co_await parallelFor({.items = parts, .cellsPerItem = size}, runBlock);
    }
    co_await checkpoint();
  }
}

void Context::allow(Duration slice, Duration patience) {
  deadline_ = Clock::now() + slice;
  patience_ = patience;
}

bool Context::hasTime() {
  cellsSinceClock_ = 0;
  return Clock::now() < deadline_;
}

bool Context::isWaiting() const {
  return offered_ && (delegated_ || (hand_.isEmpty() && offered_->exhausted()));
}

bool Context::cancel(Duration patience) {
  if (offered_) offered_->abandon();
  return withdrawLoop(patience);
}

}  // namespace infogain
