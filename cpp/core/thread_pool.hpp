#pragma once

#include <chrono>
#include <condition_variable>
#include <list>
#include <mutex>
#include <thread>
#include <vector>

#include "core/loop.hpp"

namespace infogain {

/// Threads that help with loops. A loop's owner never waits for a thread to start, which in a
/// browser takes a turn of the owner's event loop.
class ThreadPool {
 public:
  static ThreadPool& shared();

  ThreadPool() = default;
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;
  ~ThreadPool();

  /// Starts threads until there are `count`, and says whether that many are running yet.
  bool start(unsigned count);

  /// Doubles the threads, up to `most`, if all are running and the loops on offer have more items.
  void grow(unsigned most);

  /// Lets the first `helpers` threads take the loop's items, numbered from `firstNumber`.
  void offer(Loop& loop, std::size_t items, unsigned helpers, unsigned firstNumber);

  /// Takes back a loop once it is exhausted and no thread is inside it. False if that is not so
  /// after `timeout`.
  bool withdraw(const Loop& loop, std::chrono::microseconds timeout);

 private:
  struct Offer {
    Loop* loop;
    std::size_t items;
    unsigned helpers;
    unsigned firstNumber;
    unsigned inside = 0;
  };

  void addThreads(std::size_t count);
  void serve(unsigned thread);

  std::mutex mutex_;
  std::condition_variable offered_;
  std::condition_variable left_;
  std::list<Offer> offers_;
  std::vector<std::thread> threads_;
  unsigned running_ = 0;
  bool closing_ = false;
};

}  // namespace infogain
