#include "rank/bit_layout.hpp"

#include <algorithm>
#include <array>
#include <numeric>

namespace infogain {
namespace {

using bits::chunkBits;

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

void BitLayout::layOut(const Classes& classes) {
  classCounts_ = classes.counts;
  std::vector<std::uint32_t> next;
  for (const std::uint32_t rows : classes.counts) {
    next.push_back(chunks_ * chunkBits);
    classChunks_.push_back((rows + chunkBits - 1) / chunkBits);
    chunks_ += classChunks_.back();
  }
  if (classes.size() == 1) return;
  places_.resize(classes.rows());
  byClass_.resize(classes.rows());
  std::vector<std::uint32_t> ends(classes.size());
  std::exclusive_scan(classes.counts.begin(), classes.counts.end(), ends.begin(), 0U);
  for (std::uint32_t row = 0; row < classes.rows(); ++row) {
    places_[row] = next[classes.codes[row]]++;
    byClass_[ends[classes.codes[row]]++] = row;
  }
}

bool BitLayout::suits(const Codes& codes) const {
  if (codes.levels > BitColumn::mostLevels ||
      !std::holds_alternative<RawVector<std::uint8_t>>(codes.values))
    return false;
  const std::uint64_t bytes =
      (16ULL * chunks_ * std::max(codes.levels - 1, 1U)) + (4ULL * classes() * codes.levels);
  return bytes <= std::min(std::uint64_t{16} * codes.stored(), std::uint64_t{2} * codes.rows) + 256;
}

/// Puts each row's level at its place. The padding has the last level, which needs no bitset.
void BitLayout::arrange(const Codes& codes, RawVector<std::uint8_t>& arranged) const {
  const auto& values = std::get<RawVector<std::uint8_t>>(codes.values);
  const auto last = static_cast<std::uint8_t>(codes.levels - 1);
  arranged.assign(std::size_t{chunks_} * chunkBits, last);
  if (codes.sparse) {
    const auto& [rows, rest] = *codes.sparse;
    for (std::uint32_t code = 0, first = 0; code < classes(); first += classChunks_[code++])
      std::fill_n(arranged.data() + (first * chunkBits), classCounts_[code], rest);
    for (std::size_t i = 0; i < values.size(); ++i)
      arranged[places_.empty() ? rows[i] : places_[rows[i]]] = values[i];
    return;
  }
  const std::uint32_t* rows = byClass_.data();
  for (std::uint32_t code = 0, first = 0; code < classes(); first += classChunks_[code++]) {
    gather(values.data(), {rows, classCounts_[code]}, arranged.data() + (first * chunkBits));
    rows += classCounts_[code];
  }
}

void BitLayout::pack(const Codes& codes, const BitColumn& column,
                     RawVector<std::uint8_t>& arranged) const {
  const bool isArranged = !codes.sparse && places_.empty();
  if (!isArranged) arrange(codes, arranged);
  const std::span<const std::uint8_t> levels = isArranged ? std::get<0>(codes.values) : arranged;
  for (std::uint32_t code = 0, first = 0; code < classes(); first += classChunks_[code++]) {
    std::uint32_t* const margins = column.margins + (code * column.levels);
    for (std::uint32_t level = 0; level < column.levels; ++level)
      margins[level] = level + 1 == column.levels ? classCounts_[code] : 0;
    for (std::uint32_t chunk = 0; chunk < classChunks_[code]; ++chunk)
      packChunk(levels, first + chunk, column, margins);
  }
}

}  // namespace infogain
