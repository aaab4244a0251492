#include "relief/space.hpp"

#include <algorithm>
#include <cmath>

namespace infogain::relief {

Grid::Grid(std::size_t terms) {
  const double most = 4e9 / static_cast<double>(std::max<std::size_t>(terms, 2));
  // Many small divisors put counts and ratings right on the grid, where their ties are certain.
  double step = 60;
  for (const double richer : {5040.0, 720720.0}) {
    if (richer <= most) step = richer;
  }
  unitsInOne = std::floor(most / step) * step;
}

Task<bool> Grid::holds(Context& context, const Attribute& attribute) const {
  const auto isWhole = [this](double value) {
    return std::isnan(value) || std::abs(value * unitsInOne - units(value)) <= 1e-15 * unitsInOne;
  };
  if (attribute.labels) co_return isWhole(attribute.fromMissingLabel);
  if (!isWhole(attribute.zero)) co_return false;
  co_return co_await context.inEveryBlock(attribute.values.size(), [&](Block block) {
    return std::ranges::all_of(block.of(attribute.values), isWhole);
  });
}

}  // namespace infogain::relief
