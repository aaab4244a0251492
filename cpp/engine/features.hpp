// Operations on the session's binned table.
#pragma once

#include <string_view>

#include "engine/columns.hpp"
#include "rank/description.hpp"

namespace infogain::engine {

struct BinRequest {
  ColumnsRef columns;
  std::uint32_t at = 0;
  Detail detail = Detail::Gain;
  Binning binning;
};
/// Bins a batch of columns into the session's features, from place `at` on. A session that has no
/// target bins without one.
Task<> binColumns(Context& context, Session& session, const BinRequest& request);

/// All about some features, as an array a field, so that a wide table is not many small objects.
struct FeatureFields {
  std::map<std::string_view, std::vector<double>> scores;
  std::vector<Kind> kinds;
  std::vector<std::uint32_t> levels;
  std::vector<std::uint32_t> missing;
  /// A bit for each of `flagNames`.
  std::vector<std::uint32_t> flags;
  std::vector<std::string_view> flagNames;
  std::vector<std::int32_t> duplicateOf;
  /// End to end.
  std::vector<double> cuts;
  std::vector<std::uint32_t> cutEnds;
};
/// The session's features, which need `Detail::Scores`.
Task<FeatureFields> describeFeatures(Context& context, Session& session, const std::monostate&);

/// The places of those that are identifiers.
std::vector<std::uint32_t> listIdentifiers(Session& session, const std::monostate&);

struct DescribeRequest {
  ColumnsRef columns;
  DescriptionOptions options;
};
/// Makes one column the session's only feature, and describes it.
Task<Description> describeColumn(Context& context, Session& session,
                                 const DescribeRequest& request);

}  // namespace infogain::engine
