#include "search/selection.hpp"

#include <algorithm>

namespace infogain {

Task<Selection> selectFeatures(Context& context, const SelectionRequest& request,
                               SelectionMethod method) {
  SelectionRequest narrowed{.target = request.target, .adjust = request.adjust};
  std::vector<std::uint32_t> indices;
  for (std::uint32_t index = 0; index < request.features.size(); ++index) {
    const auto& feature = request.features[index];
    if (request.adjust ? request.discoveries->isWeak(index) || feature->isName()
                       : feature->scores.levels < 2)
      continue;
    narrowed.features.push_back(feature);
    indices.push_back(index);
  }
  narrowed.k = std::min(request.k, indices.size());
  Selection selection = co_await method(context, narrowed);
  for (std::uint32_t& pick : selection.picks) pick = indices[pick];
  co_return selection;
}

}  // namespace infogain
