#pragma once

#include <coroutine>
#include <cstddef>
#include <exception>
#include <optional>
#include <type_traits>
#include <utility>

namespace infogain {

// What does not depend on a task's value is in task.cpp. Inlined at every `co_await`, it would make
// the engine much larger.
namespace detail {

struct Promise {
  struct ResumeCaller : std::suspend_always {
    template <class Own>
    std::coroutine_handle<> await_suspend(std::coroutine_handle<Own> task) noexcept {
      return task.promise().caller;
    }
  };

  Promise() {}
  ~Promise() {}

  static void* operator new(std::size_t bytes);
  static void operator delete(void* frame, std::size_t bytes) noexcept;

  std::suspend_always initial_suspend() noexcept { return {}; }
  ResumeCaller final_suspend() noexcept { return {}; }
  void unhandled_exception() noexcept;

  std::coroutine_handle<> self;
  std::coroutine_handle<> caller = std::noop_coroutine();
  bool failed = false;
  /// In a union, so that no coroutine has code to destroy it. The task does that.
  union {
    std::exception_ptr error;
  };
};

template <class T>
struct PromiseOf : Promise {
  void return_value(T result) { value.emplace(std::move(result)); }

  std::optional<T> value;
};

template <>
struct PromiseOf<void> : Promise {
  void return_void() {}
};

class AnyTask {
 public:
  AnyTask() = default;
  explicit AnyTask(Promise* promise) : promise_(promise) {}
  AnyTask(AnyTask&& other) noexcept : promise_(std::exchange(other.promise_, nullptr)) {}
  AnyTask& operator=(AnyTask&& other) noexcept {
    std::swap(promise_, other.promise_);
    return *this;
  }
  ~AnyTask();

  /// Runs it until it first pauses, and says whether it is done instead.
  bool start() noexcept;
  [[nodiscard]] bool done() const { return !promise_ || promise_->self.done(); }

  // A task that never pauses returns like a function: without tail calls, handing control back
  // and forth would deepen the stack.
  bool await_ready() noexcept { return start(); }
  void await_suspend(std::coroutine_handle<> caller) noexcept { promise_->caller = caller; }

 protected:
  void rethrow() const;

  Promise* promise_ = nullptr;
};

}  // namespace detail

/// Work that can pause, so that the engine hears of an abort even where it has no shared memory.
/// Await it in the expression that makes it, and its arguments may be references.
template <class T = void>
class [[nodiscard]] Task : public detail::AnyTask {
 public:
  struct promise_type : detail::PromiseOf<T> {
    Task get_return_object() {
      this->self = std::coroutine_handle<promise_type>::from_promise(*this);
      return Task(this);
    }
  };

  /// Work that is done already, which a function that is no coroutine can return at no cost.
  Task()
    requires std::is_void_v<T>
  = default;

  /// The value of a task that is done, or its exception.
  T result() {
    rethrow();
    if constexpr (!std::is_void_v<T>) {
      // NOLINTNEXTLINE(bugprone-unchecked-optional-access)
      return std::move(*static_cast<promise_type*>(promise_)->value);
    }
  }

  T await_resume() { return result(); }

 private:
  explicit Task(promise_type* promise) : AnyTask(promise) {}
};

/// A task that borrows a lambda from its caller. It cannot be stored or returned as a `Task`, only
/// awaited in the expression that makes it. So the lambda, and all it refers to, outlive the work.
template <class T = void>
class [[nodiscard]] Borrowing {
 public:
  explicit Borrowing(Task<T> task) : task_(std::move(task)) {}
  Borrowing(Borrowing&&) = delete;

  Task<T>&& operator co_await() && { return std::move(task_); }

 private:
  Task<T> task_;
};

}  // namespace infogain
