#include "rank/pair_pivot.hpp"

#include <algorithm>

namespace infogain {

void Pivot::Tally::reserve(std::size_t size) {
  if (size <= counts_.size()) return;
  renew(used_, size + 1);
  counts_.assign(size, 0);
}

Task<> Pivot::turnTo(Context& context, const Codes& w, PairTerms& terms) {
  // Every row starts in the first group, and the rows of all levels but one then move out.
  const Codes* const last = std::exchange(pivot_, &w);
  if (last && last->sparse) {
    for (const std::uint32_t row : last->sparse->rows) cellOfRow_[row] = classes_.codes[row];
  } else {
    cellOfRow_ = classes_.codes;
  }
  cells_.clear();
  cells_.reserve(classes_.size() +
                 std::min<std::uint64_t>(w.stored(), std::uint64_t{w.levels} * classes_.size()));
  for (const std::uint32_t rows : classes_.counts) cells_.push_back({rows, 0});
  groupRows_.assign(1, classes_.rows());
  groupRows_.reserve(w.levels + 1);

  RawVector<std::uint32_t>& latestCell = grid_;
  latestCell.assign(classes_.size(), 0);
  const std::uint32_t staying = w.sparse ? w.sparse->rest : 0;
  bool isStaying = staying == 0;
  std::size_t firstCell = cells_.size();
  const auto move = [&](std::uint32_t row) {
    if (isStaying) return;
    const std::uint32_t code = classes_.codes[row];
    if (latestCell[code] < firstCell) {
      latestCell[code] = cells_.size();
      cells_.push_back({0, static_cast<std::uint32_t>(groupRows_.size())});
    }
    cellOfRow_[row] = latestCell[code];
    ++cells_[latestCell[code]].rows;
    --cells_[code].rows;
  };
  const auto endGroup = [&](std::uint32_t level) {
    isStaying = level + 1 == staying;
    std::uint32_t rows = 0;
    for (; firstCell < cells_.size(); ++firstCell) rows += cells_[firstCell].rows;
    if (rows > 0) groupRows_.push_back(rows);
    groupRows_[0] -= rows;
  };
  co_await byLevel_.sort(context, w, {});
  co_await byLevel_.walk(context, move, endGroup);

  sumAlone_ = -terms.sumOfLevels(groupRows_);
  for (const Cell& cell : cells_) sumAlone_ += terms.cells(cell.rows);
}

/// For a table that is no larger than X: a counter for each of its cells.
Task<Fixed> Pivot::sumInGrid(Context& context, const Codes& x, PairTerms& terms) {
  const auto width = static_cast<std::uint32_t>(cells_.size());
  grid_.assign(std::size_t{x.levels} * width, 0);
  co_await context.inBlocks(x.stored(), [&](Block block) {
    x.forEach(block, [width, grid = grid_.data(), cellOf = cellOfRow_.data()](std::uint32_t row,
                                                                              std::uint32_t level) {
      ++grid[(level * width) + cellOf[row]];
    });
  });
  for (std::size_t cell = 0; x.sparse && cell < width; ++cell) {
    std::uint32_t unlisted = cells_[cell].rows;
    for (std::uint32_t level = 0; level < x.levels; ++level)
      unlisted -= grid_[(level * width) + cell];
    grid_[(x.sparse->rest * width) + cell] += unlisted;
  }

  Fixed sum = terms.cells.sum(grid_);
  if (!terms.countsLevels()) co_return sum;
  std::uint32_t groupRows = 0;
  std::size_t cell = 0;
  for (const std::uint32_t rows : grid_) {
    groupRows += rows;
    if (++cell == width) cell = 0;
    if (cell == 0 || cells_[cell].group != cells_[cell - 1].group)
      sum -= terms.level(std::exchange(groupRows, 0));
  }
  co_return sum;
}

/// For a table that is mostly empty: a level of X at a time, and only the cells that it touches.
Task<Fixed> Pivot::sumByLevel(Context& context, const Codes& x, PairTerms& terms) {
  const bool isSparse = x.sparse.has_value();
  const bool countsLevels = terms.countsLevels();
  levelCells_.reserve(cells_.size());
  if (countsLevels) levelGroups_.reserve(groupRows_.size());
  if (isSparse) {
    listedCells_.reserve(cells_.size());
    listedGroups_.reserve(groupRows_.size());
  }

  Fixed sum = 0;
  const auto endLevel = [&](std::uint32_t level) {
    if (x.sparse && level == x.sparse->rest) return levelCells_.drain([](auto, auto) {});
    levelCells_.drain([&](std::uint32_t cell, std::uint32_t rows) {
      sum += terms.cells(rows);
      if (countsLevels) levelGroups_.add(cells_[cell].group, rows);
      if (isSparse) listedCells_.add(cell, rows);
    });
    levelGroups_.drain([&](std::uint32_t group, std::uint32_t rows) {
      sum -= terms.level(rows);
      if (isSparse) listedGroups_.add(group, rows);
    });
  };
  co_await byLevel_.sort(context, x, cellOfRow_);
  co_await byLevel_.walk(
      context, [this](std::uint32_t cell) { levelCells_.add(cell, 1); }, endLevel);
  if (!isSparse) co_return sum;

  // The level that is not listed is the whole pivot, less what the others took from it.
  listedCells_.drain([&](std::uint32_t cell, std::uint32_t rows) {
    sum += terms.cells(cells_[cell].rows - rows) - terms.cells(cells_[cell].rows);
  });
  listedGroups_.drain([&](std::uint32_t group, std::uint32_t rows) {
    sum -= terms.level(groupRows_[group] - rows) - terms.level(groupRows_[group]);
  });
  co_return sum + sumAlone_;
}

Task<Fixed> Pivot::sum(Context& context, const Codes& x, const Codes& w, PairTerms& terms) {
  if (pivot_ != &w) co_await turnTo(context, w, terms);
  const bool gridIsSmall = std::uint64_t{x.levels} * cells_.size() <= (2 * x.stored()) + 64;
  co_return co_await (gridIsSmall ? sumInGrid(context, x, terms) : sumByLevel(context, x, terms));
}

}  // namespace infogain
