// What JavaScript calls each enumerator, in their order.
#pragma once

#include <array>

#include "csv/options.hpp"
#include "discretize/discretize.hpp"
#include "engine/pairs.hpp"
#include "search/subset_search.hpp"

namespace infogain::bindings {

constexpr auto namesOf(Kind) { return std::array{"numeric", "categorical", "date"}; }
constexpr auto namesOf(DateOrder) { return std::array{"dmy", "mdy", "ymd"}; }
constexpr auto namesOf(Detail) {
  return std::array{"gain", "evidence", "scores", "codes", "coarse"};
}
constexpr auto namesOf(Binning::Method) {
  return std::array{"auto", "mdlOrQuartiles", "mdl", "none", "equalFrequency"};
}
constexpr auto namesOf(CutRule::Method) {
  return std::array{"mdl", "equalFrequency", "equalWidth", "custom", "optimal", "ranked", "saved"};
}
constexpr auto namesOf(engine::SelectRequest::Method) {
  return std::array{"mrmr", "jmi", "cmim", "cfs", "fcbf"};
}
constexpr auto namesOf(SubsetSearch::Mode) {
  return std::array{"greedy", "exhaustive", "best-first"};
}
constexpr auto namesOf(SubsetSearch::Direction) { return std::array{"forward", "backward"}; }

}  // namespace infogain::bindings
