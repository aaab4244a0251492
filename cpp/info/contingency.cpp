#include "info/contingency.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <utility>

#include "core/simd.hpp"

namespace infogain {
namespace {

/// Comparing sixteen rows at a time with each cell is the quicker way up to this many.
constexpr std::uint32_t fewCells = 16;

void countFewCells(std::span<const std::uint8_t> levels, const std::uint32_t* classOf,
                   std::uint32_t classes, std::span<std::uint32_t> grid) {
  using simd::Bytes;
  // Few enough that a lane's count fits in it.
  std::array<std::uint8_t, 127 * sizeof(Bytes)> cells;
  for (std::size_t first = 0; first < levels.size(); first += cells.size() - sizeof(Bytes)) {
    const std::size_t count = std::min(cells.size() - sizeof(Bytes), levels.size() - first);
#pragma clang loop vectorize_width(16)
    for (std::size_t i = 0; i < count; ++i)
      cells[i] = (levels[first + i] * classes) + classOf[first + i];
    simd::store(&cells[count], ~Bytes{});
    for (std::size_t cell = 0; cell < grid.size(); ++cell) {
      Bytes rows{};
#pragma unroll 4
      for (std::size_t i = 0; i < count; i += sizeof(Bytes))
        rows -= simd::load<Bytes>(&cells[i]) == static_cast<signed char>(cell);
      using Shorts = std::uint16_t __attribute__((vector_size(16)));
      grid[cell] += __builtin_reduce_add((Shorts(rows) & 0xff) + (Shorts(rows) >> 8));
    }
  }
}

}  // namespace

void Contingency::reset(std::uint32_t classCount) {
  cells_.clear();
  starts_.assign(1, 0);
  levelCounts_.clear();
  open_.assign(classCount, 0);
}

void Contingency::reserve(std::size_t levels, std::size_t rows, std::uint32_t classCount) {
  cells_.reserve(std::min<std::uint64_t>(std::uint64_t{levels} * classCount, rows) + 1);
  starts_.reserve(levels + 1);
  levelCounts_.reserve(levels);
}

void Contingency::endLevel() {
  std::uint32_t rows = 0;
  for (Cell& cell : std::span(cells_).subspan(starts_.back())) {
    cell.rows = std::exchange(open_[cell.classCode], 0);
    rows += cell.rows;
  }
  starts_.push_back(static_cast<std::uint32_t>(cells_.size()));
  levelCounts_.push_back(rows);
}

Task<> Contingency::count(Context& context, const Codes& x, const Classes& y) {
  assert(x.rows == y.rows());
  const std::uint32_t classes = y.size();
  const std::uint64_t gridSize = std::uint64_t{x.levels} * classes;
  reset(0);
  reserve(x.levels, x.stored() + classes, classes);
  if (x.sparse) {
    unlisted_ = y.counts;
    for (const std::uint32_t row : x.sparse->rows) --unlisted_[y.codes[row]];
  }
  if (gridSize > (2 * x.stored()) + 64) {
    const auto finish = [&](std::uint32_t level) {
      if (x.sparse && level == x.sparse->rest) add(unlisted_);
      endLevel();
    };
    open_.assign(classes, 0);
    co_await byLevel_.sort(context, x, y.codes);
    co_await byLevel_.walk(context, [this](std::uint32_t code) { add(code, 1); }, finish);
    co_return;
  }
  grid_.assign(gridSize, 0);
  co_await context.inBlocks(x.stored(), [&](Block block) {
    const auto* bytes = std::get_if<RawVector<std::uint8_t>>(&x.values);
    if (bytes && gridSize <= fewCells && !x.sparse)
      return countFewCells(block.of(*bytes), &y.codes[block.first], classes, grid_);
    x.forEach(block, [classes, grid = grid_.data(), classOf = y.codes.data()](std::uint32_t row,
                                                                              std::uint32_t level) {
      ++grid[(level * classes) + classOf[row]];
    });
  });
  for (std::uint32_t code = 0; x.sparse && code < classes; ++code)
    grid_[(x.sparse->rest * classes) + code] += unlisted_[code];
  co_await context.inBlocks({x.levels, classes},
                            [&](Block levels) { addFromGrid(levels, classes); });
}

// An empty cell is written and then written over, which costs less than a branch.
void Contingency::addFromGrid(Block levels, std::uint32_t classes) {
  std::size_t count = cells_.size();
  cells_.resize(std::min(count + (levels.size() * classes) + 1, cells_.capacity()));
  Cell* const cells = cells_.data();
  for (const std::size_t level : levels) {
    std::uint32_t levelRows = 0;
    for (std::uint32_t code = 0; code < classes; ++code) {
      const std::uint32_t rows = grid_[(level * classes) + code];
      cells[count] = {code, rows};
      count += rows > 0 ? 1 : 0;
      levelRows += rows;
    }
    starts_.push_back(count);
    levelCounts_.push_back(levelRows);
  }
  cells_.resize(count);
}

}  // namespace infogain
