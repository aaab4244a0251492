#pragma once

#include <cstddef>

/// Memory for coroutines. Each short column starts several, so a thread keeps the frames that it
/// frees, and spares the allocator's lock.
namespace infogain::frames {

void* take(std::size_t bytes);
void give(void* frame, std::size_t bytes) noexcept;

}  // namespace infogain::frames
