#pragma once

#include <array>
#include <cstdint>

#include "core/simd.hpp"
#include "forward/problem.hpp"

namespace infogain::forward {

/// The residuals of a row or of a set of rows, one an output, with their weight in the next lane.
/// The weight is the variance that a residual has by chance. `Single` is for one output, which is
/// the usual case and several times as quick when the compiler knows it.
template <bool Single>
class Layout {
 public:
  /// Room for one sum.
  using Sum = std::array<simd::Floats, Single ? 1 : (mostClasses / 4) + 1>;

  explicit Layout(const Outcome& outcome) : outputs_(outcome.outputs()) {}

  [[nodiscard]] std::uint32_t outputs() const { return Single ? 1 : outputs_; }
  [[nodiscard]] std::uint32_t width() const { return (outputs() / 4) + 1; }

  template <class Vector>
  void add(Vector* sum, const Vector* more) const {
    for (std::uint32_t i = 0; i < width(); ++i) sum[i] += more[i];
  }

  template <class Vector>
  void subtract(Vector* rest, const Vector* whole, const Vector* part) const {
    for (std::uint32_t i = 0; i < width(); ++i) rest[i] = whole[i] - part[i];
  }

  [[nodiscard]] float weightOf(const simd::Floats* sum) const {
    return sum[outputs() / 4][outputs() % 4];
  }

  /// What fitting these rows a constant would gain, on the scale of chi-squared. `ridge` is a
  /// weight that holds the constant towards 0.
  [[nodiscard]] float gainOf(const simd::Floats* sum, float ridge) const {
    if constexpr (Single) return sum[0][0] * sum[0][0] / (sum[0][1] + ridge);
    constexpr simd::Ints lanes{0, 1, 2, 3};
    const simd::Floats last = sum[width() - 1];
    simd::Floats squares =
        lanes < static_cast<std::int32_t>(outputs() % 4) ? last * last : simd::Floats{};
    for (std::uint32_t i = 0; i + 1 < width(); ++i) squares += sum[i] * sum[i];
    return (squares[0] + squares[1] + (squares[2] + squares[3])) / (weightOf(sum) + ridge);
  }

 private:
  std::uint32_t outputs_;
};

}  // namespace infogain::forward
