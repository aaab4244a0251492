#pragma once

#include <vector>

#include "discretize/binner.hpp"
#include "evidence/column_test.hpp"
#include "rank/feature.hpp"
#include "rank/fingerprint.hpp"

namespace infogain {

/// Turns one column after another into a feature. Keep one a thread.
///
/// A column is scored by its plain order or labels, and by each other reading that it offers. The
/// one that says most is taken, and the p-value pays for them all.
class Analyser {
 public:
  /// Bins and scores a column, to the `detail` that the feature has.
  Task<> analyse(Context& context, const Column& whole, const Target& target,
                 const Binning& binning, Feature& feature);

  /// It holds the last column, as it was read, and its bins.
  [[nodiscard]] Binner& binner() { return binner_; }

 private:
  /// The column at hand, and what it is analysed by.
  struct Job {
    const Column& column;
    const Target& target;
    const Groups* groups;
    Binning binning;
    Feature& feature;
  };

  /// A reading, and what it says.
  struct Candidate {
    Reading reading;
    Evidence evidence;
    Scores scores;
  };

  Task<> chooseReading(Context& context, const Job& job);
  Task<> tryReading(Context& context, const Job& job, Reading reading);
  Task<> tryValues(Context& context, const Job& job);
  Task<> offer(Context& context, const Job& job, Reading reading, Evidence evidence,
               bool isPlausible);
  Task<Candidate> scorePlainly(Context& context, const Job& job);
  Task<> takeFingerprint(Context& context, Feature& feature);

  /// A copy only if rows are dropped, for threads contend for a column's reference count.
  Column kept_;
  Column read_;
  Binner binner_;
  ColumnTest test_;
  Fingerprinter fingerprinter_;
  /// The best so far, the plain reading aside.
  std::optional<Candidate> rival_;
  std::vector<WeightedTest> tests_;
};

}  // namespace infogain
