#include "discretize/best_split.hpp"

#include <algorithm>
#include <bit>

#include "info/x_log_x.hpp"

namespace infogain {
namespace {

double bothSides(std::uint32_t left, std::uint32_t all) { return xLogX(left) + xLogX(all - left); }

}  // namespace

std::optional<BestSplit::Split> BestSplit::find(OrderedColumn& column, const Segment& segment,
                                                double ceiling) {
  column_ = &column;
  segment_ = segment;
  rows_ = segment.ranks.end - segment.ranks.begin;
  // Costs that differ by no more than their rounding are a tie.
  tolerance_ = 2e-14 * xLogX(rows_);
  bestCost_ = ceiling + (2 * tolerance_);
  bestLeftRows_ = rows_;
  candidates_.clear();
  left_.resize(segment.classes.size());
  placeOf_.resize(column.classCount());
  for (std::uint32_t place = 0; place < left_.size(); ++place)
    placeOf_[segment.classes[place].code] = place;

  const std::uint32_t first = column.bucketAt(segment.ranks.begin);
  const std::uint32_t last = column.bucketAt(segment.ranks.end - 1) + 1;
  const std::size_t stride = 2 * left_.size();
  double* const terms = terms_.take((std::bit_width(last - first) + 2) * stride).data();
  const Edge low = edgeAt(first, terms);
  const Edge high = edgeAt(last, terms + stride);
  search(low, high, 0, terms + (2 * stride));

  // Scanning the likeliest buckets first may rule out the others.
  std::erase_if(candidates_, [&](const Candidate& c) { return c.bound > bestCost_ + tolerance_; });
  std::ranges::sort(candidates_, {}, &Candidate::bound);
  for (const auto& [bound, bucket] : candidates_) {
    if (bound > bestCost_ + tolerance_) break;
    scan(bucket);
  }
  if (bestLeftRows_ == rows_) return std::nullopt;
  return Split{segment.ranks.begin + bestLeftRows_, bestCost_};
}

inline std::uint32_t BestSplit::leftOfEdge(const std::uint32_t* countsBefore,
                                           const PresentClass& present) const {
  // The segment may start or end inside a bucket.
  return std::clamp(countsBefore[present.code], present.before, present.before + present.rows) -
         present.before;
}

inline void BestSplit::consider(std::uint32_t leftRows, double cost) {
  if (cost > bestCost_ + tolerance_) return;
  if (cost < bestCost_ - tolerance_ || leftRows < bestLeftRows_) {
    bestCost_ = cost;
    bestLeftRows_ = leftRows;
  }
}

inline BestSplit::Edge BestSplit::edgeAt(std::uint32_t bucket, double* terms) {
  const std::uint32_t* const countsBefore = column_->countsBefore(bucket);
  std::uint32_t leftRows = 0;
  double sum = 0;
  double* term = terms;
  for (const PresentClass& present : segment_.classes) {
    const std::uint32_t left = leftOfEdge(countsBefore, present);
    leftRows += left;
    *term++ = static_cast<std::int32_t>(left);
    sum += * term++ = bothSides(left, present.rows);
  }
  if (leftRows > 0 && leftRows < rows_) consider(leftRows, bothSides(leftRows, rows_) - sum);
  return {bucket, leftRows, terms};
}

// The cost is bothSides(leftRows) less the sum of bothSides(each class's left rows). With the
// first, which is convex, replaced by a tangent, what remains is one concave term a class. So
// each is least at one of the two edges, whatever the order of the rows between them.
inline double BestSplit::boundBetween(const Edge& low, const Edge& high) const {
  const std::uint32_t left = std::max(1U, (low.leftRows + high.leftRows) / 2);
  const std::uint32_t right = rows_ - left;
  const double logRight = xLogX(right) / right;
  const double slope = (xLogX(left) / left) - logRight;
  double bound = rows_ * logRight;
  for (std::size_t i = 0; i < 2 * segment_.classes.size(); i += 2) {
    bound += std::min((slope * low.terms[i]) - low.terms[i + 1],
                      (slope * high.terms[i]) - high.terms[i + 1]);
  }
  return bound - (4 * tolerance_);
}

void BestSplit::search(const Edge& low, const Edge& high, double bound, double* spareTerms) {
  if (bound > bestCost_ + tolerance_) return;
  if (high.bucket - low.bucket == 1) {
    if (high.leftRows - low.leftRows > 1 && !column_->isTied(low.bucket))
      candidates_.push_back({bound, low.bucket});
    return;
  }
  const Edge middle = edgeAt((low.bucket + high.bucket) / 2, spareTerms);
  spareTerms += 2 * segment_.classes.size();
  const double lowBound = boundBetween(low, middle);
  const double highBound = boundBetween(middle, high);
  if (lowBound <= highBound) {
    search(low, middle, lowBound, spareTerms);
    search(middle, high, highBound, spareTerms);
  } else {
    search(middle, high, highBound, spareTerms);
    search(low, middle, lowBound, spareTerms);
  }
}

void BestSplit::startAt(std::uint32_t bucket) {
  const std::uint32_t* const countsBefore = column_->countsBefore(bucket);
  for (std::size_t place = 0; place < left_.size(); ++place) {
    left_[place] = leftOfEdge(countsBefore, segment_.classes[place]);
  }
}

void BestSplit::scan(std::uint32_t bucket) {
  const auto rows = column_->rowsOf(bucket, segment_.ranks);
  startAt(bucket);
  double* const terms = terms_.take(left_.size()).data();
  std::uint32_t leftRows = 0;
  double atStart = 0;
  for (std::size_t place = 0; place < left_.size(); ++place) {
    leftRows += left_[place];
    atStart += terms[place] = bothSides(left_[place], segment_.classes[place].rows);
  }
  // Summed apart from the large starting value, the changes gather no rounding error.
  double change = 0;
  for (std::size_t i = 0; i + 1 < rows.size(); ++i) {
    const std::uint32_t place = placeOf_[rows[i].classCode];
    const double term = bothSides(++left_[place], segment_.classes[place].rows);
    change += term - terms[place];
    terms[place] = term;
    ++leftRows;
    if (rows[i].value != rows[i + 1].value)
      consider(leftRows, bothSides(leftRows, rows_) - atStart - change);
  }
}

std::span<const std::uint32_t> BestSplit::leftCounts(std::uint32_t rank) {
  const std::uint32_t bucket = column_->bucketAt(rank);
  startAt(bucket);
  if (rank > column_->firstRank(bucket)) {
    for (const auto& row : column_->rowsOf(bucket, {segment_.ranks.begin, rank}))
      ++left_[placeOf_[row.classCode]];
  }
  return left_;
}

}  // namespace infogain
