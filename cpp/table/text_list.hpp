#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "core/raw_vector.hpp"

namespace infogain {

/// Many UTF-8 strings in one block of memory.
class TextList {
 public:
  void add(const std::string_view& text);

  /// Await it between blocks of texts, if it may come to `factor` times its size.
  Task<> keepRoom(Context& context, double factor) {
    Task<> growing = infogain::keepRoom(context, bytes_, factor);
    return growing.done() ? infogain::keepRoom(context, ends_, factor) : std::move(growing);
  }

  /// The memory that it has taken.
  [[nodiscard]] std::size_t footprint() const {
    return bytes_.capacity() + (ends_.capacity() * sizeof(std::uint32_t));
  }

  [[nodiscard]] std::string_view joined() const { return joined({0, size()}); }
  [[nodiscard]] std::string_view joined(Block texts) const {
    const std::uint32_t begin = texts.first == 0 ? 0 : ends_[texts.first - 1];
    return {bytes_.data() + begin, texts.size() == 0 ? 0 : ends_[texts.last - 1] - begin};
  }
  /// Where each text ends in `joined`.
  [[nodiscard]] std::span<const std::uint32_t> ends() const { return ends_; }

  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(ends_.size()); }

  std::string_view operator[](std::uint32_t index) const {
    const std::uint32_t begin = index == 0 ? 0 : ends_[index - 1];
    return {bytes_.data() + begin, ends_[index] - begin};
  }

 private:
  RawVector<char> bytes_;
  RawVector<std::uint32_t> ends_;
};

}  // namespace infogain
