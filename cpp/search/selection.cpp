#include "search/selection.hpp"

#include <algorithm>

#include "rank/flags.hpp"

namespace infogain {

Task<std::vector<std::uint32_t>> candidatesOf(Context& context, const SelectionRequest& request,
                                              WeakOnes weakOnes) {
  const Features& features = request.features;
  std::vector<Flags> flags(features.size());
  if (request.adjust)
    flags = co_await flagsOf(context, features, request.target, *request.discoveries);
  const auto originalOf = [&](std::uint32_t place) {
    while (flags[place].duplicateOf >= 0) place = flags[place].duplicateOf;
    return place;
  };
  std::vector<bool> isTaken(features.size());
  for (const std::uint32_t place : request.given) isTaken[originalOf(place)] = true;

  std::vector<std::uint32_t> candidates;
  for (std::uint32_t place = 0; place < features.size(); ++place) {
    const Feature& feature = *features[place];
    const bool isUseless =
        request.adjust ? feature.constant || feature.isName() ||
                             (weakOnes == WeakOnes::Dropped && request.discoveries->isWeak(place))
                       : feature.scores.levels < 2;
    if (isUseless || isTaken[originalOf(place)]) continue;
    isTaken[originalOf(place)] = true;
    candidates.push_back(place);
  }
  co_return candidates;
}

Task<Selection> selectFeatures(Context& context, const SelectionRequest& request,
                               SelectionMethod method) {
  std::vector<std::uint32_t> indices = co_await candidatesOf(context, request, WeakOnes::Dropped);
  SelectionRequest narrowed{
      .target = request.target, .k = std::min(request.k, indices.size()), .adjust = request.adjust};
  for (const std::uint32_t place : request.given) {
    if (request.features[place]->scores.levels < 2) continue;
    narrowed.given.push_back(indices.size());
    indices.push_back(place);
  }
  for (const std::uint32_t place : indices) narrowed.features.push_back(request.features[place]);
  Selection selection = co_await method(context, narrowed);
  for (std::uint32_t& pick : selection.picks) pick = indices[pick];
  co_return selection;
}

}  // namespace infogain
