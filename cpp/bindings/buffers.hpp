#pragma once

#include <cstddef>

#include "bindings/session.hpp"
#include "core/shared_array.hpp"

namespace infogain::bindings {

/// The buffer that a `BufferRef` of web/runtime/buffers.ts stands for, with what was written to it.
Task<SharedArray<std::byte>> bufferOf(Context& context, Session& session, val reference);

/// `count` items at a byte offset, which is a multiple of 8.
template <class T>
SharedArray<T> itemsAt(const SharedArray<std::byte>& buffer, std::size_t offset,
                       std::size_t count) {
  // NOLINTNEXTLINE(*-reinterpret-cast): the caller wrote items of this type there.
  return {{reinterpret_cast<const T*>(buffer.data() + offset), count}, buffer.owner()};
}

}  // namespace infogain::bindings
