#pragma once

#include <cstdint>
#include <span>
#include <utility>

namespace infogain {

/// Scrambles a number (the output step of SplitMix64).
constexpr std::uint64_t scramble(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
  bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
  return bits ^ (bits >> 31U);
}

/// Seeded random numbers. The standard distributions differ between libraries; these do not.
class Random {
 public:
  explicit Random(std::uint64_t seed, std::uint64_t stream = 0)
      : state_(scramble(scramble(seed) + stream)) {}

  std::uint32_t below(std::uint32_t bound) {
    state_ += 0x9e3779b97f4a7c15U;
    return static_cast<std::uint32_t>(((scramble(state_) >> 32U) * bound) >> 32U);
  }

  /// Moves a random `count` of the items to the front.
  template <class T>
  void sample(std::span<T> items, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) {
      std::swap(items[i], items[i + below(static_cast<std::uint32_t>(items.size() - i))]);
    }
  }

 private:
  std::uint64_t state_;
};

}  // namespace infogain
