#pragma once

#include <cstdint>
#include <cstring>

/// 128-bit vectors in Clang's own notation, which serves WebAssembly and native builds alike.
/// A comparison gives all ones in each lane where it holds.
namespace infogain::simd {

using Doubles = double __attribute__((vector_size(16)));
using Floats = float __attribute__((vector_size(16)));
using Longs = std::int64_t __attribute__((vector_size(16)));
using Ints = std::int32_t __attribute__((vector_size(16)));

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

/// The lesser of two numbers. For plain doubles WebAssembly has only a branch or a slow minimum.
inline double lesser(double a, double b) {
  const Doubles first{a, a};
  const Doubles second{b, b};
  return (second < first ? second : first)[0];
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
