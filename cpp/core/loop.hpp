#pragma once

#include <atomic>
#include <cstddef>
#include <exception>
#include <functional>
#include <utility>

namespace infogain {

/// Independent items that any number of threads take from a shared counter.
class Loop {
 public:
  using Body = std::function<void(std::size_t item, unsigned thread)>;

  /// A thread takes `stride` items at a time.
  Loop(std::size_t count, std::size_t stride, Body body)
      : count_(count), stride_(stride), body_(std::move(body)) {}

  /// Runs the next items, or returns false if none is left to take.
  bool runNext(unsigned thread) noexcept;

  /// No further item is taken.
  void stop() { next_ = count_; }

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
  std::exception_ptr error_;
  std::size_t failedItem_ = 0;
};

}  // namespace infogain
