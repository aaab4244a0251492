#include "rank/pair_pivot.hpp"

#include <numeric>

namespace infogain {
namespace {

/// Calls `use(row, level)` for each row that the codes store.
template <class Use>
void forEachListed(const Codes& codes, Use use) {
  std::visit(
      [&](const auto& values) {
        const auto* const levels = values.data();
        const auto count = static_cast<std::uint32_t>(values.size());
        if (codes.sparse) {
          const std::uint32_t* const rows = codes.sparse->rows.data();
          for (std::uint32_t i = 0; i < count; ++i) use(rows[i], levels[i]);
        } else {
          for (std::uint32_t row = 0; row < count; ++row) use(row, levels[row]);
        }
      },
      codes.values);
}

std::uint64_t listedRows(const Codes& codes) {
  return codes.sparse ? codes.sparse->rows.size() : codes.rows;
}

}  // namespace

void Pivot::Tally::reserve(std::size_t size) {
  if (size <= counts_.size()) return;
  counts_.resize(size);
  used_.resize(size + 1);
}

/// A counting sort of `itemOf(row)` for the listed rows, into `sorted_` and `levelEnds_`.
template <class Item>
void Pivot::sortByLevel(const Codes& codes, Item itemOf) {
  levelEnds_.assign(codes.levels, 0);
  sorted_.resize(listedRows(codes));
  std::uint32_t* const ends = levelEnds_.data();
  std::uint32_t* const sorted = sorted_.data();
  forEachListed(codes, [=](std::uint32_t, std::uint32_t level) { ++ends[level]; });
  std::exclusive_scan(ends, ends + codes.levels, ends, 0U);
  forEachListed(
      codes, [=](std::uint32_t row, std::uint32_t level) { sorted[ends[level]++] = itemOf(row); });
}

void Pivot::turnTo(const Codes& w, PairTerms& terms) {
  // Every row starts in the first group, and the rows of all levels but one then move out.
  if (pivot_ && pivot_->sparse) {
    for (const std::uint32_t row : pivot_->sparse->rows) cellOfRow_[row] = classes_.codes[row];
  } else {
    cellOfRow_ = classes_.codes;
  }
  pivot_ = &w;
  cells_.clear();
  for (const std::uint32_t rows : classes_.counts) cells_.push_back({rows, 0});
  groupRows_.assign(1, classes_.rows());

  sortByLevel(w, [](std::uint32_t row) { return row; });
  std::vector<std::uint32_t>& latestCell = grid_;
  latestCell.assign(classes_.size(), 0);
  const std::uint32_t staying = w.sparse ? w.sparse->rest : 0;
  for (std::uint32_t level = 0, begin = 0; level < w.levels; begin = levelEnds_[level++]) {
    const auto rows = std::span(sorted_).subspan(begin, levelEnds_[level] - begin);
    if (level == staying || rows.empty()) continue;
    const auto group = static_cast<std::uint32_t>(groupRows_.size());
    const std::size_t firstCell = cells_.size();
    groupRows_.push_back(rows.size());
    groupRows_[0] -= rows.size();
    for (const std::uint32_t row : rows) {
      const std::uint32_t code = classes_.codes[row];
      if (latestCell[code] < firstCell) {
        latestCell[code] = cells_.size();
        cells_.push_back({0, group});
      }
      cellOfRow_[row] = latestCell[code];
      ++cells_[latestCell[code]].rows;
      --cells_[code].rows;
    }
  }

  sumAlone_ = -terms.sumOfLevels(groupRows_);
  for (const Cell& cell : cells_) sumAlone_ += terms.cells(cell.rows);
}

/// For a table that is no larger than X: a counter for each of its cells.
Fixed Pivot::sumInGrid(const Codes& x, PairTerms& terms) {
  const auto width = static_cast<std::uint32_t>(cells_.size());
  grid_.assign(std::size_t{x.levels} * width, 0);
  std::uint32_t* const grid = grid_.data();
  forEachListed(x, [=, cellOf = cellOfRow_.data()](std::uint32_t row, std::uint32_t level) {
    ++grid[(level * width) + cellOf[row]];
  });
  for (std::uint32_t cell = 0; x.sparse && cell < width; ++cell) {
    std::uint32_t unlisted = cells_[cell].rows;
    for (std::uint32_t level = 0; level < x.levels; ++level)
      unlisted -= grid[(level * width) + cell];
    grid[(x.sparse->rest * width) + cell] += unlisted;
  }

  Fixed sum = terms.cells.sum(grid_);
  for (std::uint32_t level = 0; terms.countsLevels() && level < x.levels; ++level) {
    std::uint32_t rows = 0;
    for (std::uint32_t cell = 0; cell < width; ++cell) {
      rows += grid[(level * width) + cell];
      if (cell + 1 == width || cells_[cell + 1].group != cells_[cell].group)
        sum -= terms.level(std::exchange(rows, 0));
    }
  }
  return sum;
}

/// For a table that is mostly empty: a level of X at a time, and only the cells that it touches.
Fixed Pivot::sumByLevel(const Codes& x, PairTerms& terms) {
  sortByLevel(x, [cellOf = cellOfRow_.data()](std::uint32_t row) { return cellOf[row]; });
  const bool isSparse = x.sparse.has_value();
  const bool countsLevels = terms.countsLevels();
  levelCells_.reserve(cells_.size());
  if (countsLevels) levelGroups_.reserve(groupRows_.size());
  if (isSparse) {
    listedCells_.reserve(cells_.size());
    listedGroups_.reserve(groupRows_.size());
  }

  Fixed sum = 0;
  for (std::uint32_t level = 0, begin = 0; level < x.levels; begin = levelEnds_[level++]) {
    if (x.sparse && level == x.sparse->rest) continue;
    for (const std::uint32_t cell : std::span(sorted_).subspan(begin, levelEnds_[level] - begin))
      levelCells_.add(cell, 1);
    levelCells_.drain([&](std::uint32_t cell, std::uint32_t rows) {
      sum += terms.cells(rows);
      if (countsLevels) levelGroups_.add(cells_[cell].group, rows);
      if (isSparse) listedCells_.add(cell, rows);
    });
    levelGroups_.drain([&](std::uint32_t group, std::uint32_t rows) {
      sum -= terms.level(rows);
      if (isSparse) listedGroups_.add(group, rows);
    });
  }
  if (!isSparse) return sum;

  // The level that is not listed is the whole pivot, less what the others took from it.
  listedCells_.drain([&](std::uint32_t cell, std::uint32_t rows) {
    sum += terms.cells(cells_[cell].rows - rows) - terms.cells(cells_[cell].rows);
  });
  listedGroups_.drain([&](std::uint32_t group, std::uint32_t rows) {
    sum -= terms.level(groupRows_[group] - rows) - terms.level(groupRows_[group]);
  });
  return sum + sumAlone_;
}

Fixed Pivot::sum(const Codes& x, const Codes& w, PairTerms& terms) {
  if (pivot_ != &w) turnTo(w, terms);
  const bool gridIsSmall = std::uint64_t{x.levels} * cells_.size() <= (2 * listedRows(x)) + 64;
  return gridIsSmall ? sumInGrid(x, terms) : sumByLevel(x, terms);
}

}  // namespace infogain
