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

const SharedArray<std::byte>& reserve(Session& session, const val& reference) {
  const auto size = reference["size"].as<double>();
  if (size > INT32_MAX) throw std::bad_alloc();
  auto& buffer = session.buffers[reference["id"].as<unsigned>()];
  if (static_cast<double>(buffer.size()) < size) {
    buffer = {};
    buffer = SharedArray<std::byte>::allocate(static_cast<std::size_t>(size)).second;
  }
  return buffer;
}

/// Gives a caller that shares the engine's memory a view to write through.
Task<val> shareBuffer(Context&, Session& session, val reference) {
  co_return bytesOf(reserve(session, reference));
}

const Registration shareBufferOperation("shareBuffer", shareBuffer);

}  // namespace

SharedArray<std::byte> bufferOf(Session& session, const val& reference) {
  const auto& buffer = reserve(session, reference);
  if (const val sent = reference["bytes"]; !sent.isUndefined())
    bytesOf(buffer).call<void>("set", sent);
  return buffer;
}

}  // namespace infogain::bindings
