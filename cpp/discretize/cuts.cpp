#include "discretize/cuts.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <limits>
#include <numeric>

#include "core/count_while.hpp"
#include "core/simd.hpp"

namespace infogain {
namespace {

double roundTo15Digits(double value) {
  const double magnitude = std::abs(value);
  if (magnitude == 0 || !std::isfinite(value)) return value;
  if (magnitude < 1e-8 || magnitude >= 1e15) {
    std::array<char, 32> text{};
    (void)std::snprintf(text.data(), text.size(), "%.14e", value);
    fast_float::from_chars(text.data(), text.data() + text.size(), value);
    return value;
  }
  // Powers of ten up to 1e22 are exact, which makes this equal to printing, and far quicker.
  double scale = magnitude < 1e4 ? 1e10 : 1;
  while (magnitude * scale < 1e14 && scale < 1e22) scale *= 10;
  const double scaled = magnitude * scale;
  double digits = std::floor(scaled + 0.5);
  if (digits - scaled == 0.5 && std::fma(magnitude, scale, -scaled) < 0) digits -= 1;
  return std::copysign(digits / scale, value);
}

/// Compares sixteen values at a time with every cut, and returns how many values it did.
std::size_t applyFewCuts(std::span<const double> values, std::span<const double> cuts,
                         std::uint8_t* codes) {
  using Ints = std::int32_t __attribute__((vector_size(64)));
  using Bytes = std::uint8_t __attribute__((vector_size(16)));
  std::size_t i = 0;
  for (; i + 16 <= values.size(); i += 16) {
    std::array<simd::Ints, 4> sums{};
#pragma unroll
    for (std::size_t half = 0; half < 2; ++half) {
      // Each starts past the last bin and steps down for every test it passes. NaN passes none.
      std::array<simd::Doubles, 4> pairs{};
      std::array<simd::Longs, 4> steps{};
      for (std::size_t j = 0; j < 4; ++j) {
        pairs[j] = simd::load<simd::Doubles>(&values[i + (8 * half) + (2 * j)]);
        steps[j] = pairs[j] == pairs[j];  // NOLINT(misc-redundant-expression)
      }
      for (const double cut : cuts) {
        for (std::size_t j = 0; j < 4; ++j) steps[j] += pairs[j] <= cut;
      }
      sums[2 * half] = simd::lowHalves(steps[0], steps[1]);
      sums[(2 * half) + 1] = simd::lowHalves(steps[2], steps[3]);
    }
    const Bytes bins = __builtin_convertvector(__builtin_bit_cast(Ints, sums), Bytes);
    simd::store(codes + i, bins + static_cast<std::uint8_t>(cuts.size() + 1));
  }
  return i;
}

constexpr std::size_t searchesAtOnce = 32;

/// Binary searches in step with each other, so that their waits for memory overlap.
[[gnu::noinline]] std::array<std::uint32_t, searchesAtOnce> binsOf(std::span<const double> values,
                                                                   std::span<const double> cuts) {
  std::array<std::uint32_t, searchesAtOnce> bins{};
  for (std::uint32_t count = cuts.size() + 1; count > 1; count -= count / 2) {
    const std::uint32_t half = count / 2;
    for (std::size_t i = 0; i < values.size(); ++i)
      bins[i] += half & (0U - static_cast<std::uint32_t>(cuts[bins[i] + half - 1] < values[i]));
  }
  for (std::size_t i = 0; i < values.size(); ++i)
    bins[i] = std::isnan(values[i]) ? cuts.size() + 1 : bins[i];
  return bins;
}

}  // namespace

double cutBetween(double below, double above) {
  const auto parts = [&](double cut) { return std::isfinite(cut) && below <= cut && cut < above; };
  const double midpoint = std::midpoint(below, above);
  const double rounded = roundTo15Digits(midpoint);
  // Adding zero turns -0 into 0.
  if (parts(rounded)) return rounded + 0.0;
  if (parts(midpoint)) return midpoint + 0.0;
  return std::max(below, std::numeric_limits<double>::lowest()) + 0.0;
}

std::vector<double> equalWidthCuts(double least, double greatest, std::uint32_t bins) {
  std::vector<double> cuts;
  for (std::uint32_t step = 1; step < bins; ++step) {
    const double weighted = ((least * (bins - step)) + (greatest * step)) / bins;
    const double exact = std::isfinite(weighted)
                             ? weighted
                             : std::lerp(least, greatest, static_cast<double>(step) / bins);
    // Rounding makes 0.3 of 0.30000000000000004, unless the steps are finer than it is.
    const double rounded = roundTo15Digits(exact);
    const double cut =
        std::abs(rounded - exact) * 100 < (greatest / bins) - (least / bins) ? rounded : exact;
    if (least <= cut && cut < greatest && (cuts.empty() || cuts.back() < cut))
      cuts.push_back(cut + 0.0);
  }
  return cuts;
}

std::uint32_t binOf(double value, std::span<const double> cuts) {
  return countWhile(cuts, [=](double cut) { return cut < value; });
}

void applyCuts(std::span<const double> values, Block block, std::span<const double> cuts,
               Codes& codes) {
  constexpr std::size_t fewCuts = 24;
  if (cuts.size() <= fewCuts)
    block.first += applyFewCuts(block.of(values), cuts, block.of(std::get<0>(codes.values)).data());
  std::visit(
      [&](auto& bins) {
        for (std::size_t i = block.first; i < block.last; i += searchesAtOnce) {
          const auto some = values.subspan(i, std::min(searchesAtOnce, block.last - i));
          std::copy_n(binsOf(some, cuts).begin(), some.size(), &bins[i]);
        }
      },
      codes.values);
}

}  // namespace infogain
