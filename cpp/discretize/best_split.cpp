#include "discretize/best_split.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "core/simd.hpp"
#include "discretize/few_classes.hpp"
#include "info/x_log_x.hpp"

namespace infogain {
namespace {

double bothSides(std::uint32_t left, std::uint32_t all) { return xLogX(left) + xLogX(all - left); }

/// The segment may start or end inside a bucket, hence the clamp.
std::uint32_t leftOfEdge(const std::uint32_t* countsBefore, const PresentClass& present) {
  const std::uint32_t count = countsBefore[present.code];
  return std::min(std::max(count, present.before) - present.before, present.rows);
}

/// A lower bound on the cost of any split between two edges, given their terms.
///
/// The cost is bothSides(leftRows) less the sum of bothSides(each class's left rows). With the
/// first, which is convex, replaced by a tangent, what remains is one concave term a class. So
/// each is least at one of the two edges, whatever the order of the rows between them.
template <class Count>
double boundBetween(const double* low, const double* high, Count classCount, std::uint32_t left,
                    std::uint32_t right) {
  const double logRight = xLogX(right) / right;
  const double slope = (xLogX(left) / left) - logRight;
  double bound = (left + right) * logRight;
  for (std::uint32_t i = 0; i < 2 * classCount; i += 2) {
    bound += simd::lesser((slope * low[i]) - low[i + 1], (slope * high[i]) - high[i + 1]);
  }
  return bound;
}

}  // namespace

void BestSplit::narrow(OrderedColumn& column, const Segment& segment, double ceiling) {
  column_ = &column;
  segment_ = segment;
  rows_ = segment.ranks.end - segment.ranks.begin;
  // Costs that differ by no more than their rounding are a tie.
  tolerance_ = 2e-14 * xLogX(rows_);
  bestCost_ = ceiling + (2 * tolerance_);
  bestLeftRows_ = rows_;
  left_.resize(segment.classes.size());
  placeOf_.resize(column.classCount());
  for (std::uint32_t place = 0; place < left_.size(); ++place)
    placeOf_[segment.classes[place].code] = place;

  const std::uint32_t first = column.bucketAt(segment.ranks.begin);
  const std::uint32_t last = column.bucketAt(segment.ranks.end - 1) + 1;
  candidates_ = withFewClassesKnown(static_cast<std::uint32_t>(left_.size()), [&](auto count) {
    return narrowToBuckets(first, last, count);
  });

  // Scanning the likeliest buckets first may rule out the others.
  std::ranges::sort(candidates_, {}, &Candidate::bound);
}

BestSplit::Prospect BestSplit::prospect(std::size_t index) {
  if (index == candidates_.size()) {
    const auto left = leftCounts(segment_.ranks.begin + bestLeftRows_);
    return {bestCost_, left, left};
  }
  mostLeft_.resize(left_.size());
  countLeftOf(candidates_[index].bucket, left_);
  countLeftOf(candidates_[index].bucket + 1, mostLeft_);
  return {candidates_[index].bound, left_, mostLeft_};
}

Task<std::optional<BestSplit::Split>> BestSplit::settle(Context& context) {
  column_->expectToOpen(candidates_.size());
  for (const Candidate& candidate : candidates_) {
    if (candidate.bound > highestUsefulBound()) break;
    co_await column_->open(context, candidate.bucket);
    scan(candidate.bucket);
    co_await context.checkpoint(candidate.rows + left_.size());
  }
  if (!hasBest()) co_return std::nullopt;
  co_return Split{segment_.ranks.begin + bestLeftRows_, bestCost_};
}

inline void BestSplit::consider(std::uint32_t leftRows, double cost) {
  if (cost > bestCost_ + tolerance_) return;
  if (cost < bestCost_ - tolerance_ || leftRows < bestLeftRows_) {
    bestCost_ = cost;
    bestLeftRows_ = leftRows;
  }
}

// It halves all surviving runs a round at a time. Depth first would do the same work, but with a
// branch on every bound before the next could start.
template <class Count>
std::span<BestSplit::Candidate> BestSplit::narrowToBuckets(std::uint32_t firstBucket,
                                                           std::uint32_t lastBucket,
                                                           Count classCount) {
  const std::uint32_t buckets = lastBucket - firstBucket;
  const std::uint32_t rows = rows_;
  const PresentClass* const classes = segment_.classes.data();
  Edge* const edges = renew(edges_, buckets + 1).data();
  double* const terms = renew(terms_, std::size_t{buckets + 1} * 2 * classCount).data();
  Run* const runs = renew(runs_, 2 * std::size_t{buckets + 1}).data();
  Run* const halves = runs + buckets + 1;
  Candidate* const singles = renew(candidateMemory_, buckets + 1).data();
  std::uint32_t singleCount = 0;

  // Runs much longer than these are hardly ever ruled out.
  std::uint32_t halfCount = buckets <= 20 ? buckets : 12;
  const std::uint32_t step = (std::uint64_t{buckets} << 8U) / halfCount;
  for (std::uint32_t run = 0; run < halfCount; ++run) {
    edges[run].bucket = firstBucket + ((run * std::uint64_t{step}) >> 8U);
    halves[run] = {run, run + 1};
  }
  edges[halfCount].bucket = lastBucket;
  std::uint32_t edgeCount = halfCount + 1;

  const std::uint32_t* const countsBefore = column_->countsBefore(0);
  const std::uint32_t allClasses = column_->classCount();
  std::uint32_t measured = 0;
  while (halfCount > 0) {
    for (; measured < edgeCount; ++measured) {
      const std::uint32_t* const counts = countsBefore + (edges[measured].bucket * allClasses);
      double* const own = terms + (measured * 2 * classCount);
      std::uint32_t leftRows = 0;
      double sum = 0;
      for (std::uint32_t i = 0; i < classCount; ++i) {
        const std::uint32_t left = leftOfEdge(counts, classes[i]);
        leftRows += left;
        own[2 * i] = static_cast<std::int32_t>(left);
        sum += own[(2 * i) + 1] = bothSides(left, classes[i].rows);
      }
      edges[measured].leftRows = leftRows;
      if (leftRows - 1 < rows - 1) consider(leftRows, bothSides(leftRows, rows) - sum);
    }
    const double ceiling = highestUsefulBound();
    std::uint32_t runCount = 0;
    for (const Run& half : std::span(halves, halfCount)) {
      const Edge low = edges[half.low];
      const Edge high = edges[half.high];
      const std::uint32_t left = std::max(1U, (low.leftRows + high.leftRows) / 2);
      const double bound =
          boundBetween(terms + (half.low * 2 * classCount), terms + (half.high * 2 * classCount),
                       classCount, left, rows - left);
      const std::uint32_t survives = bound <= ceiling ? 1 : 0;
      const std::uint32_t isSingle = high.bucket - low.bucket == 1 ? 1 : 0;
      runs[runCount] = half;
      singles[singleCount] = {low.bucket, high.leftRows - low.leftRows, bound};
      runCount += survives & (isSingle ^ 1U);
      singleCount += survives & isSingle;
    }
    halfCount = 0;
    for (const Run& run : std::span(runs, runCount)) {
      const std::uint32_t middle = edgeCount++;
      edges[middle].bucket = (edges[run.low].bucket + edges[run.high].bucket) / 2;
      halves[halfCount++] = {run.low, middle};
      halves[halfCount++] = {middle, run.high};
    }
  }

  edgeCount_ = edgeCount;
  const auto ruledOut =
      std::ranges::remove_if(std::span(singles, singleCount), [&](const Candidate& single) {
        return single.bound > highestUsefulBound() || single.rows == 1 ||
               column_->isTied(single.bucket);
      });
  return {singles, singleCount - ruledOut.size()};
}

void BestSplit::countLeftOf(std::uint32_t bucket, std::vector<std::uint32_t>& counts) const {
  const std::uint32_t* const countsBefore = column_->countsBefore(bucket);
  for (std::size_t place = 0; place < left_.size(); ++place) {
    counts[place] = leftOfEdge(countsBefore, segment_.classes[place]);
  }
}

// A large bucket is ruled out a block of its sorted rows at a time, as runs of buckets were.
void BestSplit::scan(std::uint32_t bucket) {
  const auto rows = column_->rowsOf(bucket, segment_.ranks);
  countLeftOf(bucket, left_);
  const auto classCount = static_cast<std::uint32_t>(left_.size());
  const std::size_t block = std::max(24U, 4 * classCount);
  if (rows.size() <= 2 * block) return scanRows(rows);

  const auto setTerms = [&](const std::vector<std::uint32_t>& counts, double* terms) {
    for (std::uint32_t i = 0; i < classCount; ++i) {
      terms[2 * i] = counts[i];
      terms[(2 * i) + 1] = bothSides(counts[i], segment_.classes[i].rows);
    }
  };
  double* low = renew(blockTerms_, 4 * classCount).data();
  double* high = low + (2 * classCount);
  setTerms(left_, low);
  const std::uint32_t firstLeft = std::reduce(left_.begin(), left_.end());
  for (std::size_t begin = 0; begin + 1 < rows.size(); begin += block) {
    const std::size_t end = std::min(begin + block, rows.size());
    mostLeft_ = left_;
    for (const ClassedRow& row : rows.subspan(begin, end - begin))
      ++mostLeft_[placeOf_[row.classCode]];
    setTerms(mostLeft_, high);
    const auto middle = firstLeft + static_cast<std::uint32_t>((begin + end) / 2);
    if (boundBetween(low, high, classCount, middle, rows_ - middle) <= highestUsefulBound()) {
      scanRows(rows.subspan(begin, std::min(end + 1, rows.size()) - begin));
    }
    std::swap(left_, mostLeft_);
    std::swap(low, high);
  }
}

// Considers the split between each two of the rows. `left_` has the counts before the first.
void BestSplit::scanRows(std::span<const ClassedRow> rows) {
  double* const terms = renew(terms_, left_.size()).data();
  std::uint32_t leftRows = 0;
  double atStart = 0;
  for (std::size_t place = 0; place < left_.size(); ++place) {
    leftRows += left_[place];
    atStart += terms[place] = bothSides(left_[place], segment_.classes[place].rows);
  }
  // Summed apart from the large starting value, the changes gather no rounding error.
  double change = 0;
  const std::uint32_t allRows = rows_;
  const std::uint32_t* const placeOf = placeOf_.data();
  const PresentClass* const classes = segment_.classes.data();
  std::uint32_t* const left = left_.data();
  for (std::size_t i = 0; i + 1 < rows.size(); ++i) {
    const std::uint32_t place = placeOf[rows[i].classCode];
    ++left[place];
    ++leftRows;
    const bool isTie = rows[i].value == rows[i + 1].value;
    if (isTie && rows[i].classCode == rows[i + 1].classCode) continue;
    const double term = bothSides(left[place], classes[place].rows);
    change += term - terms[place];
    terms[place] = term;
    if (!isTie) consider(leftRows, bothSides(leftRows, allRows) - atStart - change);
  }
}

std::span<const std::uint32_t> BestSplit::leftCounts(std::uint32_t rank) {
  const std::uint32_t bucket = column_->bucketAt(rank);
  countLeftOf(bucket, left_);
  if (rank > column_->firstRank(bucket)) {
    for (const auto& row : column_->rowsOf(bucket, {segment_.ranks.begin, rank}))
      ++left_[placeOf_[row.classCode]];
  }
  return left_;
}

}  // namespace infogain
