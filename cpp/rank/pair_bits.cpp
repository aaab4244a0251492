#include "rank/pair_bits.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "core/simd.hpp"

namespace infogain {
namespace {

constexpr unsigned wordBits = 64;
/// Past this, a bitset a level is slower than a counter a cell.
constexpr unsigned mostLevels = 10;

/// A bit for each of 64 bytes that equals `code`.
std::uint64_t matches(const std::uint8_t* bytes, std::uint8_t code) {
  using Bytes = std::uint8_t __attribute__((vector_size(16)));
  using Bits = bool __attribute__((ext_vector_type(16)));
  std::uint64_t word = 0;
  for (unsigned at = 0; at < wordBits; at += 16) {
    const Bits bits = __builtin_convertvector(simd::load<Bytes>(bytes + at) == code, Bits);
    word |= std::uint64_t{__builtin_bit_cast(std::uint16_t, bits)} << at;
  }
  return word;
}

/// Some bitsets of a column, within one class.
struct Bitsets {
  const std::uint64_t* words;
  unsigned stride;
};

/// Counts the rows that `Height` bitsets share with each of `Width` others, reading each once.
template <unsigned Height, unsigned Width>
[[gnu::always_inline]] inline void countTile(Bitsets x, Bitsets w, unsigned words,
                                             std::uint32_t* cells, unsigned cellsALine) {
  std::array<std::array<std::uint64_t, Width>, Height> shared{};
#pragma clang loop vectorize(disable) unroll(disable)
  for (; words > 0; --words, x.words += x.stride, w.words += w.stride) {
    for (unsigned i = 0; i < Height; ++i) {
      for (unsigned j = 0; j < Width; ++j) shared[i][j] += std::popcount(x.words[i] & w.words[j]);
    }
  }
  for (unsigned i = 0; i < Height; ++i) {
    for (unsigned j = 0; j < Width; ++j) cells[(i * cellsALine) + j] = shared[i][j];
  }
}

/// Fills all of a class's table but its last line and column.
[[gnu::always_inline]] inline void countShared(Bitsets x, Bitsets w, unsigned words,
                                               std::uint32_t* cells) {
  const unsigned line = w.stride + 1;
  for (unsigned i = 0; i < x.stride; i += 2) {
    for (unsigned j = 0; j < w.stride; j += 2) {
      const Bitsets xTile{x.words + i, x.stride};
      const Bitsets wTile{w.words + j, w.stride};
      std::uint32_t* const corner = cells + (i * line) + j;
      if (i + 1 < x.stride && j + 1 < w.stride) {
        countTile<2, 2>(xTile, wTile, words, corner, line);
      } else if (i + 1 < x.stride) {
        countTile<2, 1>(xTile, wTile, words, corner, line);
      } else if (j + 1 < w.stride) {
        countTile<1, 2>(xTile, wTile, words, corner, line);
      } else {
        countTile<1, 1>(xTile, wTile, words, corner, line);
      }
    }
  }
}

/// Inlined, so that where the numbers of levels are constants its loops unroll.
[[gnu::always_inline]] inline Fixed sumOfPair(BitColumn x, unsigned xLevels, BitColumn w,
                                              unsigned wLevels,
                                              std::span<const std::uint32_t> classWords,
                                              PairTerms& terms) {
  const unsigned xLast = xLevels - 1;
  const unsigned wLast = wLevels - 1;
  const unsigned size = xLevels * wLevels;
  std::array<std::uint32_t, mostLevels * mostLevels> cells;
  std::array<std::uint32_t, mostLevels * mostLevels> levels;
  std::fill_n(levels.begin(), size, 0);
  Fixed sum = 0;
  for (const std::uint32_t words : classWords) {
    countShared({x.words, xLast}, {w.words, wLast}, words, cells.data());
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
    x = {x.words + (words * xLast), x.margins + xLevels};
    w = {w.words + (words * wLast), w.margins + wLevels};
  }
  return sum - terms.sumOfLevels({levels.data(), size});
}

template <unsigned Levels>
[[gnu::noinline]] Fixed sumOfEqualPair(const BitColumn& x, const BitColumn& w,
                                       std::span<const std::uint32_t> classWords,
                                       PairTerms& terms) {
  return sumOfPair(x, Levels, w, Levels, classWords, terms);
}

}  // namespace

BitLayout::BitLayout(const Classes& classes) : classCounts_(classes.counts) {
  std::vector<std::uint32_t> next;
  for (const std::uint32_t rows : classes.counts) {
    next.push_back(words_ * wordBits);
    classWords_.push_back((rows + wordBits - 1) / wordBits);
    words_ += classWords_.back();
  }
  if (classes.size() == 1) return;
  places_.resize(classes.rows());
  for (std::uint32_t row = 0; row < classes.rows(); ++row)
    places_[row] = next[classes.codes[row]]++;
}

bool BitLayout::suits(const Codes& codes) const {
  if (codes.levels > mostLevels) return false;
  const std::uint64_t bytes =
      (8ULL * words_ * std::max(codes.levels - 1, 1U)) + (4ULL * classes() * codes.levels);
  const std::uint64_t listed = codes.sparse ? codes.sparse->rows.size() : codes.rows;
  return bytes <= std::min(16 * listed, std::uint64_t{2} * codes.rows) + 256;
}

/// Puts each row's level at its place. A sparse column's `rest` trades numbers with the last level.
void BitLayout::arrange(const Codes& codes, std::span<std::uint8_t> arranged) const {
  const auto& values = std::get<std::vector<std::uint8_t>>(codes.values);
  const auto last = static_cast<std::uint8_t>(codes.levels - 1);
  std::ranges::fill(arranged, last);
  if (codes.sparse) {
    const auto& [rows, rest] = *codes.sparse;
    for (std::size_t i = 0; i < rows.size(); ++i) {
      if (values[i] != rest)
        arranged[places_.empty() ? rows[i] : places_[rows[i]]] =
            values[i] == last ? rest : values[i];
    }
  } else if (places_.empty()) {
    std::ranges::copy(values, arranged.begin());
  } else {
    const std::uint8_t* value = values.data();
#pragma clang loop unroll_count(8)
    for (const std::uint32_t place : places_) arranged[place] = *value++;
  }
}

void BitLayout::pack(const Codes& codes, const BitColumn& column,
                     Scratch<std::uint8_t>& scratch) const {
  const auto arranged = scratch.take(std::size_t{words_} * wordBits);
  arrange(codes, arranged);
  const unsigned last = column.levels - 1;
  std::uint32_t* margin = column.margins;
  for (std::uint32_t code = 0, first = 0; code < classes(); first += classWords_[code++]) {
    std::uint32_t left = classCounts_[code];
    for (unsigned level = 0; level < last; ++level) {
      std::uint32_t rows = 0;
      for (std::uint32_t word = first; word < first + classWords_[code]; ++word) {
        const std::uint64_t bits = matches(&arranged[word * wordBits], level);
        column.words[(word * last) + level] = bits;
        rows += std::popcount(bits);
      }
      *margin++ = rows;
      left -= rows;
    }
    *margin++ = left;
  }
}

Fixed BitLayout::sum(const BitColumn& x, const BitColumn& w, PairTerms& terms) const {
  switch (x.levels == w.levels ? x.levels : 0) {
    case 2:
      return sumOfEqualPair<2>(x, w, classWords_, terms);
    case 3:
      return sumOfEqualPair<3>(x, w, classWords_, terms);
    case 4:
      return sumOfEqualPair<4>(x, w, classWords_, terms);
    default:
      return sumOfPair(x, x.levels, w, w.levels, classWords_, terms);
  }
}

}  // namespace infogain
