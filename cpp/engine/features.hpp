// Operations on the session's binned table.
#pragma once

#include <string_view>

#include "engine/tables.hpp"
#include "rank/description.hpp"

namespace infogain::engine {

/// Drops the session's features, and gives those to come their roles.
void startFeatures(Session& session, const std::vector<Role>& roles);

/// The columns of the session's features from place `at` on, with their roles.
Task<Columns> featureColumnsOf(Context& context, Session& session, const ColumnsRef& reference,
                               std::size_t at = 0);

struct BinRequest {
  ColumnsRef columns;
  std::uint32_t at = 0;
  Detail detail = Detail::Gain;
  Binning binning;
};
/// Bins a batch of columns into the session's features, from place `at` on. A session that has no
/// target bins without one.
Task<> binColumns(Context& context, Session& session, const BinRequest& request);

/// The places of the features whose ties may be groups of rows.
std::vector<std::uint32_t> listGroupCandidates(Session& session, const std::monostate&);
/// Takes those features' columns. Then `compareWithCandidates` takes all the features' in batches.
Task<> startGrouping(Context& context, Session& session, const ColumnsRef& request);
Task<> compareWithCandidates(Context& context, Session& session, const StoreRequest& request);
std::optional<InferredGroups> finishGrouping(Session& session, const std::monostate&);

/// Settles which of the session's features are weak, if this share of findings may be false.
Task<> controlDiscoveries(Context& context, Session& session, const double& fdr);

/// All about some features, as an array a field, so that a wide table is not many small objects.
struct FeatureFields {
  std::map<std::string_view, std::vector<double>> scores;
  std::vector<double> qValues;
  std::vector<Kind> kinds;
  std::vector<Reading> readings;
  std::vector<Direction> directions;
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
/// The session's features, once their discoveries are controlled.
Task<FeatureFields> describeFeatures(Context& context, Session& session, const std::monostate&);

/// The places of those that are identifiers.
std::vector<std::uint32_t> listIdentifiers(Session& session, const std::monostate&);

struct DescribeRequest {
  ColumnsRef columns;
  DescriptionOptions options;
};
/// Of the session's only feature.
Task<Description> describeColumn(Context& context, Session& session,
                                 const DescribeRequest& request);

}  // namespace infogain::engine
