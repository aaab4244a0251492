#include "info/codes.hpp"

#include <algorithm>

namespace infogain {

void Codes::resize(std::size_t count, std::uint32_t levelCount) {
  const auto resizeAs = [&]<class Code>(Code) {
    if (!std::holds_alternative<RawVector<Code>>(values)) values = RawVector<Code>();
    renew(std::get<RawVector<Code>>(values), count);
  };
  levels = levelCount;
  if (levels <= 1U << 8U) {
    resizeAs(std::uint8_t{});
  } else if (levels <= 1U << 16U) {
    resizeAs(std::uint16_t{});
  } else {
    resizeAs(std::uint32_t{});
  }
}

void Codes::assign(std::span<const std::uint32_t> wide, std::uint32_t levelCount) {
  resize(wide.size(), levelCount);
  const auto narrow = [last = levels - 1](std::uint32_t code) { return std::min(code, last); };
  std::visit([&](auto& codes) { std::ranges::transform(wide, codes.begin(), narrow); }, values);
}

std::uint32_t Codes::stored() const {
  return std::visit([](const auto& codes) { return codes.size(); }, values);
}

RawVector<std::uint32_t> Codes::expand() const {
  RawVector<std::uint32_t> all(rows);
  if (sparse) all.assign(rows, sparse->rest);
  forEach({0, stored()},
          [levelOf = all.data()](std::uint32_t row, std::uint32_t level) { levelOf[row] = level; });
  return all;
}

Task<> Codes::countStored(Context& context, RawVector<std::uint32_t>& counts) const {
  counts.assign(levels, 0);
  co_await context.inBlocks(stored(), [&](Block block) {
    forEach(block,
            [rowsOf = counts.data()](std::uint32_t, std::uint32_t level) { ++rowsOf[level]; });
  });
}

Task<RawVector<std::uint32_t>> Codes::levelCounts(Context& context) const {
  RawVector<std::uint32_t> counts;
  co_await countStored(context, counts);
  if (sparse) counts[sparse->rest] += rows - stored();
  co_return counts;
}

}  // namespace infogain
