#include "search/criterion.hpp"

#include <algorithm>
#include <climits>
#include <cmath>
#include <limits>
#include <numeric>
#include <span>
#include <utility>

#include "core/raw_vector.hpp"

namespace infogain {
namespace {

using Indices = std::vector<std::uint32_t>;

class GreedyPicker {
 public:
  GreedyPicker(Context& context, const SelectionRequest& request, const Criterion& criterion)
      : context_(context),
        request_(request),
        criterion_(criterion),
        table_(context, request.features, request.target, criterion.measure, request.adjust),
        remaining_(request.features.size()),
        picked_{.rows = request.target.rows()} {
    std::iota(remaining_.begin(), remaining_.end(), 0);
    candidates_.reserve(remaining_.size());
    scores_.reserve(remaining_.size());
    for (const auto& feature : request.features) {
      const double gain = gainOf(feature->scores, request.adjust);
      candidates_.push_back({gain, criterion.start(gain), 0, feature->scores.levels});
      scores_.push_back(gain);
    }
  }

  Task<Selection> run() {
    for (const std::uint32_t index : request_.given) take(index);
    while (selection_.picks.size() < request_.k) {
      report();
      pick(picked_.count == 0 ? std::ranges::max(scores_) : co_await bestScore());
      co_await context_.checkpoint();
    }
    report();
    co_return std::move(selection_);
  }

 private:
  void report() {
    context_.report({"selecting", static_cast<double>(selection_.picks.size()),
                     static_cast<double>(request_.k)});
  }

  void score(const Indices& indices) {
    criterion_.score(indices, candidates_.data(), picked_, scores_.data());
  }

  void pick(double best) {
    const auto winner = std::ranges::find_if(
        remaining_, [&](std::uint32_t index) { return scores_[index] >= best - scoreTolerance; });
    selection_.picks.push_back(*winner);
    selection_.importance.push_back(withoutRoundoff(scores_[*winner]));
    take(*winner);
  }

  void take(std::uint32_t index) {
    taken_.push_back(index);
    const double freedom = request_.adjust ? candidates_[index].levels - 1 : 0;
    picked_.freedom.push_back(picked_.freedom.back() + freedom);
    ++picked_.count;
    waiting_.emplace_back();
    remaining_.erase(std::ranges::lower_bound(remaining_, index));
  }

  /// Leaves every score that is within a tie of the best exact, and the rest below that.
  Task<double> bestScore() {
    double best = -std::numeric_limits<double>::infinity();
    score(remaining_);
    const bool hasBounds = std::ranges::any_of(
        remaining_, [&](std::uint32_t index) { return std::isfinite(scores_[index]); });
    // The most promising go first, in growing waves, so that their scores rule out the others.
    Indices open = remaining_;
    for (const std::size_t most : {16U, 256U, UINT_MAX}) {
      const auto end = hasBounds && most < open.size()
                           ? open.begin() + static_cast<std::ptrdiff_t>(most)
                           : open.end();
      if (end != open.end())
        std::partial_sort(open.begin(), end, open.end(), [scores = scores_.data()](auto a, auto b) {
          return scores[a] > scores[b];
        });
      Indices wave(open.begin(), end);
      open.erase(open.begin(), end);
      best = co_await catchUp(std::move(wave), best);
      std::erase_if(open, [scores = scores_.data(), least = best - scoreTolerance](
                              std::uint32_t i) { return scores[i] < least; });
    }
    co_return best;
  }

  /// Pairs candidates with the picks they have missed, for as long as they might beat `best`.
  Task<double> catchUp(Indices wave, double best) {
    constexpr std::size_t mostPairs = 1U << 18U;
    for (std::size_t steps = 1; !wave.empty(); steps *= 4) {
      steps = std::clamp<std::size_t>(mostPairs / wave.size(), 1, steps);
      co_await pairUp(wave, steps);
      score(wave);
      for (const std::uint32_t index : wave) {
        if (candidates_[index].paired == picked_.count) best = std::max(best, scores_[index]);
      }
      std::erase_if(wave, [&](std::uint32_t index) {
        return candidates_[index].paired == picked_.count || scores_[index] < best - scoreTolerance;
      });
    }
    co_return best;
  }

  /// Pairs each candidate with its next few picks. Totals grow in the order of the picks.
  Task<> pairUp(const Indices& wave, std::size_t steps) {
    std::size_t pairs = 0;
    for (const std::uint32_t index : wave) {
      std::uint32_t& paired = candidates_[index].paired;
      const std::size_t end = std::min<std::size_t>(paired + steps, picked_.count);
      for (; paired < end; ++paired, ++pairs) waiting_[paired].push_back(index);
    }
    std::span<double> values = renew(values_, pairs);
    std::vector<PairTable::Run> runs;
    std::vector<Indices> others;
    for (std::uint32_t place = 0; place < picked_.count; ++place) {
      if (waiting_[place].empty()) continue;
      const Indices& list = others.emplace_back(std::exchange(waiting_[place], {}));
      runs.push_back({taken_[place], list, values.first(list.size())});
      values = values.subspan(list.size());
    }
    co_await table_.measure(context_, runs);
    for (const PairTable::Run& run : runs) {
      const double gainOfPick = candidates_[run.pivot].gain;
      for (std::size_t i = 0; i < run.others.size(); ++i) {
        double& total = candidates_[run.others[i]].total;
        total = criterion_.add(total, run.values[i], gainOfPick);
      }
    }
  }

  Context& context_;
  const SelectionRequest& request_;
  Criterion criterion_;
  PairTable table_;
  std::vector<Candidate> candidates_;
  /// What the criterion last said of each candidate.
  std::vector<double> scores_;
  Indices remaining_;
  /// The given features, and then the picks.
  Indices taken_;
  Picked picked_;
  Selection selection_;
  /// For each pick, the candidates about to be paired with it.
  std::vector<Indices> waiting_;
  RawVector<double> values_;
};

}  // namespace

Task<Selection> pickGreedily(Context& context, const SelectionRequest& request,
                             Criterion criterion) {
  GreedyPicker picker(context, request, criterion);
  co_return co_await picker.run();
}

}  // namespace infogain
