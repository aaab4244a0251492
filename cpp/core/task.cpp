#include "core/task.hpp"

#include <array>
#include <memory>
#include <new>

namespace infogain::detail {
namespace {

constexpr std::size_t sizeStep = 64;

/// Frames of one size. Each short column starts several tasks, so a thread keeps the frames that
/// it frees, and spares the allocator's lock.
struct FreeList {
  std::array<void*, 7> frames;
  std::size_t count;
};

// It has no destructor, which would cost a check on every use. Threads last as long as the engine.
constinit thread_local std::array<FreeList, 48> freeLists{};

}  // namespace

void* Promise::operator new(std::size_t bytes) {
  const std::size_t steps = bytes / sizeStep;
  if (steps >= freeLists.size() || freeLists[steps].count == 0)
    return ::operator new((steps + 1) * sizeStep);
  return freeLists[steps].frames[--freeLists[steps].count];
}

void Promise::operator delete(void* frame, std::size_t bytes) noexcept {
  const std::size_t steps = bytes / sizeStep;
  // AddressSanitizer sees a frame's use after its end only if it is really freed.
  if (__has_feature(address_sanitizer) || steps >= freeLists.size() ||
      freeLists[steps].count == freeLists[steps].frames.size())
    return ::operator delete(frame);
  freeLists[steps].frames[freeLists[steps].count++] = frame;
}

void Promise::unhandled_exception() noexcept {
  std::construct_at(&error, std::current_exception());
  failed = true;
}

AnyTask::~AnyTask() {
  if (!promise_) return;
  if (promise_->failed) std::destroy_at(&promise_->error);
  promise_->self.destroy();
}

bool AnyTask::start() noexcept {
  if (promise_) promise_->self.resume();
  return done();
}

void AnyTask::rethrow() const {
  if (promise_ && promise_->failed) std::rethrow_exception(promise_->error);
}

}  // namespace infogain::detail
