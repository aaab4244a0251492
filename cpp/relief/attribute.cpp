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
  void include(double value) {
    if (std::isfinite(value)) {
      if (value < least_) least_ = value;
      if (value > greatest_) greatest_ = value;
    } else {
      below_ |= value < 0;
      above_ |= value > 0;
    }
  }

  /// Call it once every value is included.
  void settle() {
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
  double least_ = infinity;
  double greatest_ = -infinity;
  bool below_ = false;
  bool above_ = false;
  double shrink_ = 1;
  double range_ = 0;
};

bool areAlike(double a, double b) { return a == b || (std::isnan(a) && std::isnan(b)); }

/// Writes `valueAt(i)` for each cell that the column stores.
template <class ValueAt>
Task<> setValues(Context& context, Attribute& attribute, std::span<const std::uint32_t> places,
                 ValueAt valueAt) {
  co_await context.inBlocks(attribute.values.size(), [&](Block block) {
    for (const std::size_t i : block)
      attribute.values[attribute.sparse ? i : places[i]] = valueAt(i);
  });
}

Task<> setLabels(Context& context, Attribute& attribute, const Column& column,
                 std::span<const std::uint32_t> places) {
  Codes codes;
  const bool hasMissing = (co_await codeLevels(context, column, codes)).missing > 0;
  const std::uint32_t known = codes.levels - (hasMissing ? 1 : 0);
  co_await setValues(context, attribute, places, [&](std::size_t i) {
    const std::uint32_t level =
        std::visit([=](const auto& cells) -> std::uint32_t { return cells[i]; }, codes.values);
    return level < known ? level : missingNumber;
  });
  if (codes.sparse) attribute.zero = codes.sparse->rest;
  // Two labels and no gaps are as good as 0 and 1, which are compared faster.
  attribute.labels = hasMissing || known > 2;
  if (!hasMissing) co_return;
  const auto counts = co_await codes.levelCounts(context);
  const auto levels = std::count_if(counts.begin(), counts.begin() + known,
                                    [](std::uint32_t count) { return count > 0; });
  if (levels > 0) attribute.fromMissingLabel = 1 - 1 / static_cast<double>(levels);
}

Task<> setNumbers(Context& context, Attribute& attribute, const Column& column,
                  std::span<const std::uint32_t> places) {
  const auto numbers = storedNumbers(column);
  const bool hasZeros = numbers.size() < column.rows;
  Scale scale;
  for (const double value : numbers) scale.include(value);
  if (hasZeros) scale.include(0);
  scale.settle();
  co_await setValues(context, attribute, places, [=](std::size_t i) { return scale(numbers[i]); });
  if (hasZeros) attribute.zero = scale(0);
}

}  // namespace

Task<Attribute> Attribute::of(Context& context, const Column& column,
                              std::span<const std::uint32_t> places) {
  const auto* sparse = std::get_if<SparseNumbers>(&column.cells);
  Attribute attribute{.values = RawVector<double>(sparse ? sparse->rows.size() : column.rows),
                      .rows = RawVector<std::uint32_t>(sparse ? sparse->rows.size() : 0),
                      .sparse = sparse != nullptr};
  if (sparse) renumber(sparse->rows, places, attribute.rows);
  co_await (column.kind == Kind::Categorical ? setLabels : setNumbers)(context, attribute, column,
                                                                       places);

  const std::span<const double> values = attribute.values;
  const double first = values.size() < column.rows ? attribute.zero : values[0];
  attribute.varies = !std::ranges::all_of(values, [=](double x) { return areAlike(x, first); });
  co_return attribute;
}

}  // namespace infogain::relief
