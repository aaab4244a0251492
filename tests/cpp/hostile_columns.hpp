#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <limits>
#include <vector>

#include "core/random.hpp"

namespace infogain {

/// A seeded column with classes, in one of the shapes that trouble a method that does not sort.
struct HostileColumn {
  static constexpr std::uint32_t shapes = 15;

  HostileColumn(std::uint64_t seed, std::uint32_t rows, std::uint32_t classesWanted)
      : classCount(classesWanted), random_(seed) {
    const std::uint32_t pattern = random_.below(4);
    const double noise = std::array{0.0, 0.05, 0.5, 0.9, 1.0}[random_.below(5)];
    const std::uint32_t missingIn = std::array{0U, 0U, 3U, 100U}[random_.below(4)];
    const bool inOrder = random_.below(4) == 0;
    for (std::uint32_t row = 0; row < rows; ++row) {
      const double position = inOrder ? (row + 0.5) / rows : uniform();
      classes.push_back(uniform() < noise ? skewedClass() : classAt(position, pattern));
      const bool missing = missingIn > 0 && random_.below(missingIn) == 0;
      values.push_back(missing ? std::nan("") : valueAt(position, seed % shapes));
    }
  }

  std::uint32_t classCount;
  std::vector<double> values;
  std::vector<std::uint32_t> classes;

 private:
  double uniform() { return (random_.below(1U << 31U) + 0.5) / (1U << 31U); }

  std::uint32_t skewedClass() {
    return static_cast<std::uint32_t>(classCount * uniform() * uniform());
  }

  std::uint32_t classAt(double position, std::uint32_t pattern) {
    if (pattern == 0) return static_cast<std::uint32_t>(position * classCount);
    if (pattern == 1) return static_cast<std::uint32_t>(position * 60) % classCount;
    if (pattern == 2) return position < 0.01 || position > 0.995 ? classCount - 1 : 0;
    return static_cast<std::uint32_t>((position + uniform()) / 2 * classCount);
  }

  double valueAt(double p, std::uint64_t shape) {
    constexpr double infinity = std::numeric_limits<double>::infinity();
    switch (shape) {
      case 0:
        return p;
      case 1:
        return std::floor(p * 7) - 3;
      case 2:
        return std::floor(p * 900) / 10;
      case 3:
        return std::tan((p - 0.5) * 3.14159);
      case 4:
        return p > 0.999 ? 1e300 * p : p;
      case 5:
        return std::floor(p * 4) + (p * 1e-13);
      case 6:
        return std::floor((p - 0.5) * 3000) * std::numeric_limits<double>::denorm_min();
      case 7:
        return std::abs(p - 0.5) > 0.4 ? std::copysign(infinity, p - 0.5) : p;
      case 8:
        return p > 0.1 && p < 0.9 ? std::copysign(0.0, p - 0.5) : p - 0.5;
      case 9:
        return std::exp(1400 * (p - 0.5));
      case 10:
        return (p - 0.5) * 2 * 1.7e308;
      case 11:
        return 1 + (std::floor(p * 50) * 0x1p-52);
      case 12:
        return std::floor(p * 256);
      case 13:
        return 3 * std::floor(p * p * 9);
      default:
        return std::floor(p * 5) == 2 ? 0.5 : 1e9 + p;
    }
  }

  Random random_;
};

}  // namespace infogain
