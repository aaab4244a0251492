#include "core/context.hpp"

#include <algorithm>

#include "core/thread_pool.hpp"

// NOLINTBEGIN(bugprone-unchecked-optional-access): a task is only ever paused inside a loop.
namespace infogain {

Context::LoopAwaiter Context::parallelFor(const Work& work, Loop::Body body) {
  // Enough that reading the clock and the shared counter cost nothing beside them.
  constexpr std::size_t cellsAStride = 8'000;
  constexpr std::size_t longestStride = 64;

  const std::size_t stride =
      std::clamp<std::size_t>(cellsAStride / (work.cellsPerItem + 1), 1, longestStride);
  loop_.emplace(work.items, stride, std::move(body));
  loopIsProgress_ = !work.phase.empty();
  if (loopIsProgress_) progress_ = {.phase = work.phase, .total = static_cast<double>(work.items)};
  delegated_ = false;
  if (threads_ > 1) share(work);
  return {this};
}

void Context::share(const Work& work) {
  // Below this, waking a thread takes longer than the work.
  constexpr std::uint64_t cellsWorthSharing = 30'000;
  // While it ran an item this long, this thread could not hand the others their next loop.
  constexpr std::size_t cellsOfALongItem = 50'000;

  if (std::uint64_t{work.items} * work.cellsPerItem < cellsWorthSharing) return;
  ThreadPool& pool = ThreadPool::shared();
  const bool hasLongItems = work.cellsPerItem >= cellsOfALongItem;
  delegated_ = pool.start(hasLongItems ? threads_ : threads_ - 1) && hasLongItems;
  if (!delegated_ && work.items == 1) return;
  pool.offer(*loop_, delegated_ ? threads_ : threads_ - 1, delegated_ ? 0 : 1);
  offered_ = true;
}

bool Context::finishLoop() {
  while (!delegated_ && Clock::now() < deadline_ && loop_->runNext(0)) {
  }
  const bool finished = (delegated_ || loop_->exhausted()) && withdrawLoop(patience_);
  if (loopIsProgress_) progress_.done = static_cast<double>(loop_->done());
  return finished;
}

bool Context::withdrawLoop(Duration patience) {
  if (offered_) offered_ = !ThreadPool::shared().withdraw(*loop_, patience);
  return !offered_;
}

void Context::endLoop() { loop_->rethrow(); }

bool Context::cancel(Duration patience) {
  if (loop_) loop_->stop();
  return withdrawLoop(patience);
}

}  // namespace infogain
// NOLINTEND(bugprone-unchecked-optional-access)
