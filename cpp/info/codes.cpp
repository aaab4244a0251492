#include "info/codes.hpp"

namespace infogain {

void Codes::resize(std::size_t count, std::uint32_t levelCount) {
  const auto resizeAs = [&]<class Code>(Code) {
    if (!std::holds_alternative<std::vector<Code>>(values)) values = std::vector<Code>();
    std::get<std::vector<Code>>(values).resize(count);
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

std::vector<std::uint32_t> Codes::expand() const {
  return std::visit(
      [&](const auto& codes) {
        if (!sparse) return std::vector<std::uint32_t>(codes.begin(), codes.end());
        std::vector<std::uint32_t> all(rows, sparse->rest);
        for (std::size_t i = 0; i < codes.size(); ++i) all[sparse->rows[i]] = codes[i];
        return all;
      },
      values);
}

std::vector<std::uint32_t> Codes::levelCounts() const {
  std::vector<std::uint32_t> counts(levels);
  std::visit(
      [&](const auto& codes) {
        for (const auto code : codes) ++counts[code];
      },
      values);
  if (sparse) counts[sparse->rest] += rows - static_cast<std::uint32_t>(sparse->rows.size());
  return counts;
}

}  // namespace infogain
