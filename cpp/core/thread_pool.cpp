#include "core/thread_pool.hpp"

#include <algorithm>

namespace infogain {

ThreadPool& ThreadPool::shared() {
  static ThreadPool pool;
  return pool;
}

ThreadPool::~ThreadPool() {
  {
    const std::scoped_lock lock(mutex_);
    closing_ = true;
  }
  offered_.notify_all();
  for (std::thread& thread : threads_) thread.join();
}

bool ThreadPool::start(unsigned count) {
  const std::scoped_lock lock(mutex_);
  addThreads(count);
  return running_ == threads_.size();
}

void ThreadPool::grow(unsigned most) {
  const std::scoped_lock lock(mutex_);
  if (running_ < threads_.size()) return;
  std::size_t items = 0;
  for (const Offer& offer : offers_) items += offer.items;
  addThreads(std::min<std::size_t>({2 * threads_.size(), items, most}));
}

void ThreadPool::addThreads(std::size_t count) {
  while (threads_.size() < count) {
    threads_.emplace_back(&ThreadPool::serve, this, static_cast<unsigned>(threads_.size()));
  }
}

void ThreadPool::offer(Loop& loop, std::size_t items, unsigned helpers, unsigned firstNumber) {
  {
    const std::scoped_lock lock(mutex_);
    offers_.push_back(
        {.loop = &loop, .items = items, .helpers = helpers, .firstNumber = firstNumber});
  }
  offered_.notify_all();
}

bool ThreadPool::withdraw(const Loop& loop, std::chrono::microseconds timeout) {
  std::unique_lock lock(mutex_);
  const auto offer = std::ranges::find(offers_, &loop, &Offer::loop);
  const auto empty = [&] { return offer->inside == 0 && loop.exhausted(); };
  if (!empty() && (timeout.count() == 0 || !left_.wait_for(lock, timeout, empty))) return false;
  offers_.erase(offer);
  return true;
}

void ThreadPool::serve(unsigned thread) {
  std::unique_lock lock(mutex_);
  ++running_;
  while (!closing_) {
    const auto offer = std::ranges::find_if(offers_, [&](const Offer& candidate) {
      return thread < candidate.helpers && !candidate.loop->exhausted();
    });
    if (offer == offers_.end()) {
      offered_.wait(lock);
      continue;
    }
    ++offer->inside;
    lock.unlock();
    for (Loop::Claim claim{offer->firstNumber + thread}; offer->loop->runNext(claim);) {
    }
    lock.lock();
    if (--offer->inside == 0) left_.notify_all();
  }
}

}  // namespace infogain
