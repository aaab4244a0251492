#include "rank/pair_bits.hpp"

#include <algorithm>
#include <array>

#include "evidence/three_way.hpp"

namespace infogain {
namespace {

/// Some bitsets of a column, within one class.
struct Bitsets {
  const bits::Chunk* chunks;
  unsigned stride;
};

/// The rows that `Height` bitsets share with each of `Width` others, counted a vector at a time.
template <unsigned Height, unsigned Width>
[[gnu::noinline]] simd::Ints countLongTile(Bitsets x, Bitsets w, unsigned chunks) {
  simd::Ints totals{};
  while (chunks > 0) {
    const unsigned count = std::min(chunks, bits::chunksPerByte);
    std::array<bits::Bytes, 4> shared{};
    for (unsigned left = count; left > 0; --left, x.chunks += x.stride, w.chunks += w.stride) {
      for (unsigned i = 0; i < Height * Width; ++i)
        shared[i] += bits::countSharedByByte(x.chunks[i / Width], w.chunks[i % Width]);
    }
    totals += bits::totalsOf(shared);
    chunks -= count;
  }
  return totals;
}

/// Writes those counts to their cells. Adding up a vector's lanes pays only for long bitsets.
template <unsigned Height, unsigned Width>
[[gnu::always_inline]] inline void countTile(Bitsets x, Bitsets w, unsigned chunks,
                                             std::uint32_t* cells, unsigned cellsPerLine) {
  std::array<std::uint64_t, Height * Width> shared{};
  if (chunks > bits::chunksPerByte) [[unlikely]] {
    const simd::Ints totals = countLongTile<Height, Width>(x, w, chunks);
    for (unsigned i = 0; i < shared.size(); ++i) shared[i] = totals[i];
  } else {
#pragma clang loop vectorize(disable) unroll(disable)
    for (; chunks > 0; --chunks, x.chunks += x.stride, w.chunks += w.stride) {
      for (unsigned i = 0; i < shared.size(); ++i)
        shared[i] += bits::countShared(x.chunks[i / Width], w.chunks[i % Width]);
    }
  }
  for (unsigned i = 0; i < shared.size(); ++i)
    cells[((i / Width) * cellsPerLine) + (i % Width)] = shared[i];
}

/// Fills all of a class's table but its last line and column.
[[gnu::always_inline]] inline void countTiles(Bitsets x, Bitsets w, unsigned chunks,
                                              std::uint32_t* cells) {
  const unsigned line = w.stride + 1;
  for (unsigned i = 0; i < x.stride; i += 2) {
    for (unsigned j = 0; j < w.stride; j += 2) {
      const Bitsets xTile{x.chunks + i, x.stride};
      const Bitsets wTile{w.chunks + j, w.stride};
      std::uint32_t* const corner = cells + (i * line) + j;
      if (i + 1 < x.stride && j + 1 < w.stride) {
        countTile<2, 2>(xTile, wTile, chunks, corner, line);
      } else if (i + 1 < x.stride) {
        countTile<2, 1>(xTile, wTile, chunks, corner, line);
      } else if (j + 1 < w.stride) {
        countTile<1, 2>(xTile, wTile, chunks, corner, line);
      } else {
        countTile<1, 1>(xTile, wTile, chunks, corner, line);
      }
    }
  }
}

// These are inlined, so that where the numbers of levels are constants their loops unroll.

/// Fills one class's table, and moves both columns on to the next class.
[[gnu::always_inline]] inline void countClass(BitColumn& x, unsigned xLevels, BitColumn& w,
                                              unsigned wLevels, std::uint32_t chunks,
                                              std::uint32_t* cells) {
  const unsigned xLast = xLevels - 1;
  const unsigned wLast = wLevels - 1;
  countTiles({x.chunks, xLast}, {w.chunks, wLast}, chunks, cells);
  for (unsigned i = 0; i < xLast; ++i) {
    std::uint32_t left = x.margins[i];
    for (unsigned j = 0; j < wLast; ++j) left -= cells[(i * wLevels) + j];
    cells[(i * wLevels) + wLast] = left;
  }
  for (unsigned j = 0; j < wLevels; ++j) {
    std::uint32_t left = w.margins[j];
    for (unsigned i = 0; i < xLast; ++i) left -= cells[(i * wLevels) + j];
    cells[(xLast * wLevels) + j] = left;
  }
  x = {x.chunks + (chunks * xLast), x.margins + xLevels};
  w = {w.chunks + (chunks * wLast), w.margins + wLevels};
}

[[gnu::always_inline]] inline Fixed sumOfPair(BitColumn x, unsigned xLevels, BitColumn w,
                                              unsigned wLevels,
                                              std::span<const std::uint32_t> classChunks,
                                              PairTerms& terms) {
  const unsigned size = xLevels * wLevels;
  std::array<std::uint32_t, BitColumn::mostLevels * BitColumn::mostLevels> cells;
  std::array<std::uint32_t, BitColumn::mostLevels * BitColumn::mostLevels> levels;
  std::fill_n(levels.begin(), size, 0);
  Fixed sum = 0;
  for (const std::uint32_t chunks : classChunks) {
    countClass(x, xLevels, w, wLevels, chunks, cells.data());
    sum += terms.cells.sum({cells.data(), size});
    for (unsigned cell = 0; cell < size; ++cell) levels[cell] += cells[cell];
  }
  return sum - terms.sumOfLevels({levels.data(), size});
}

[[gnu::always_inline]] inline void countPair(BitColumn x, unsigned xLevels, BitColumn w,
                                             unsigned wLevels,
                                             std::span<const std::uint32_t> classChunks,
                                             std::uint32_t* table) {
  for (const std::uint32_t chunks : classChunks) {
    countClass(x, xLevels, w, wLevels, chunks, table);
    table += xLevels * wLevels;
  }
}

}  // namespace

// Each case is a function of its own, so that it keeps its values in registers.

Fixed sumOfBits(const BitLayout& layout, const BitColumn& x, const BitColumn& w, PairTerms& terms) {
  return withFewLevelsKnown(x.levels, w.levels,
                            [&](auto xLevels, auto wLevels) __attribute__((noinline)) {
                              return sumOfPair(x, xLevels, w, wLevels, layout.classChunks(), terms);
                            });
}

void countBits(const BitLayout& layout, const BitColumn& x, const BitColumn& w,
               std::uint32_t* table) {
  withFewLevelsKnown(x.levels, w.levels, [&](auto xLevels, auto wLevels) __attribute__((noinline)) {
    countPair(x, xLevels, w, wLevels, layout.classChunks(), table);
  });
}

}  // namespace infogain
