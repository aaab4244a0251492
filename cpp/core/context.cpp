#include "core/context.hpp"

#include <algorithm>

#include "core/thread_pool.hpp"

// NOLINTBEGIN(bugprone-unchecked-optional-access): a task is only ever paused inside a loop.
namespace infogain {

Context::LoopAwaiter Context::parallelFor(const Work& work, Loop::Body body) {
  // Below this, waking a thread takes longer than the work.
  constexpr std::uint64_t cellsWorthSharing = 30'000;
  // Enough that reading the clock and the shared counter cost nothing beside them.
  constexpr std::size_t cellsAStride = 8'000;
  constexpr std::size_t longestStride = 64;

  const std::size_t stride =
      std::clamp<std::size_t>(cellsAStride / (work.cellsPerItem + 1), 1, longestStride);
  loop_.emplace(work.items, stride, std::move(body));
  loopIsProgress_ = !work.phase.empty();
  if (loopIsProgress_) progress_ = {.phase = work.phase, .total = static_cast<double>(work.items)};
  if (threads_ > 1 && work.items > 1 &&
      std::uint64_t{work.items} * work.cellsPerItem >= cellsWorthSharing) {
    ThreadPool::shared().offer(*loop_, threads_ - 1);
    offered_ = true;
  }
  return {this};
}

bool Context::finishLoop() {
  while (Clock::now() < deadline_ && loop_->runNext(0)) {
  }
  const bool finished = loop_->exhausted() && withdrawLoop(patience_);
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
