#pragma once

#include <cstdint>
#include <string_view>

namespace infogain {

/// The most of something that is accepted.
struct Limit {
  std::uint64_t most;
  std::string_view unit;
  std::string_view remedy;

  /// Throws a `limit` error that gives the count, if it is past the limit.
  void check(double count) const;

  /// Throws a `limit` error, for counting that stopped when it passed the limit.
  [[noreturn]] void refuse() const;
};

/// Every limit on input. docs/errors.md lists them for users.
namespace limits {

inline constexpr Limit rows{100'000'000, "rows", "Use a sample of the rows."};
inline constexpr Limit columns{5'000'000, "columns", "Rank the columns in parts."};
inline constexpr Limit cellBytes{16U << 20U, "bytes in one cell",
                                 "Look for a quote that is never closed."};
inline constexpr Limit classes{100'000, "classes in the target",
                               "Choose a target that is not an identifier."};
inline constexpr Limit levels{50'000'000, "distinct values in one column",
                              "Leave the column out with `features`."};
inline constexpr Limit bins{100'000, "bins", "Ask for fewer."};
inline constexpr Limit classCounts{
    20'000'000, "counts (levels times classes) in one description",
    "Choose a target with fewer classes, or bin it with `targetBins`."};
inline constexpr Limit resamples{100'000, "resamples", "Ask for fewer."};
inline constexpr Limit pairs{5'000'000'000, "pairs of columns", "Narrow `features` first."};
inline constexpr Limit topPairs{1'000'000, "pairs in one result", "Lower `top`."};
inline constexpr Limit matrixColumns{5'000, "columns in an association matrix",
                                     "Narrow `features` first."};
inline constexpr Limit regressors{1'000, "regressors (one a numeric column, and a dummy a level)",
                                  "Narrow `attributes` first."};
inline constexpr Limit givenColumns{500, "columns in `given`",
                                    "Give fewer, or use `method: 'mrmr'`."};
inline constexpr Limit subsets{1U << 22U, "subsets",
                               "Narrow `sizes` or `attributes`, or use a greedy search."};

}  // namespace limits

}  // namespace infogain
