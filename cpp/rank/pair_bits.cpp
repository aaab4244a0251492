#include "rank/pair_bits.hpp"

#include <algorithm>
#include <array>
#include <numeric>

namespace infogain {
namespace {

using bits::chunkBits;

/// Past this, a bitset a level is slower than a counter a cell.
constexpr unsigned mostLevels = 10;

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
    const unsigned count = std::min(chunks, bits::chunksAByte);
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
                                             std::uint32_t* cells, unsigned cellsALine) {
  std::array<std::uint64_t, Height * Width> shared{};
  if (chunks > bits::chunksAByte) [[unlikely]] {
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
    cells[((i / Width) * cellsALine) + (i % Width)] = shared[i];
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

/// Inlined, so that where the numbers of levels are constants its loops unroll.
[[gnu::always_inline]] inline Fixed sumOfPair(BitColumn x, unsigned xLevels, BitColumn w,
                                              unsigned wLevels,
                                              std::span<const std::uint32_t> classChunks,
                                              PairTerms& terms) {
  const unsigned xLast = xLevels - 1;
  const unsigned wLast = wLevels - 1;
  const unsigned size = xLevels * wLevels;
  std::array<std::uint32_t, mostLevels * mostLevels> cells;
  std::array<std::uint32_t, mostLevels * mostLevels> levels;
  std::fill_n(levels.begin(), size, 0);
  Fixed sum = 0;
  for (const std::uint32_t chunks : classChunks) {
    countTiles({x.chunks, xLast}, {w.chunks, wLast}, chunks, cells.data());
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
    sum += terms.cells.sum({cells.data(), size});
    for (unsigned cell = 0; cell < size; ++cell) levels[cell] += cells[cell];
    x = {x.chunks + (chunks * xLast), x.margins + xLevels};
    w = {w.chunks + (chunks * wLast), w.margins + wLevels};
  }
  return sum - terms.sumOfLevels({levels.data(), size});
}

template <unsigned Levels>
[[gnu::noinline]] Fixed sumOfEqualPair(const BitColumn& x, const BitColumn& w,
                                       std::span<const std::uint32_t> classChunks,
                                       PairTerms& terms) {
  return sumOfPair(x, Levels, w, Levels, classChunks, terms);
}

void gather(const std::uint8_t* levels, std::span<const std::uint32_t> rows,
            std::uint8_t* results) {
#pragma clang loop vectorize(disable) unroll_count(8)
  for (std::size_t i = 0; i < rows.size(); ++i) results[i] = levels[rows[i]];
}

/// Sets a chunk of each bitset, and moves its rows from the last level's margin to their own.
void packChunk(std::span<const std::uint8_t> levels, std::size_t chunk, BitColumn column,
               std::uint32_t* margins) {
  const unsigned last = column.levels - 1;
  const std::uint8_t* bytes = &levels[chunk * chunkBits];
  std::array<std::uint8_t, chunkBits> padded;
  if (levels.size() - (chunk * chunkBits) < chunkBits) {
    padded.fill(last);
    std::ranges::copy(levels.subspan(chunk * chunkBits), padded.begin());
    bytes = padded.data();
  }
  for (unsigned level = 0; level < last; ++level) {
    const unsigned rows = bits::findMatches(bytes, level, column.chunks[(chunk * last) + level]);
    margins[level] += rows;
    margins[last] -= rows;
  }
}

}  // namespace

Task<> BitLayout::layOut(Context& context, const Classes& classes) {
  classCounts_ = classes.counts;
  std::vector<std::uint32_t> next;
  for (const std::uint32_t rows : classes.counts) {
    next.push_back(chunks_ * chunkBits);
    classChunks_.push_back((rows + chunkBits - 1) / chunkBits);
    chunks_ += classChunks_.back();
  }
  if (classes.size() == 1) co_return;
  places_.resize(classes.rows());
  byClass_.resize(classes.rows());
  std::vector<std::uint32_t> ends(classes.size());
  std::exclusive_scan(classes.counts.begin(), classes.counts.end(), ends.begin(), 0U);
  co_await context.inBlocks(classes.rows(), [&](Block block) {
    for (const std::size_t row : block) {
      places_[row] = next[classes.codes[row]]++;
      byClass_[ends[classes.codes[row]]++] = row;
    }
  });
}

bool BitLayout::suits(const Codes& codes) const {
  if (codes.levels > mostLevels || !std::holds_alternative<RawVector<std::uint8_t>>(codes.values))
    return false;
  const std::uint64_t bytes =
      (16ULL * chunks_ * std::max(codes.levels - 1, 1U)) + (4ULL * classes() * codes.levels);
  return bytes <= std::min(std::uint64_t{16} * codes.stored(), std::uint64_t{2} * codes.rows) + 256;
}

/// Puts each row's level at its place. A sparse column's `rest` trades numbers with the last level.
Task<> BitLayout::arrange(Context& context, const Codes& codes,
                          RawVector<std::uint8_t>& arranged) const {
  const auto& values = std::get<RawVector<std::uint8_t>>(codes.values);
  const auto last = static_cast<std::uint8_t>(codes.levels - 1);
  co_await fill(context, arranged, std::size_t{chunks_} * chunkBits, last);
  if (codes.sparse) {
    co_return co_await context.inBlocks(values.size(), [&](Block block) {
      const auto& [rows, rest] = *codes.sparse;
      for (const std::size_t i : block) {
        if (values[i] != rest)
          arranged[places_.empty() ? rows[i] : places_[rows[i]]] =
              values[i] == last ? rest : values[i];
      }
    });
  }
  const std::uint32_t* rows = byClass_.data();
  for (std::uint32_t code = 0, first = 0; code < classes(); first += classChunks_[code++]) {
    co_await context.inBlocks(classCounts_[code], [&](Block block) {
      gather(values.data(), {rows + block.first, block.size()},
             &arranged[(first * chunkBits) + block.first]);
    });
    rows += classCounts_[code];
  }
}

Task<> BitLayout::pack(Context& context, const Codes& codes, const BitColumn& column,
                       RawVector<std::uint8_t>& arranged) const {
  const bool isArranged = !codes.sparse && places_.empty();
  if (!isArranged) co_await arrange(context, codes, arranged);
  const std::span<const std::uint8_t> levels = isArranged ? std::get<0>(codes.values) : arranged;
  for (std::uint32_t code = 0, first = 0; code < classes(); first += classChunks_[code++]) {
    std::uint32_t* const margins = column.margins + (code * column.levels);
    for (std::uint32_t level = 0; level < column.levels; ++level)
      margins[level] = level + 1 == column.levels ? classCounts_[code] : 0;
    co_await context.inBlocks({classChunks_[code], chunkBits / 8}, [&](Block some) {
      for (const std::size_t chunk : some) packChunk(levels, first + chunk, column, margins);
    });
  }
}

Fixed BitLayout::sum(const BitColumn& x, const BitColumn& w, PairTerms& terms) const {
  switch (x.levels == w.levels ? x.levels : 0) {
    case 2:
      return sumOfEqualPair<2>(x, w, classChunks_, terms);
    case 3:
      return sumOfEqualPair<3>(x, w, classChunks_, terms);
    case 4:
      return sumOfEqualPair<4>(x, w, classChunks_, terms);
    default:
      return sumOfPair(x, x.levels, w, w.levels, classChunks_, terms);
  }
}

}  // namespace infogain
