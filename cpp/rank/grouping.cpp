#include "rank/grouping.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <tuple>

#include "core/per_thread.hpp"
#include "core/sort.hpp"

namespace infogain {
namespace {

/// What was seen of one column within one tie.
struct Seen {
  std::uint32_t rows = 0;
  bool varies = false;
  std::uint64_t value = 0;
};

/// Counts the ties within which a column has more than one value. `seen` is left clear.
Task<std::uint32_t> countVarying(Context& context, const Column& column,
                                 std::span<const std::uint32_t> tieOf,
                                 std::span<const std::uint32_t> sizes, std::vector<Seen>& seen) {
  const auto* labels = std::get_if<Labels>(&column.cells);
  const auto* sparse = std::get_if<SparseNumbers>(&column.cells);
  const auto numbers = labels ? std::span<const double>() : storedNumbers(column);
  seen.resize(std::max(seen.size(), sizes.size()));
  std::vector<std::uint32_t> touched;
  co_await context.inBlocks(labels ? column.rows : numbers.size(), [&](Block block) {
    for (const std::size_t i : block) {
      const std::uint32_t tie = tieOf[sparse ? sparse->rows[i] : i];
      if (tie == missingCode) continue;
      // Adding zero turns -0 into 0.
      const std::uint64_t value =
          labels ? labels->codes[i]
                 : std::bit_cast<std::uint64_t>(std::isnan(numbers[i]) ? missingNumber
                                                                       : numbers[i] + 0.0);
      Seen& own = seen[tie];
      if (own.rows == 0) touched.push_back(tie);
      own = {own.rows + 1, own.varies || (own.rows > 0 && own.value != value), value};
    }
  });
  std::uint32_t varying = 0;
  for (const std::uint32_t tie : touched) {
    // The rows that a sparse column leaves out are zeros.
    varying += seen[tie].varies || seen[tie].rows < sizes[tie] ? 1 : 0;
    seen[tie] = {};
  }
  co_return varying;
}

/// How far short of chance the varying ties fall, from 0 to 1. It is 0 unless that is beyond doubt.
double sharingOf(std::uint32_t varying, const LevelSizes& sizes, double commonest) {
  double byChance = 0;
  for (const auto& [rows, ties] : sizes) byChance += ties * (1 - std::pow(commonest, rows - 1));
  return byChance - varying > 4 * std::sqrt(byChance) ? 1 - (varying / byChance) : 0;
}

}  // namespace

std::optional<Ties> tiesOf(const Binner& binner, const Evidence& evidence,
                           const Roughness& roughness) {
  const Column& column = binner.column();
  const auto sizes = binner.counts().levelCounts().first(binner.counts().levelCounts().size() -
                                                         (binner.missing() > 0 ? 1 : 0));
  if (evidence.pValue > alikeWithinTies || sizes.size() < fewestGroups) return std::nullopt;
  const std::uint32_t count =
      std::ranges::count_if(sizes, [](std::uint32_t size) { return size > 0; });
  // Most rows must be in a tie, apart from the largest, which may be the zeros of an amount.
  const std::uint32_t others = column.rows - std::ranges::max(sizes);
  const std::uint32_t alone = binner.missing() + std::ranges::count(sizes, 1);
  if (count < fewestGroups || others < column.rows / 2 || alone > others / 2) return std::nullopt;

  Ties ties{.count = count, .mayNameGroups = true, .pValue = evidence.pValue};
  if (column.kind == Kind::Categorical) return ties;
  const auto values = binner.levelValues();
  const bool isWhole = areWhole(values);
  if (isWhole && column.role == Role::NamedLikeId) return ties;
  if (roughness.share < 0.2 || roughness.deviations < 3) return std::nullopt;
  // Random numbers this close together would often be the same for two groups.
  ties.mayNameGroups =
      isWhole && column.kind == Kind::Numeric && values.back() - values.front() < 4.0 * count;
  // Whole numbers may be codes, and dates may have a cycle.
  ties.suffice = !isWhole && evidence.pValue < 1e-8 && roughness.deviations > 6;
  return ties;
}

bool fixesTarget(const Contingency& counts) {
  return std::cmp_equal(
      counts.cells().size(),
      std::ranges::count_if(counts.levelCounts(), [](std::uint32_t rows) { return rows > 0; }));
}

std::vector<std::uint32_t> groupCandidates(const Features& features) {
  constexpr std::size_t most = 3;
  std::vector<std::tuple<std::int64_t, bool, std::uint32_t>> ranked;
  for (std::uint32_t place = 0; place < features.size(); ++place) {
    const auto& ties = features[place]->ties;
    if (ties && ties->pValue * static_cast<double>(features.size()) < 0.05)
      ranked.emplace_back(-std::int64_t{ties->count}, !ties->mayNameGroups, place);
  }
  heapSort(ranked);
  std::vector<std::uint32_t> places;
  for (std::size_t i = 0; i < std::min(most, ranked.size()); ++i)
    places.push_back(std::get<2>(ranked[i]));
  return places;
}

Task<> GroupInference::start(Context& context, const Features& features, const Columns& candidates,
                             const Target& target) {
  for (const std::uint32_t feature : groupCandidates(features)) {
    const Column column = co_await target.rows.of(context, candidates.at(candidates_.size()));
    Codes codes;
    const bool hasMissing = (co_await codeLevels(context, column, codes)).missing > 0;
    Candidate candidate{.feature = feature,
                        .tieOf = codes.expand(),
                        .sizes = co_await codes.levelCounts(context),
                        .sharing = std::vector<double>(features.size())};
    if (hasMissing) {
      candidate.sizes.pop_back();
      std::ranges::replace(candidate.tieOf, codes.levels - 1, missingCode);
    }
    findLevelSizes(candidate.sizes, candidate.distinctSizes);
    candidates_.push_back(std::move(candidate));
  }
}

Task<> GroupInference::add(Context& context, const Features& features, const Columns& columns,
                           std::uint32_t at, const Target& target) {
  PerThread<std::vector<Seen>> seen(context);
  co_await context.parallelTasks(
      {.phase = "grouping", .items = columns.size(), .cellsPerItem = cellsPerColumn(columns)},
      [&](Context& lane, std::size_t index, unsigned thread) -> Task<> {
        const Column column = co_await target.rows.of(lane, columns[index]);
        for (Candidate& candidate : candidates_) {
          if (candidate.feature == at + index) continue;
          const std::uint32_t varying =
              co_await countVarying(lane, column, candidate.tieOf, candidate.sizes, seen[thread]);
          candidate.sharing[at + index] =
              sharingOf(varying, candidate.distinctSizes, features[at + index]->commonest);
        }
      });
}

std::optional<InferredGroups> GroupInference::result(const Features& features) const {
  for (const Candidate& candidate : candidates_) {
    const Feature& own = *features[candidate.feature];
    const Ties ties = own.ties.value_or(Ties{});
    InferredGroups groups{.feature = candidate.feature, .ids = {candidate.feature}};
    double mostShared = 0;
    for (std::uint32_t place = 0; place < features.size(); ++place) {
      const Ties other = features[place]->ties.value_or(Ties{});
      // A shop's name and its number are one ID, and say nothing about each other.
      if (ties.mayNameGroups && other.mayNameGroups && other.count == ties.count &&
          candidate.sharing[place] == 1) {
        groups.ids.push_back(place);
      } else {
        mostShared = std::max(mostShared, candidate.sharing[place]);
      }
    }
    if (mostShared < 0.5 && !ties.suffice) continue;
    // An ID has one value for each group. A description has one for several, now and then.
    if (!ties.mayNameGroups || (mostShared < 0.95 && own.role != Role::NamedLikeId))
      groups.ids.clear();
    return groups;
  }
  return std::nullopt;
}

}  // namespace infogain
