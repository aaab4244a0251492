#include "rank/bit_table.hpp"

#include <cassert>
#include <new>
#include <utility>

#include "core/per_thread.hpp"

namespace infogain {
namespace {

template <class T>
T* roomFor(RawVector<T>& memory, std::uint64_t count) {
  if (count >= SIZE_MAX / sizeof(T)) throw std::bad_alloc();
  return renew(memory, count + 1).data();
}

}  // namespace

Task<> BitTable::pack(Context& context, std::span<const Codes* const> columns,
                      const Classes& classes) {
  layout_.layOut(classes);
  columns_.resize(columns.size());
  std::uint64_t bitsets = 0;
  std::uint64_t levels = 0;
  co_await context.inBlocks({columns.size(), 16}, [&](Block block) {
    for (const std::size_t index : block) {
      assert(columns[index]->rows == classes.rows());
      if (!layout_.suits(*columns[index])) continue;
      levels += columns_[index].levels = columns[index]->levels;
      bitsets += columns[index]->levels - 1;
    }
  });
  bits::Chunk* chunks = roomFor(bitsets_, bitsets * layout_.chunks());
  std::uint32_t* margins = roomFor(margins_, levels * layout_.classes());
  for (BitColumn& column : columns_) {
    if (column.levels == 0) continue;
    column.chunks = std::exchange(chunks, chunks + ((column.levels - 1) * layout_.chunks()));
    column.margins = std::exchange(margins, margins + (column.levels * layout_.classes()));
  }

  PerThread<RawVector<std::uint8_t>> scratch(context);
  co_await context.parallelFor(
      {.items = levels == 0 ? 0 : columns.size(), .cellsPerItem = classes.rows() / 4},
      [&](std::size_t index, unsigned thread) {
        if (columns_[index].chunks) layout_.pack(*columns[index], columns_[index], scratch[thread]);
      });
}

}  // namespace infogain
