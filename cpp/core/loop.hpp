#pragma once

#include <atomic>
#include <cstddef>
#include <exception>

#include "core/function_ref.hpp"

namespace infogain {

/// Independent items that any number of threads take from a shared counter.
class Loop {
 public:
  /// False if the item paused. The same thread then calls it again.
  using Body = FunctionRef<bool(std::size_t item, unsigned thread)>;

  /// The items that a thread has taken and not finished.
  struct Claim {
    unsigned thread = 0;
    std::size_t item = 0;
    std::size_t end = 0;

    [[nodiscard]] bool isEmpty() const { return item == end; }
  };

  /// A thread takes `stride` items at a time.
  Loop(std::size_t count, std::size_t stride, Body body)
      : count_(count), stride_(stride), body_(body) {}

  /// Works on the items already claimed, or else claims the next ones. False if there are none.
  bool runNext(Claim& claim) noexcept;

  /// No further item is taken, and none that has paused goes on.
  void abandon() {
    next_ = count_;
    abandoned_ = true;
  }

  [[nodiscard]] bool exhausted() const { return next_ >= count_; }
  [[nodiscard]] std::size_t done() const { return done_; }

  /// Throws the error of the earliest item that failed, which no thread count can change.
  void rethrow() const;

 private:
  void fail(std::size_t item) noexcept;

  std::size_t count_;
  std::size_t stride_;
  Body body_;
  std::atomic<std::size_t> next_ = 0;
  std::atomic<std::size_t> done_ = 0;
  std::atomic<bool> abandoned_ = false;
  std::exception_ptr error_;
  std::size_t failedItem_ = 0;
};

}  // namespace infogain
