#pragma once

#include <chrono>
#include <condition_variable>
#include <list>
#include <mutex>
#include <thread>
#include <vector>

#include "core/loop.hpp"

namespace infogain {

/// Threads that help with loops. A loop's owner works on it too and never waits for a thread to
/// start, which in a browser takes a turn of the owner's event loop.
class ThreadPool {
 public:
  static ThreadPool& shared();

  ThreadPool() = default;
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;
  ~ThreadPool();

  /// Lets the threads numbered 1 to `helpers` take the loop's items, starting them if need be.
  void offer(Loop& loop, unsigned helpers);

  /// Takes back an exhausted loop. False if a thread is still inside it after `patience`.
  bool withdraw(const Loop& loop, std::chrono::microseconds patience);

 private:
  struct Offer {
    Loop* loop;
    unsigned helpers;
    unsigned inside = 0;
  };

  void serve(unsigned thread);

  std::mutex mutex_;
  std::condition_variable offered_;
  std::condition_variable left_;
  std::list<Offer> offers_;
  std::vector<std::thread> threads_;
  bool closing_ = false;
};

}  // namespace infogain
