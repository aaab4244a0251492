#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "info/classes.hpp"
#include "info/contingency.hpp"

namespace infogain {

/// Scores closer than this are a tie, and a gain below it is 0.
inline constexpr double scoreTolerance = 1e-12;

/// How much X says about Y, in nats. docs/scores.md has the definitions.
struct Scores {
  double infoGain = 0;
  double gainRatio = 0;
  double symUncert = 0;
  double chanceGain = 0;
  double adjustedGain = 0;
  double adjustedUncert = 0;
  double missingGain = 0;
  double cramersV = 0;
  /// adjustedGain / H(Y)
  double share = 0;
  /// Unlike the rest it does not come from the bins: see evidence/column_test.hpp.
  double pValue = 1;
  /// H(X)
  double entropy = 0;
  /// H(X,Y)
  double jointEntropy = 0;
  /// The levels of X that have a row.
  std::uint32_t levels = 0;
};

struct NamedScore {
  std::string_view name;
  double Scores::* member;
};

inline constexpr std::array namedScores{
    NamedScore{"infoGain", &Scores::infoGain},
    NamedScore{"gainRatio", &Scores::gainRatio},
    NamedScore{"symUncert", &Scores::symUncert},
    NamedScore{"chanceGain", &Scores::chanceGain},
    NamedScore{"adjustedGain", &Scores::adjustedGain},
    NamedScore{"adjustedUncert", &Scores::adjustedUncert},
    NamedScore{"missingGain", &Scores::missingGain},
    NamedScore{"cramersV", &Scores::cramersV},
    NamedScore{"share", &Scores::share},
    NamedScore{"pValue", &Scores::pValue},
    NamedScore{"entropy", &Scores::entropy},
    NamedScore{"jointEntropy", &Scores::jointEntropy},
};

double Scores::* scoreNamed(std::string_view name);

/// The scores that take more work.
struct Extras {
  bool chance = false;
  bool cramersV = false;
  /// The last level is X's missing values.
  bool missingGain = false;

  static Extras all(bool hasMissing) { return {true, true, hasMissing}; }
  /// All, less those that this score is known to do without.
  static Extras neededFor(double Scores::* score, bool hasMissing) {
    if (score == &Scores::cramersV) return {.cramersV = true};
    return score == &Scores::missingGain ? Extras{.missingGain = hasMissing} : all(hasMissing);
  }
};

/// The levels, the entropies, infoGain and its ratios, and any extras.
Task<Scores> scoresOf(Context& context, const Contingency& counts, const Classes& y,
                      Extras extras = {});

/// Sets infoGain and its ratios from the entropies that `scores` has, and H(Y).
void setPlainScores(Scores& scores, double classEntropy);

/// Sets chanceGain and the scores that are corrected by it.
void setAdjustedScores(Scores& scores, double classEntropy, double chanceGain);

}  // namespace infogain
