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
  /// The places of features that count as picked already.
  std::vector<std::uint32_t> given;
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

enum class WeakOnes : std::uint8_t { Dropped, Kept };

/// The places of the features that may be picked. With `adjust` that leaves out names, and any that
/// duplicates a given feature or an earlier candidate. Without, it leaves out those of one level.
Task<std::vector<std::uint32_t>> candidatesOf(Context& context, const SelectionRequest& request,
                                              WeakOnes weakOnes);

/// Runs a method on the candidates that are not weak.
Task<Selection> selectFeatures(Context& context, const SelectionRequest& request,
                               SelectionMethod method);

}  // namespace infogain
