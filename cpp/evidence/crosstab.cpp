#include "evidence/crosstab.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/sort.hpp"

namespace infogain {
namespace {

std::size_t countAfter(std::span<const std::uint32_t> newNumbers, std::size_t countBefore) {
  // Adding one wraps `missingCode` to the least.
  std::uint32_t count = 0;
  for (const std::uint32_t number : newNumbers) count = std::max(count, number + 1);
  return newNumbers.empty() ? countBefore : count;
}

void sortByClass(std::span<Crosstab::Cell> cells) {
  if (!std::ranges::is_sorted(cells, {}, &Crosstab::Cell::classCode))
    heapSort(cells, {}, &Crosstab::Cell::classCode);
}

}  // namespace

void Crosstab::reset(std::size_t levelCount, std::size_t classCount) {
  cells.clear();
  levelSizes.assign(levelCount, 0);
  classSizes.assign(classCount, 0);
  open_.resize(classCount);
  total = 0;
  levelStart_ = 0;
}

inline void Crosstab::add(std::uint32_t classCode, double rows) {
  if (open_[classCode] == 0) cells.push_back({0, classCode, 0});
  open_[classCode] += rows;
}

void Crosstab::endLevel(std::uint32_t level) {
  const auto own = std::span(cells).subspan(std::exchange(levelStart_, cells.size()));
  sortByClass(own);
  for (Cell& cell : own) {
    cell.level = level;
    cell.rows = std::exchange(open_[cell.classCode], 0);
    levelSizes[level] += cell.rows;
    classSizes[cell.classCode] += cell.rows;
    total += cell.rows;
  }
}

void Crosstab::assign(const Contingency& counts, std::uint32_t classCount) {
  reset(counts.levelCounts().size(), classCount);
  for (std::uint32_t level = 0; level < levelSizes.size(); ++level) {
    const auto own = counts.cells(level);
    for (const auto& [code, rows] : own) {
      cells.push_back({level, code, static_cast<double>(rows)});
      classSizes[code] += rows;
    }
    total += levelSizes[level] = counts.levelCounts()[level];
    sortByClass(std::span(cells).last(own.size()));
  }
}

void Crosstab::assign(const Contingency& counts, std::uint32_t classCount, const Groups& groups,
                      double correlation) {
  // Doubles hold any sum of rows exactly in steps of this.
  constexpr double step = 0x1p-26;
  reset(counts.levelCounts().size(), classCount);
  for (std::uint32_t level = 0; level < levelSizes.size(); ++level) {
    for (const auto& [stratum, rows] : counts.cells(level)) {
      const auto [classCode, groupSize] = groups.strataMeanings[stratum];
      add(classCode, std::ceil(rows / (1 + ((groupSize - 1) * correlation)) / step) * step);
    }
    endLevel(level);
  }
}

void Crosstab::regroup(const Crosstab& from, std::span<const std::uint32_t> newLevels,
                       std::span<const std::uint32_t> newClasses) {
  reset(countAfter(newLevels, from.levelSizes.size()),
        countAfter(newClasses, from.classSizes.size()));
  std::uint32_t filling = 0;
  for (const Cell& cell : from.cells) {
    const std::uint32_t level = newLevels.empty() ? cell.level : newLevels[cell.level];
    const std::uint32_t code = newClasses.empty() ? cell.classCode : newClasses[cell.classCode];
    if (level == missingCode || code == missingCode) continue;
    if (level != filling) endLevel(std::exchange(filling, level));
    add(code, cell.rows);
  }
  endLevel(filling);
}

}  // namespace infogain
