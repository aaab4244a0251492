#include "csv/utf8.hpp"

#include <bit>
#include <utility>

#include "cells/byte_block.hpp"
#include "csv/options.hpp"

namespace infogain::csv {
namespace {

/// The bytes that cannot follow the three before them in UTF-8, as bits. It reads those three too.
std::uint64_t invalidBytesIn(const char* block) {
  const auto byte = [](unsigned value) { return static_cast<signed char>(value); };
  std::uint64_t invalid = 0;
  for (std::size_t at = 0; at < ByteBlock::size; at += sizeof(Bytes)) {
    const auto back = [&](int count) { return simd::load<Bytes>(block + at - count); };
    const auto startsWith = [&](Bytes bytes, unsigned bits) {
      return (bytes & byte(bits)) == byte(bits);
    };
    const Bytes own = back(0);
    const Bytes last = back(1);
    const Bytes mustContinue =
        startsWith(last, 0xc0) | startsWith(back(2), 0xe0) | startsWith(back(3), 0xf0);
    // Written too long, a surrogate, or past U+10FFFF.
    const Bytes isOutOfRange =
        ((last & byte(0xfe)) == byte(0xc0)) | ((last > byte(0xf4)) & (last < 0)) |
        (last == (own < byte(0xa0) ? Bytes{} + byte(0xe0) : Bytes{} + byte(0xed))) |
        (last == (own < byte(0x90) ? Bytes{} + byte(0xf0) : Bytes{} + byte(0xf4)));
    invalid |= std::uint64_t{bitsOf((mustContinue ^ (own < byte(0xc0))) | isOutOfRange)} << at;
  }
  return invalid;
}

}  // namespace

std::size_t findInvalidUtf8(std::string_view text) {
  constexpr std::size_t before = 3;
  std::uint64_t wideBefore = 0;
  // The zero after the text shows up a character that is cut short.
  for (std::size_t start = 0; start <= text.size(); start += ByteBlock::size) {
    const std::uint64_t wide = ByteBlock(text, start).findNonAscii();
    if ((std::exchange(wideBefore, wide >> 63U) | wide) == 0) continue;
    const char* block = text.data() + start;
    std::array<char, before + ByteBlock::size> padded;
    if (start == 0 || text.size() - start < ByteBlock::size) {
      const std::size_t known = std::min(start, before);
      padded.fill(0);
      std::ranges::copy(text.substr(start - known, known + ByteBlock::size),
                        &padded[before - known]);
      block = &padded[before];
    }
    if (const std::uint64_t invalid = invalidBytesIn(block)) {
      const std::size_t at = start + std::countr_zero(invalid);
      return at < text.size() && !isAscii(text[at]) ? at : at - 1;
    }
  }
  return npos;
}

}  // namespace infogain::csv
