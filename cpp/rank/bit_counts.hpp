#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "core/simd.hpp"

#ifdef __wasm_simd128__
#include <wasm_simd128.h>
#endif

/// Making and counting bitsets, 128 bits at a time.
namespace infogain::bits {

using Chunk = std::array<std::uint64_t, 2>;
using Bytes = std::uint8_t __attribute__((vector_size(16)));

inline constexpr unsigned chunkBits = 128;
/// The counts of this many chunks can be added before a byte overflows.
inline constexpr unsigned chunksPerByte = 31;

/// Writes a bit for each of 128 bytes that equals `code`, and returns how many do.
inline unsigned findMatches(const std::uint8_t* bytes, std::uint8_t code, Chunk& found) {
  Chunk halves{};
  for (unsigned part = 0; part < 8; ++part) {
    const std::uint32_t mask = simd::bitsOf(simd::load<Bytes>(bytes + (16 * part)) == code);
    halves[part / 4] |= std::uint64_t{mask} << (16 * (part % 4));
  }
  found = halves;
  return std::popcount(halves[0]) + std::popcount(halves[1]);
}

inline std::uint64_t countShared(const Chunk& x, const Chunk& w) {
  return std::uint64_t{0} + std::popcount(x[0] & w[0]) + std::popcount(x[1] & w[1]);
}

/// The same, for each byte.
inline Bytes countSharedByByte(const Chunk& x, const Chunk& w) {
  Bytes bytes = simd::load<Bytes>(x.data()) & simd::load<Bytes>(w.data());
#ifdef __wasm_simd128__
  return __builtin_bit_cast(Bytes, wasm_i8x16_popcnt(__builtin_bit_cast(v128_t, bytes)));
#else
  bytes -= (bytes >> 1) & 0x55;
  bytes = (bytes & 0x33) + ((bytes >> 2) & 0x33);
  return (bytes + (bytes >> 4)) & 0x0f;
#endif
}

/// The sum of the bytes of each of four vectors.
inline simd::Ints totalsOf(const std::array<Bytes, 4>& vectors) {
  // Each 32-bit lane holds two sums of 16 bits, neither of which can carry into the other.
  const auto widened = [](Bytes bytes) {
    const auto lanes = __builtin_bit_cast(simd::Ints, bytes);
    return (lanes & 0x00ff00ff) + ((lanes >> 8) & 0x00ff00ff);
  };
  const auto folded = [](simd::Ints first, simd::Ints second) {
    return simd::lowHalves(first, second) + simd::highHalves(first, second);
  };
  const simd::Ints sums = folded(folded(widened(vectors[0]), widened(vectors[1])),
                                 folded(widened(vectors[2]), widened(vectors[3])));
  return (sums & 0xffff) + (sums >> 16);
}

}  // namespace infogain::bits
