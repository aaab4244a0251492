#include "core/frame_pool.hpp"

#include <array>
#include <new>

namespace infogain::frames {
namespace {

constexpr std::size_t sizeStep = 64;

/// Frames of one size.
struct Shelf {
  std::array<void*, 7> frames;
  std::size_t count;
};

// It has no destructor, which would cost a check on every use. Threads last as long as the engine.
constinit thread_local std::array<Shelf, 16> shelves{};

}  // namespace

void* take(std::size_t bytes) {
  const std::size_t steps = bytes / sizeStep;
  if (steps >= shelves.size() || shelves[steps].count == 0)
    return ::operator new((steps + 1) * sizeStep);
  return shelves[steps].frames[--shelves[steps].count];
}

void give(void* frame, std::size_t bytes) noexcept {
  const std::size_t steps = bytes / sizeStep;
  // AddressSanitizer sees a frame's use after its end only if it is really freed.
  if (__has_feature(address_sanitizer) || steps >= shelves.size() ||
      shelves[steps].count == shelves[steps].frames.size())
    return ::operator delete(frame);
  shelves[steps].frames[shelves[steps].count++] = frame;
}

}  // namespace infogain::frames
