#include "rank/coarse_codes.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "core/best_few.hpp"

namespace infogain {
namespace {

constexpr double mostLevels = 32;

double classCountFor(const Target& target) {
  if (target.isNumeric()) return 4;
  return std::min<double>(target.classes.occupied,
                          std::clamp(target.classes.rows() / 40.0, 2.0, mostLevels));
}

/// Numbers the levels by falling size, and gives the number of levels that makes. Those past the
/// first `most` - 1 share the last number.
Task<std::uint32_t> poolLevels(Context& context, std::span<const std::uint32_t> sizes,
                               std::uint32_t most,
                               FunctionRef<bool(std::uint32_t, std::uint32_t)> winsTie,
                               RawVector<std::uint32_t>& newLevels) {
  const auto isLarger = [&](std::uint32_t a, std::uint32_t b) {
    return sizes[a] != sizes[b] ? sizes[a] > sizes[b] : winsTie(a, b);
  };
  BestFew<std::uint32_t, decltype(isLarger)> largest(most, isLarger);
  co_await context.inBlocks(sizes.size(), [&](Block block) {
    for (const std::uint32_t level : block) {
      if (sizes[level] > 0) largest.offer(level);
    }
  });
  const std::vector<std::uint32_t> kept = co_await largest.inOrder(context);
  newLevels.assign(sizes.size(), kept.size() - 1);
  for (std::uint32_t place = 0; place < kept.size(); ++place) newLevels[kept[place]] = place;
  co_return kept.size();
}

}  // namespace

Task<Classes> coarseClassesOf(Context& context, const Target& target) {
  const Classes& classes = target.tested();
  RawVector<std::uint32_t> newCodes;
  std::uint32_t count = 0;
  if (target.isNumeric()) {
    std::uint64_t before = 0;
    std::uint64_t last = 4;
    for (const std::uint32_t rows : classes.counts) {
      const std::uint64_t quartile = 2 * ((2 * before) + rows) / classes.rows();
      count += std::exchange(last, quartile) != quartile ? 1 : 0;
      newCodes.push_back(count - 1);
      before += rows;
    }
  } else {
    count = co_await poolLevels(context, classes.counts, classCountFor(target),
                                std::less<std::uint32_t>(), newCodes);
  }
  RawVector<std::uint32_t> codes(classes.rows());
  renumber(classes.codes, newCodes, codes);
  co_return co_await Classes::of(context, std::move(codes), count);
}

Task<CoarseCodes> coarseCodesOf(Context& context, Binner& binner, const Target& target) {
  const Column& column = binner.column();
  co_await binner.bin(context, {Binning::Method::EqualFrequency, 4});
  co_await binner.findCodes(context);
  const auto sizes = binner.counts().levelCounts();
  if (column.kind != Kind::Categorical) {
    CoarseCodes coarse{.codes = std::exchange(binner.codes(), {}),
                       .bins = static_cast<std::uint32_t>(binner.cuts().size() + 1)};
    // A bin is in the lower half if its middle is.
    for (std::uint32_t before = 0;
         coarse.lowerBins < coarse.bins &&
         (2 * before) + sizes[coarse.lowerBins] <= column.rows - binner.missing();)
      before += sizes[coarse.lowerBins++];
    co_return coarse;
  }

  // A pair of such columns is left about two rows a cell.
  const double most =
      std::clamp(std::sqrt(column.rows / (2 * classCountFor(target))), 4.0, mostLevels);
  const auto* labels = std::get_if<Labels>(&column.cells);
  const auto winsTie = [&](std::uint32_t a, std::uint32_t b) {
    return labels && std::max(a, b) < labels->labels->size()
               ? (*labels->labels)[a] < (*labels->labels)[b]
               : a < b;
  };
  RawVector<std::uint32_t> newLevels;
  const std::uint32_t count = co_await poolLevels(context, sizes, most, winsTie, newLevels);
  const Codes& fine = binner.codes();
  CoarseCodes coarse{.codes = {.sparse = fine.sparse, .rows = fine.rows}};
  if (coarse.codes.sparse) coarse.codes.sparse->rest = newLevels[coarse.codes.sparse->rest];
  coarse.codes.resize(fine.stored(), count);
  std::uint8_t* next = std::get<0>(coarse.codes.values).data();
  fine.forEach({0, fine.stored()},
               [&](std::uint32_t, std::uint32_t level) { *next++ = newLevels[level]; });
  co_return coarse;
}

}  // namespace infogain
