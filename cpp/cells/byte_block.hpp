#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstdint>
#include <string_view>

#include "core/simd.hpp"

namespace infogain::cells {

using simd::bitsOf;
using simd::Bytes;

/// All ones in the first `count` lanes, of 0 to 16.
inline Bytes firstLanes(std::size_t count) {
  static constexpr auto ramp = [] {
    std::array<signed char, 32> lanes{};
    std::fill_n(lanes.begin(), 16, -1);
    return lanes;
  }();
  return simd::load<Bytes>(&ramp[16 - count]);
}

/// 64 bytes of text, padded with zeros. A search gives a bit mask of the bytes that match.
class ByteBlock {
 public:
  static constexpr std::size_t size = 64;

  ByteBlock(std::string_view text, std::size_t at) {
    assert(at <= text.size());
    const char* bytes = text.data() + at;
    std::array<char, size> padded;
    if (text.size() - at < size) {
      padded.fill(0);
      std::ranges::copy(text.substr(at), padded.begin());
      bytes = padded.data();
    }
    for (std::size_t i = 0; i < parts_.size(); ++i) parts_[i] = simd::load<Bytes>(bytes + 16 * i);
  }

  [[nodiscard]] std::uint64_t find(char c) const {
    return where([c](Bytes part) { return part == static_cast<signed char>(c); });
  }

  /// The bytes from 0x80 to before `bound`.
  [[nodiscard]] std::uint64_t findBelow(char bound) const {
    return where([bound](Bytes part) { return part < static_cast<signed char>(bound); });
  }

  [[nodiscard]] std::uint64_t findNonAscii() const {
    return where([](Bytes part) { return part; });
  }

 private:
  template <class Test>
  [[nodiscard]] std::uint64_t where(Test test) const {
    std::uint64_t places = 0;
    for (std::size_t i = 0; i < parts_.size(); ++i)
      places |= std::uint64_t{bitsOf(test(parts_[i]))} << (16 * i);
    return places;
  }

  std::array<Bytes, 4> parts_;
};

}  // namespace infogain::cells
