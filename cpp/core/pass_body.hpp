#pragma once

#include <array>
#include <cstddef>
#include <cstring>
#include <type_traits>

#include "core/block.hpp"

namespace infogain {

/// A lambda that takes a block and, if it likes, the number of its part.
class PassBody {
 public:
  /// Room for a copy, by which a long pass outlives the function that started it.
  struct alignas(std::max_align_t) Room : std::array<std::byte, 128> {};

  template <class Lambda>
  PassBody(const Lambda& lambda)  // NOLINT(google-explicit-constructor)
      : lambda_(&lambda),
        size_(sizeof lambda),
        call_([](const void* own, Block block, unsigned part) {
          const Lambda& body = *static_cast<const Lambda*>(own);
          if constexpr (std::is_invocable_v<Lambda, Block>) {
            body(block);
          } else {
            body(block, part);
          }
        }) {
    static_assert(std::is_trivially_copyable_v<Lambda> && sizeof lambda <= sizeof(Room));
  }

  void operator()(Block block, unsigned part) const { call_(lambda_, block, part); }

  [[nodiscard]] Room copy() const {
    Room room{};
    std::memcpy(&room, lambda_, size_);
    return room;
  }

  void moveTo(const Room& copy) { lambda_ = &copy; }

 private:
  const void* lambda_;
  std::size_t size_;
  void (*call_)(const void*, Block, unsigned);
};

}  // namespace infogain
