#include "discretize/row_sorter.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "core/simd.hpp"
#include "discretize/small_sort.hpp"

namespace infogain {
namespace {

constexpr std::uint32_t fewRows = 32;

void insertionSort(std::span<ClassedRow> rows) {
  for (std::size_t i = 1; i < rows.size(); ++i) {
    if (rows[i - 1].value <= rows[i].value) continue;
    const ClassedRow row = rows[i];
    std::size_t place = i;
    for (; place > 0 && rows[place - 1].value > row.value; --place) rows[place] = rows[place - 1];
    rows[place] = row;
  }
}

}  // namespace

const ClassedRow* RowSorter::sort() {
  const std::span sorted(kept_.emplace_back(pages_.take(rows_.size())).get(), rows_.size());
  if (rows_.size() <= fewRows) {
    SmallSort values;
    for (const ClassedRow& row : rows_) values.add(row.value);
    values.sort([sorted, rows = rows_.data()](std::uint32_t place, std::uint32_t added) {
      sorted[place] = rows[added];
    });
  } else if (spreadInto(sorted)) {
    insertionSort(sorted);
  } else {
    std::ranges::copy(rows_, sorted.begin());
    std::sort(sorted.data(), sorted.data() + sorted.size());
  }
  return sorted.data();
}

// Within a bucket values are nearly always spread evenly, so a counting sort on their position in
// its range all but sorts them. False if they are not.
bool RowSorter::spreadInto(std::span<ClassedRow> sorted) {
  const std::span<const ClassedRow> rows = rows_;
  simd::Doubles extremes{rows[0].value, -rows[0].value};
  for (const ClassedRow& row : rows) {
    const simd::Doubles both{row.value, -row.value};
    extremes = both < extremes ? both : extremes;
  }
  const double least = extremes[0];
  const auto slots = static_cast<std::uint32_t>(2 * rows.size());
  const double rate = (slots - 1) / (-extremes[1] - least);
  if (!std::isnormal(rate)) return false;
  const auto slotOf = [=](const ClassedRow& row) {
    return static_cast<std::uint32_t>(
        std::bit_cast<std::uint64_t>(((row.value - least) * rate) + 0x1p52));
  };

  starts_.assign(slots, 0);
  std::uint32_t* const starts = starts_.data();
  std::uint64_t collisions = 0;
  for (const ClassedRow& row : rows) collisions += starts[slotOf(row)]++;
  if (collisions > 16 * rows.size()) return false;
  for (std::uint32_t slot = 0, start = 0; slot < slots; ++slot)
    start += std::exchange(starts[slot], start);
  for (const ClassedRow& row : rows) sorted[starts[slotOf(row)]++] = row;
  return true;
}

}  // namespace infogain
