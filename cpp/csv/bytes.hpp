#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

#include "core/simd.hpp"

namespace infogain::csv {

using Bytes = signed char __attribute__((vector_size(16)));

/// A bit for each lane in which a comparison holds.
inline std::uint32_t bitsOf(Bytes comparison) {
#ifdef __wasm_simd128__
  // The portable form below can crash LLVM's WebAssembly back end.
  return __builtin_wasm_bitmask_i8x16(comparison);
#else
  using Bits = bool __attribute__((ext_vector_type(16)));
  return __builtin_bit_cast(std::uint16_t, __builtin_convertvector(comparison < 0, Bits));
#endif
}

/// 64 bytes of text, in which a character's places are found as the bits of one word.
class Stretch {
 public:
  static constexpr std::size_t size = 64;

  Stretch(std::string_view text, std::size_t at) {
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

}  // namespace infogain::csv
