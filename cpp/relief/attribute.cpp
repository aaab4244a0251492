#include "relief/attribute.hpp"

#include <limits>
#include <variant>

#include "discretize/levels.hpp"

namespace infogain::relief {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

/// Maps the finite values onto [0, 1]. An infinity goes to the nearer end.
class Scale {
 public:
  Scale(std::span<const double> values, bool withZero) {
    for (const double value : values) include(value);
    if (withZero) include(0);
    if (std::isinf(greatest_ - least_)) shrink_ = 0.5;
    range_ = greatest_ * shrink_ - least_ * shrink_;
  }

  double operator()(double value) const {
    if (std::isnan(value)) return value;
    if (range_ > 0) return std::clamp((value * shrink_ - least_ * shrink_) / range_, 0.0, 1.0);
    // One finite value at most, which must still differ from the infinities.
    if (std::isinf(value)) return value > 0 && (below_ || range_ == 0) ? 1 : 0;
    if (!below_) return 0;
    return above_ ? 0.5 : 1;
  }

 private:
  void include(double value) {
    if (std::isfinite(value)) {
      if (value < least_) least_ = value;
      if (value > greatest_) greatest_ = value;
    } else {
      below_ |= value < 0;
      above_ |= value > 0;
    }
  }

  double least_ = infinity;
  double greatest_ = -infinity;
  bool below_ = false;
  bool above_ = false;
  double shrink_ = 1;
  double range_ = 0;
};

bool areAlike(double a, double b) { return a == b || (std::isnan(a) && std::isnan(b)); }

}  // namespace

Attribute::Attribute(const Column& column, std::span<const std::uint32_t> places)
    : sparse(std::holds_alternative<SparseNumbers>(column.cells)) {
  if (sparse) {
    for (const std::uint32_t row : std::get<SparseNumbers>(column.cells).rows)
      rows.push_back(places[row]);
  }
  values.resize(sparse ? rows.size() : column.rows);
  const bool hasZeros = values.size() < column.rows;
  const auto fill = [&](auto valueAt) {
    for (std::size_t i = 0; i < values.size(); ++i) values[sparse ? i : places[i]] = valueAt(i);
  };

  if (column.kind == Kind::Categorical) {
    const bool hasMissing = countMissing(column) > 0;
    Codes codes;
    codeLevels(column, hasMissing, codes);
    const std::uint32_t known = codes.levels - (hasMissing ? 1 : 0);
    std::visit(
        [&](const auto& cells) {
          fill([&](std::size_t i) { return cells[i] < known ? cells[i] : missingNumber; });
        },
        codes.values);
    const auto counts = codes.levelCounts();
    const auto levels = std::count_if(counts.begin(), counts.begin() + known,
                                      [](std::uint32_t count) { return count > 0; });
    if (codes.sparse) zero = codes.sparse->rest;
    // Two labels and no gaps are as good as 0 and 1, which are compared faster.
    labels = hasMissing || known > 2;
    if (hasMissing && levels > 0) fromMissingLabel = 1 - 1 / static_cast<double>(levels);
  } else {
    const auto numbers = storedNumbers(column);
    const Scale scale(numbers, hasZeros);
    fill([&](std::size_t i) { return scale(numbers[i]); });
    if (hasZeros) zero = scale(0);
  }
  const double first = hasZeros ? zero : values[0];
  varies = !std::ranges::all_of(values, [=](double value) { return areAlike(value, first); });
}

}  // namespace infogain::relief
