#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <span>

/// 128-bit vectors in Clang's own notation, which serves WebAssembly and native builds alike.
/// A comparison gives all ones in each lane where it holds.
namespace infogain::simd {

using Doubles = double __attribute__((vector_size(16)));
using Floats = float __attribute__((vector_size(16)));
using Longs = std::int64_t __attribute__((vector_size(16)));
using Ints = std::int32_t __attribute__((vector_size(16)));
using Bytes = signed char __attribute__((vector_size(16)));

template <class Vector, class T>
Vector load(const T* items) {
  Vector vector;
  std::memcpy(&vector, items, sizeof vector);
  return vector;
}

template <class Vector, class T>
void store(T* items, Vector vector) {
  std::memcpy(items, &vector, sizeof vector);
}

/// Writes a result for each value, from `map(pointer to four values)`. The last four are padded
/// with zeros.
template <class Map>
void mapByFours(std::span<const double> values, std::uint32_t* results, Map map) {
  const std::size_t whole = values.size() / 4 * 4;
  for (std::size_t i = 0; i < whole; i += 4) store(results + i, map(&values[i]));
  if (whole == values.size()) return;
  std::array<double, 4> tail{};
  for (std::size_t i = whole; i < values.size(); ++i) tail[i - whole] = values[i];
  const Ints last = map(tail.data());
  for (std::size_t i = whole; i < values.size(); ++i) results[i] = last[i - whole];
}

/// The lesser of two numbers. For plain doubles WebAssembly has only a branch or a slow minimum.
inline double lesser(double a, double b) {
  const Doubles first{a, a};
  const Doubles second{b, b};
  return (second < first ? second : first)[0];
}

/// Whether any lane is not zero.
template <class Vector>
bool any(Vector lanes) {
#ifdef __wasm_simd128__
  return __builtin_wasm_any_true_v128(__builtin_bit_cast(Bytes, lanes));
#else
  return __builtin_reduce_or(lanes) != 0;
#endif
}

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

/// The low 32 bits of four 64-bit lanes.
template <class Wide>
Ints lowHalves(Wide first, Wide second) {
  return __builtin_shufflevector(__builtin_bit_cast(Ints, first), __builtin_bit_cast(Ints, second),
                                 0, 2, 4, 6);
}

/// The high 32 bits of four 64-bit lanes.
template <class Wide>
Ints highHalves(Wide first, Wide second) {
  return __builtin_shufflevector(__builtin_bit_cast(Ints, first), __builtin_bit_cast(Ints, second),
                                 1, 3, 5, 7);
}

}  // namespace infogain::simd
