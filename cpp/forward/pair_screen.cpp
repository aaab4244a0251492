#include "forward/pair_screen.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "forward/screen.hpp"

namespace infogain::forward {
namespace {

/// The rows whose residual is above 0, and the others. Of many classes, the worst predicted counts.
std::array<Rows, 2> sidesOf(const Outcome& outcome, const Model& model, const Rows& rows) {
  const auto residualOf = [&](std::uint32_t row, std::uint32_t output) {
    return model.errors.residuals[(row * outcome.width()) + (output / 4)][output % 4];
  };
  std::vector<float> squares(outcome.outputs());
  for (const std::uint32_t row : rows) {
    for (std::uint32_t i = 0; i < squares.size(); ++i)
      squares[i] += residualOf(row, i) * residualOf(row, i);
  }
  const auto worst = std::ranges::max_element(squares) - squares.begin();
  std::array<Rows, 2> sides;
  for (const std::uint32_t row : rows) sides[residualOf(row, worst) > 0 ? 0 : 1].push_back(row);
  return sides;
}

constexpr std::size_t wordsFor(std::size_t rows) { return (rows + 63) / 64; }

/// A predictor as a bit a row: its upper half, or one of its commonest labels.
struct Half {
  std::uint32_t predictor;
  /// For each side, the share of its rows that are set, and 1 over their standard deviation.
  std::array<float, 2> share{};
  std::array<float, 2> scale{};
};

class Halves {
 public:
  explicit Halves(std::array<Rows, 2> sides)
      : sides_(std::move(sides)),
        ends_{wordsFor(sides_[0].size()), wordsFor(sides_[0].size()) + wordsFor(sides_[1].size())} {
  }

  [[nodiscard]] std::size_t size() const { return halves_.size(); }
  [[nodiscard]] std::size_t words() const { return ends_[1]; }
  [[nodiscard]] std::uint32_t predictorOf(std::size_t half) const {
    return halves_[half].predictor;
  }

  void add(std::uint32_t index, const Predictor& predictor) {
    const std::uint32_t parts = predictor.ordered ? 2 : std::min(predictor.codes.levels, 4U);
    const std::vector<std::uint8_t> partOf = partsOf(predictor, parts);
    for (std::uint32_t part = parts == 2 ? 1 : 0; part < parts; ++part) {
      Half& half = halves_.emplace_back(Half{index});
      for (std::size_t side = 0; side < 2; ++side) {
        const Rows& rows = sides_[side];
        std::size_t count = 0;
        for (std::size_t first = 0; first < rows.size(); first += 64) {
          std::uint64_t word = 0;
          for (std::size_t i = first; i < std::min(first + 64, rows.size()); ++i)
            word = (2 * word) + (partOf[rows[i]] == part ? 1 : 0);
          bits_.push_back(word);
          count += std::popcount(word);
        }
        const auto size = static_cast<float>(rows.size());
        const float share = half.share[side] = static_cast<float>(count) / size;
        // The extra rows keep two rare halves from agreeing strongly by one shared row.
        half.scale[side] = 1 / std::sqrt((share * (1 - share)) + (2 / size));
      }
    }
  }

  /// The best partner of a half among those before it, and half their squared z score.
  [[nodiscard]] std::pair<std::size_t, float> bestPartner(std::size_t index) const {
    const Half own = halves_[index];
    const std::array perRow{1 / static_cast<float>(sides_[0].size()),
                            1 / static_cast<float>(sides_[1].size())};
    const std::uint64_t* const ownBits = &bits_[index * words()];
    const std::uint64_t* otherBits = bits_.data();
    std::pair<std::size_t, float> best{0, 0};
    for (std::size_t i = 0; halves_[i].predictor != own.predictor; ++i, otherBits += words()) {
      const Half& other = halves_[i];
      const auto correlation = [&](std::size_t side, std::size_t first) {
        std::uint64_t both = 0;
        for (std::size_t word = first; word < ends_[side]; ++word)
          both += std::popcount(ownBits[word] & otherBits[word]);
        const float covariance =
            (static_cast<float>(static_cast<std::int32_t>(both)) * perRow[side]) -
            (own.share[side] * other.share[side]);
        return covariance * own.scale[side] * other.scale[side];
      };
      const float difference = std::abs(correlation(0, 0) - correlation(1, ends_[0]));
      if (difference > best.second) best = {i, difference};
    }
    return {best.first, best.second * best.second / (2 * (perRow[0] + perRow[1]))};
  }

 private:
  std::array<Rows, 2> sides_;
  /// Where each side's words end.
  std::array<std::size_t, 2> ends_;
  std::vector<Half> halves_;
  std::vector<std::uint64_t> bits_;
};

}  // namespace

Task<PairScreen> screenPairs(Context& context, const Problem& problem, const Model& model,
                             const Rows& rows, std::span<const std::uint32_t> candidates,
                             std::size_t wanted) {
  std::array<Rows, 2> sides = sidesOf(problem.outcome, model, rows);
  if (sides[0].empty() || sides[1].empty()) co_return PairScreen{};
  Halves halves(std::move(sides));
  // About half a second's work. A pair costs as much as ten words before it has counted any.
  constexpr double mostWords = 1e9;
  const double mostHalves = std::sqrt(2 * mostWords / static_cast<double>(halves.words() + 10));
  for (const std::uint32_t index : candidates) {
    if (static_cast<double>(halves.size()) >= mostHalves) break;
    halves.add(index, problem.predictors[index]);
    co_await context.checkpoint(rows.size());
  }

  const auto count = static_cast<double>(halves.size());
  PairScreen screen{.best = std::vector<PairScreen::Pair>(halves.size()),
                    .tried = count * (count - 1) / 2};
  co_await context.parallelFor(
      {.items = halves.size(), .cellsPerItem = halves.size() * halves.words() / 2},
      [&](std::size_t half, unsigned) {
        const auto [partner, promise] = halves.bestPartner(half);
        std::array pair{halves.predictorOf(partner), halves.predictorOf(half)};
        std::ranges::sort(pair);
        screen.best[half] = {pair, promise};
      });
  std::vector<PairScreen::Pair> best;
  while (best.size() < wanted && !screen.best.empty()) {
    const auto pair = *std::ranges::max_element(screen.best, {}, &PairScreen::Pair::promise);
    if (pair.promise == 0) break;
    best.push_back(pair);
    std::erase_if(screen.best,
                  [&](const auto& other) { return other.predictors == pair.predictors; });
  }
  screen.best = std::move(best);
  co_return screen;
}

}  // namespace infogain::forward
