#include "bindings/buffers.hpp"

#include <cstdint>
#include <new>
#include <span>

#include "bindings/convert.hpp"

namespace infogain::bindings {
namespace {

/// An unsigned view, for embind has none of `std::byte`.
val bytesOf(std::span<const std::byte> buffer) {
  // NOLINTNEXTLINE(*-reinterpret-cast)
  return viewOf(std::span(reinterpret_cast<const std::uint8_t*>(buffer.data()), buffer.size()));
}

SharedArray<std::byte> allocate(const val& reference) {
  const auto size = reference["size"].as<double>();
  if (size > INT32_MAX) throw std::bad_alloc();
  return SharedArray<std::byte>::allocate(static_cast<std::size_t>(size)).second;
}

/// Gives a caller that shares the engine's memory a view to write through.
Task<val> shareBuffer(Context&, Session& session, val reference) {
  auto& buffer = session.buffers[reference["id"].as<unsigned>()] = {};
  co_return bytesOf(buffer = allocate(reference));
}

const Registration shareBufferOperation("shareBuffer", shareBuffer);

}  // namespace

Task<SharedArray<std::byte>> bufferOf(Context& context, Session& session, val reference) {
  const val sent = reference["bytes"];
  if (sent.isUndefined()) co_return session.buffers.at(reference["id"].as<unsigned>());
  // It is freed with the step, so the next batch gets the same memory while that is in cache.
  SharedArray<std::byte> buffer = allocate(reference);
  const std::size_t size = buffer.size();
  for (std::size_t first = 0; first < size; first += bytesACopy) {
    const val some =
        size <= bytesACopy ? sent : sent.call<val>("subarray", first, first + bytesACopy);
    bytesOf(buffer).call<void>("set", some, first);
    co_await context.checkpoint(size / 8);
  }
  co_return buffer;
}

}  // namespace infogain::bindings
