#include "rank/fingerprint.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <functional>
#include <numeric>
#include <span>

#include "core/random.hpp"
#include "core/simd.hpp"

// Both ways hash each level's set of rows and add up the results, so no level's name matters.
namespace infogain {
namespace {

/// A row's key is the step between two scrambled numbers, so all rows' keys sum to the last one.
Task<std::uint64_t> byRowKeys(Context& context, const Codes& codes,
                              RawVector<std::uint64_t>& sums) {
  sums.assign(codes.levels, 0);
  co_await context.inBlocks(codes.stored(), [&](Block block) {
    codes.forEach(block, [sumOf = sums.data()](std::uint32_t row, std::uint32_t level) {
      sumOf[level] += scramble(row + 1) - scramble(row);
    });
  });
  if (codes.sparse)
    sums[codes.sparse->rest] += scramble(codes.rows) - std::reduce(sums.begin(), sums.end());
  std::uint64_t hash = 0;
  // An empty level adds nothing, for zero scrambles to zero.
  for (const std::uint64_t sum : sums) hash += scramble(sum);
  co_return hash;
}

/// Far quicker for a few levels: it packs a level's rows into bits, 128 at a time.
template <class Code>
std::uint64_t byBits(std::span<const Code> codes, Code level) {
  using Sixteen = Code __attribute__((vector_size(16 * sizeof(Code))));
  using Bytes = std::uint8_t __attribute__((vector_size(16)));
  std::uint64_t hash = 0;
  const auto hashBlock = [&](const Code* block) {
    Bytes bits{};
#pragma unroll
    for (std::size_t i = 0; i < 128; i += 16) {
      Sixteen some;
      std::memcpy(&some, block + i, sizeof some);
      bits = bits + bits - __builtin_convertvector(some == level, Bytes);
    }
    const auto words = __builtin_bit_cast(simd::Longs, bits);
    hash = scramble(hash + words[0] + scramble(words[1] + 0x9e3779b97f4a7c15U));
  };

  std::size_t row = 0;
  for (; row + 128 <= codes.size(); row += 128) hashBlock(&codes[row]);
  std::array<Code, 128> tail{};
  tail.fill(static_cast<Code>(level + 1));
  std::ranges::copy(codes.subspan(row), tail.begin());
  hashBlock(tail.data());
  return hash;
}

}  // namespace

Task<std::uint64_t> Fingerprinter::of(Context& context, const Codes& codes,
                                      std::span<const std::uint32_t> levelCounts) {
  constexpr std::ptrdiff_t fewLevels = 32;
  if (codes.sparse || std::ranges::count_if(levelCounts, std::identity()) > fewLevels)
    co_return co_await byRowKeys(context, codes, sums_);
  std::uint64_t hash = 0;
  for (std::size_t level = 0; level < levelCounts.size(); ++level) {
    if (levelCounts[level] == 0) continue;
    hash += std::visit(
        [&]<class Code>(const RawVector<Code>& values) {
          return byBits(std::span(values), static_cast<Code>(level));
        },
        codes.values);
    co_await context.checkpoint(codes.rows / 16);
  }
  co_return hash;
}

}  // namespace infogain
