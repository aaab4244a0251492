#include "core/hash_index.hpp"

#include <algorithm>
#include <utility>

namespace infogain {

void HashIndex::grow() {
  RawVector<Slot> larger(std::max<std::size_t>(16, 2 * slots_.size()), Slot{});
  const std::size_t mask = larger.size() - 1;
  for (const Slot slot : slots_) {
    if (slot.entry == 0) continue;
    std::size_t at = slot.hash & mask;
    while (larger[at].entry != 0) at = (at + 1) & mask;
    larger[at] = slot;
  }
  slots_ = std::move(larger);
  // A small table is kept sparse for speed, and a large one dense for memory.
  constexpr std::size_t smallTable = 1U << 10U;
  mostEntries_ = slots_.size() / 4 * (slots_.size() < smallTable ? 1 : 3);
}

}  // namespace infogain
