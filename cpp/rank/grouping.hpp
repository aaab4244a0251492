// Infers the groups that rows come in: ties within which both the target and some other columns'
// values are alike. It takes a second look at the table, and only if the first found such ties.
#pragma once

#include <optional>
#include <vector>

#include "evidence/column_test.hpp"
#include "rank/feature.hpp"

namespace infogain {

/// With fewer, they are more likely the labels of an ordinary feature, such as a month or a
/// country.
inline constexpr std::uint32_t fewestGroups = 50;

/// The p-value below which the target is taken to be alike within ties.
inline constexpr double alikeWithinTies = 1e-3;

/// The ties of a column whose labels or distinct numbers `binner` holds, if the target is alike
/// within them. For numbers that must be more than a smooth effect, such as age has.
std::optional<Ties> tiesOf(const Binner& binner, const Evidence& evidence,
                           const Roughness& roughness);

/// Whether every level is of one class.
bool fixesTarget(const Contingency& counts);

/// The places of the few features whose ties are likeliest to be groups, the finest first.
std::vector<std::uint32_t> groupCandidates(const Features& features);

struct InferredGroups {
  /// The place of the feature whose ties are the groups.
  std::uint32_t feature = 0;
  /// The places of those that name the groups. There are none if only a measurement shows them.
  std::vector<std::uint32_t> ids;
};

/// Finds out whether other columns keep one value within a candidate's ties.
class GroupInference {
 public:
  /// The columns are those of `groupCandidates`, in that order.
  Task<> start(Context& context, const Features& features, const Columns& candidates,
               const Target& target);

  /// Looks at the columns of the features from place `at` on.
  Task<> add(Context& context, const Features& features, const Columns& columns, std::uint32_t at,
             const Target& target);

  [[nodiscard]] std::optional<InferredGroups> result(const Features& features) const;

 private:
  struct Candidate {
    std::uint32_t feature;
    /// The tie of each row, or `missingCode`, and the rows in each.
    RawVector<std::uint32_t> tieOf;
    RawVector<std::uint32_t> sizes;
    LevelSizes distinctSizes;
    /// For each feature, how nearly it keeps one value within ties: 0 by chance, and 1 always.
    std::vector<double> sharing;
  };

  std::vector<Candidate> candidates_;
};

}  // namespace infogain
