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

bool Grid::holds(const Attribute& attribute) const {
  const auto isWhole = [this](double value) {
    return std::isnan(value) || std::abs(value * unitsInOne - units(value)) <= 1e-15 * unitsInOne;
  };
  if (attribute.labels) return isWhole(attribute.fromMissingLabel);
  return isWhole(attribute.zero) && std::ranges::all_of(attribute.values, isWhole);
}

}  // namespace infogain::relief
