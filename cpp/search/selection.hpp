#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/context.hpp"
#include "evidence/multiple_tests.hpp"
#include "rank/feature.hpp"

namespace infogain {

/// What a selection method is asked.
struct SelectionRequest {
  /// With `Detail::Codes`.
  Features features;
  const Classes& target;
  /// Which features are weak.
  const Discoveries* discoveries = nullptr;
  /// The most to pick.
  std::size_t k;
  /// Whether gains are less their chance values.
  bool adjust;
};

struct Selection {
  /// Places among the features, in the order picked.
  std::vector<std::uint32_t> picks;
  std::vector<double> importance;
  /// Only CFS has one.
  std::optional<double> merit;
};

using SelectionMethod = Task<Selection> (*)(Context&, const SelectionRequest&);

// Each method may pick any of the features, and has a file of its own.
Task<Selection> selectByMrmr(Context& context, const SelectionRequest& request);
Task<Selection> selectByJmi(Context& context, const SelectionRequest& request);
Task<Selection> selectByCmim(Context& context, const SelectionRequest& request);
Task<Selection> selectByCfs(Context& context, const SelectionRequest& request);
Task<Selection> selectByFcbf(Context& context, const SelectionRequest& request);

/// Runs a method on the features that are worth picking: those that are not weak or, without
/// `adjust`, those with two levels or more.
Task<Selection> selectFeatures(Context& context, const SelectionRequest& request,
                               SelectionMethod method);

}  // namespace infogain
