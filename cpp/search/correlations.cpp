#include "search/correlations.hpp"

#include <algorithm>
#include <cmath>

#include "search/dot.hpp"

namespace infogain {
namespace {

/// Kahan's sum, whose error does not grow with the number of terms.
struct CompensatedSum {
  double value = 0;
  double excess = 0;

  void add(double term) {
    const double next = value + (term - excess);
    excess = (next - value) - (term - excess);
    value = next;
  }
};

/// Some rows of a regressor. They are centred before they are multiplied, so that a large mean
/// costs no digits.
struct Stretch {
  void read(const Regressor& regressor, std::uint32_t first, std::size_t count) {
    centred.resize(count);
    regressor.read(first, centred);
    mean = regressor.mean;
    places.clear();
    values.clear();
    mostlyZero = std::ranges::count(centred, 0.0) > std::ssize(centred) * 7 / 8;
    for (std::uint32_t place = 0; mostlyZero && place < count; ++place) {
      if (centred[place] == 0) continue;
      places.push_back(place);
      values.push_back(centred[place]);
    }
    CompensatedSum total;
    for (double& value : centred) value -= mean;
    for (std::size_t at = 0; at < count; at += piece) {
      double part = 0;
      for (std::size_t i = at; i < std::min(at + piece, count); ++i) part += centred[i];
      total.add(part);
    }
    sum = total.value;
  }

  void multiply(const Stretch& other, CompensatedSum& total) const {
    if (mostlyZero) {
      for (std::size_t i = 0; i < places.size(); ++i)
        total.add(values[i] * other.centred[places[i]]);
      total.add(-mean * other.sum);
      return;
    }
    for (std::size_t at = 0; at < centred.size(); at += piece)
      total.add(dot(&centred[at], &other.centred[at], std::min(piece, centred.size() - at)));
  }

  [[nodiscard]] std::size_t cost() const { return mostlyZero ? places.size() : centred.size(); }

  /// The most terms that are added without compensation.
  static constexpr std::size_t piece = 128;

  std::vector<double> centred;
  double mean = 0;
  double sum = 0;
  /// If so, as for most dummies, the other values are also listed as they were.
  bool mostlyZero = false;
  std::vector<std::uint32_t> places;
  std::vector<double> values;
};

}  // namespace

Task<Correlations> correlate(Context& context, std::span<const Regressor> regressors,
                             std::uint32_t rows) {
  const std::size_t size = regressors.size();
  const std::size_t length = std::clamp<std::size_t>((1U << 17U) / size, 256, 8192);
  std::vector<Stretch> stretches(size);
  std::vector<CompensatedSum> sums(size);
  std::vector<CompensatedSum> products(size * size);
  for (std::uint32_t first = 0; first < rows; first += length) {
    context.report({"correlating", static_cast<double>(first), static_cast<double>(rows)});
    const std::size_t count = std::min<std::size_t>(length, rows - first);
    co_await context.parallelFor({.items = size, .cellsPerItem = count},
                                 [&](std::size_t a, unsigned) {
                                   stretches[a].read(regressors[a], first, count);
                                   sums[a].add(stretches[a].sum);
                                 });
    co_await context.parallelFor(
        {.items = size, .cellsPerItem = size * count / 4}, [&](std::size_t a, unsigned) {
          for (std::size_t b = 0; b <= a; ++b) {
            const bool cheaper = stretches[a].cost() <= stretches[b].cost();
            stretches[cheaper ? a : b].multiply(stretches[cheaper ? b : a], products[a * size + b]);
          }
        });
  }
  context.report({"correlating", static_cast<double>(rows), static_cast<double>(rows)});

  // The sums are what rounding left of the means.
  const auto covariance = [&](std::size_t a, std::size_t b) {
    return products[a * size + b].value - sums[a].value * sums[b].value / rows;
  };
  Correlations correlations{size, std::vector<double>(size * size)};
  co_await context.parallelFor({.items = size, .cellsPerItem = size}, [&](std::size_t a, unsigned) {
    for (std::size_t b = 0; b <= a; ++b) {
      correlations.values[a * size + b] = correlations.values[b * size + a] =
          covariance(a, b) / std::sqrt(covariance(a, a) * covariance(b, b));
    }
  });
  co_return correlations;
}

}  // namespace infogain
