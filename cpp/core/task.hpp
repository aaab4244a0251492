#pragma once

#include <coroutine>
#include <exception>
#include <optional>
#include <type_traits>
#include <utility>

#include "core/frame_pool.hpp"

namespace infogain {

namespace detail {

template <class T>
struct TaskResult {
  std::optional<T> value;
  void return_value(T result) { value.emplace(std::move(result)); }
  T take() { return std::move(*value); }  // NOLINT(bugprone-unchecked-optional-access)
};

template <>
struct TaskResult<void> {
  void return_void() {}
  void take() {}
};

}  // namespace detail

/// Work that can pause, so that the engine hears of an abort even where it has no shared memory.
/// It starts when awaited. Await it in the expression that makes it, and its arguments may be
/// references.
template <class T = void>
class [[nodiscard]] Task {
 public:
  struct promise_type;
  using Handle = std::coroutine_handle<promise_type>;

  struct ResumeCaller : std::suspend_always {
    std::coroutine_handle<> await_suspend(Handle task) noexcept { return task.promise().caller; }
  };

  struct promise_type : detail::TaskResult<T> {
    std::coroutine_handle<> caller = std::noop_coroutine();
    /// An empty `exception_ptr` would cost a call into the library to destroy.
    std::optional<std::exception_ptr> error;

    static void* operator new(std::size_t bytes) { return frames::take(bytes); }
    static void operator delete(void* frame, std::size_t bytes) { frames::give(frame, bytes); }

    Task get_return_object() { return Task(Handle::from_promise(*this)); }
    std::suspend_always initial_suspend() noexcept { return {}; }
    ResumeCaller final_suspend() noexcept { return {}; }
    void unhandled_exception() { error = std::current_exception(); }
  };

  /// No work at all, which a function that is no coroutine can return at no cost.
  Task()
    requires std::is_void_v<T>
  = default;

  Task(Task&& other) noexcept : handle_(std::exchange(other.handle_, {})) {}
  Task& operator=(Task&& other) noexcept {
    std::swap(handle_, other.handle_);
    return *this;
  }
  ~Task() {
    if (handle_) handle_.destroy();
  }

  void start() {
    if (!isNothing()) handle_.resume();
  }
  [[nodiscard]] bool done() const { return isNothing() || handle_.done(); }

  /// The value of a task that is done, or its exception.
  T result() {
    if constexpr (std::is_void_v<T>) {
      if (!handle_) return;
    }
    if (const auto& error = handle_.promise().error) std::rethrow_exception(*error);
    return handle_.promise().take();
  }

  // A task that never pauses returns like a function: without tail calls, handing control back
  // and forth would deepen the stack.
  bool await_ready() {
    start();
    return done();
  }
  void await_suspend(std::coroutine_handle<> caller) { handle_.promise().caller = caller; }
  T await_resume() { return result(); }

 private:
  explicit Task(Handle handle) : handle_(handle) {}
  [[nodiscard]] bool isNothing() const { return std::is_void_v<T> && !handle_; }

  Handle handle_;
};

}  // namespace infogain
