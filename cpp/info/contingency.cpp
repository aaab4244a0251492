#include "info/contingency.hpp"

#include <numeric>
#include <utility>

namespace infogain {

void Contingency::reset(std::uint32_t classCount) {
  cells_.clear();
  starts_.assign(1, 0);
  levelCounts_.clear();
  open_.assign(classCount, 0);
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

template <class Code, class ClassOf>
void Contingency::countListed(std::span<const Code> codes, ClassOf classOf, const Codes& x,
                              const Classes& y) {
  const std::uint32_t classes = y.size();
  const auto finish = [&](std::uint32_t level) {
    if (x.sparse && level == x.sparse->rest) add(unlisted_);
    endLevel();
  };

  if (std::uint64_t{x.levels} * classes <= (2 * codes.size()) + 64) {
    grid_.assign(std::size_t{x.levels} * classes, 0);
    std::uint32_t* const grid = grid_.data();
    for (std::size_t i = 0; i < codes.size(); ++i) ++grid[(codes[i] * classes) + classOf(i)];
    for (std::uint32_t level = 0; level < x.levels; ++level) {
      add(std::span(grid_).subspan(std::size_t{level} * classes, classes));
      finish(level);
    }
    return;
  }

  // The grid would be mostly empty, so group the rows by level with a counting sort.
  std::vector<std::uint32_t>& ends = grid_;
  ends.assign(x.levels, 0);
  for (const Code code : codes) ++ends[code];
  std::exclusive_scan(ends.begin(), ends.end(), ends.begin(), 0U);
  byLevel_.resize(codes.size());
  for (std::size_t i = 0; i < codes.size(); ++i) byLevel_[ends[codes[i]]++] = classOf(i);
  for (std::uint32_t level = 0, i = 0; level < x.levels; ++level) {
    for (; i < ends[level]; ++i) add(byLevel_[i], 1);
    finish(level);
  }
}

void Contingency::count(const Codes& x, const Classes& y) {
  reset(y.size());
  const std::uint32_t* const classes = y.codes.data();
  std::visit(
      [&](const auto& codes) {
        if (!x.sparse)
          return countListed(std::span(codes), [=](std::size_t i) { return classes[i]; }, x, y);
        const std::uint32_t* const rows = x.sparse->rows.data();
        unlisted_ = y.counts;
        for (const std::uint32_t row : x.sparse->rows) --unlisted_[classes[row]];
        countListed(std::span(codes), [=](std::size_t i) { return classes[rows[i]]; }, x, y);
      },
      x.values);
}

}  // namespace infogain
