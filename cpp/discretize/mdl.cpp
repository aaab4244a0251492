#include "discretize/mdl.hpp"

#include <algorithm>
#include <cmath>

#include "info/x_log_x.hpp"

namespace infogain {
namespace {

/// In nats, far above any rounding. It keeps the shortcuts from deciding a close case.
constexpr double slack = 1e-4;

/// The classes on one side of a split.
struct Side {
  std::uint32_t rows = 0;
  std::uint32_t classes = 0;
  double terms = 0;

  void add(std::uint32_t classRows) {
    rows += classRows;
    classes += classRows > 0 ? 1 : 0;
    terms += xLogX(classRows);
  }
  [[nodiscard]] double cost() const { return xLogX(rows) - terms; }
  [[nodiscard]] double entropy() const { return cost() / rows; }
  [[nodiscard]] double description() const { return classes * entropy(); }
};

/// ln(3^k - 2), without the overflow.
double logClassChoices(std::uint32_t k) {
  constexpr std::uint32_t largestExact = 33;
  if (k > largestExact) return k * std::log(3.0);
  double power = 1;
  for (std::uint32_t i = 0; i < k; ++i) power *= 3;
  return std::log(power - 2);
}

/// The part of the price of a split, in nats, that is the same for every split.
double fixedPrice(const Side& whole) {
  return std::log(whole.rows - 1) + logClassChoices(whole.classes) - whole.description();
}

/// No split that saves less than this pays its price. A small saving leaves some side with nearly
/// the entropy h of the whole, so with e^h classes or more, and that side must be described too.
double leastSaving(const Side& whole, double fixed) {
  const auto description = [](double h) { return h <= 0 ? 0 : h * std::max(2.0, std::exp(h)); };
  const double most = std::max(0.0, fixed + description(whole.entropy()));
  return fixed + description(whole.entropy() - (most / whole.rows)) - slack;
}

/// False if no split of the prospect can pay its price. More rows never lower a side's cost or
/// its number of classes, so each side is taken at its smallest and divided by its largest.
bool mayPay(const BestSplit::Prospect& prospect, const Segment& segment, const Side& whole,
            double fixed) {
  Side left;
  Side right;
  for (std::size_t i = 0; i < segment.classes.size(); ++i) {
    left.add(prospect.fewestLeft[i]);
    right.add(segment.classes[i].rows - prospect.mostLeft[i]);
  }
  const double leastPrice = fixed + (left.classes * left.cost() / (whole.rows - right.rows)) +
                            (right.classes * right.cost() / (whole.rows - left.rows));
  return whole.cost() - prospect.leastCost > leastPrice - slack;
}

}  // namespace

/// A segment before it is split, and the fixed price of splitting it.
struct Mdl::Whole : Side {
  explicit Whole(const Segment& segment) {
    for (const PresentClass& present : segment.classes) add(present.rows);
    price = fixedPrice(*this);
  }
  double price;
};

Task<> Mdl::findSplits(Context& context, OrderedColumn& column, std::vector<std::uint32_t>& splits,
                       double designEffect) {
  designEffect_ = designEffect;
  splits.clear();
  waitingClasses_.clear();
  const std::uint32_t* const totals = column.countsBefore(column.buckets());
  for (std::uint32_t code = 0; code < column.classCount(); ++code) {
    if (totals[code] > 0) waitingClasses_.push_back({code, 0, totals[code]});
  }
  waiting_.assign(1, {{0, column.size()}, waitingClasses_.size()});

  while (!waiting_.empty()) {
    const auto [ranks, classCount] = waiting_.back();
    waiting_.pop_back();
    const auto own = std::span(waitingClasses_).last(classCount);
    classes_.assign(own.begin(), own.end());
    waitingClasses_.resize(waitingClasses_.size() - classCount);
    if (classCount < 2) continue;
    const Segment segment{ranks, classes_};
    const Whole whole(segment);
    if (mayBeSplit(column, segment, whole)) {
      const auto best = co_await bestSplit_.settle(context);
      if (best && splitIfItPays(segment, whole, best->rank)) splits.push_back(best->rank);
    }
    co_await context.checkpoint(bestSplit_.cellsSearched());
  }
  std::ranges::sort(splits);
}

/// If the best split would be refused wherever it is, it need not be found.
bool Mdl::mayBeSplit(OrderedColumn& column, const Segment& segment, const Whole& whole) {
  bestSplit_.narrow(column, segment, whole.cost() - leastSaving(whole, whole.price));
  for (std::size_t index = 0; index < bestSplit_.prospects(); ++index) {
    if (mayPay(bestSplit_.prospect(index), segment, whole, whole.price)) return true;
  }
  return false;
}

bool Mdl::splitIfItPays(const Segment& segment, const Whole& whole, std::uint32_t rank) {
  const auto leftCounts = bestSplit_.leftCounts(rank);
  Side left;
  Side right;
  for (std::size_t i = 0; i < leftCounts.size(); ++i) {
    left.add(leftCounts[i]);
    right.add(segment.classes[i].rows - leftCounts[i]);
  }
  const double saving = whole.cost() - left.cost() - right.cost();
  const double price = whole.price + left.description() + right.description();
  if (saving <= price) return false;
  if (designEffect_ > 1) {
    const double places = (whole.rows / designEffect_) - 1;
    if (places < 1 || saving / designEffect_ <= price + std::log(places / (whole.rows - 1)))
      return false;
  }

  waiting_.push_back({{segment.ranks.begin, rank}, left.classes});
  for (std::size_t i = 0; i < leftCounts.size(); ++i) {
    const auto& [code, before, rows] = segment.classes[i];
    if (leftCounts[i] > 0) waitingClasses_.push_back({code, before, leftCounts[i]});
  }
  waiting_.push_back({{rank, segment.ranks.end}, right.classes});
  for (std::size_t i = 0; i < leftCounts.size(); ++i) {
    const auto& [code, before, rows] = segment.classes[i];
    if (leftCounts[i] < rows)
      waitingClasses_.push_back({code, before + leftCounts[i], rows - leftCounts[i]});
  }
  return true;
}

}  // namespace infogain
