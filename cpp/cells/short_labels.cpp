#include "cells/short_labels.hpp"

#include <algorithm>
#include <bit>
#include <memory>
#include <numeric>

#include "cells/byte_block.hpp"

namespace infogain::cells {
namespace {

constexpr std::size_t longest = sizeof(Bytes) - 1;
constexpr std::size_t maxSlots = 1U << 16U;

bool isReadable(std::string_view text, std::string_view buffer) {
  const auto at =
      std::bit_cast<std::uintptr_t>(text.data()) - std::bit_cast<std::uintptr_t>(buffer.data());
  return at < std::max(buffer.size(), longest) - longest;
}

}  // namespace

inline ShortLabels::Key ShortLabels::Key::of(std::string_view text) {
  const auto halves =
      __builtin_bit_cast(simd::Longs, simd::load<Bytes>(std::to_address(text.begin())) &
                                          firstLanes(std::min(text.size(), longest)));
  return {static_cast<std::uint64_t>(halves[0]),
          halves[1] | std::uint64_t{std::min(text.size(), longest + 1)} << 56U};
}

inline std::uint32_t ShortLabels::Key::hash() const {
  return (((low ^ low >> 29U) + std::rotl(high, 23)) * 0x9e3779b97f4a7c15U) >> 48U;
}

std::size_t ShortLabels::lookUp(const Texts& texts, Block block, std::uint32_t* codes,
                                std::uint32_t* unknown) const {
  if (slots_.empty()) {
    std::iota(unknown, unknown + block.size(), block.first);
    return block.size();
  }
  const std::uint16_t* const slots = slots_.data();
  const Key* const keys = keys_.data();
  const std::size_t mask = slots_.size() - 1;
  const Texts all = texts;
  std::size_t count = 0;
  for (const std::size_t i : block) {
    std::uint64_t differences = 1;
    if (isReadable(all[i], all.buffer)) [[likely]] {
      const Key key = Key::of(all[i]);
      const std::uint32_t slot = slots[key.hash() & mask];
      codes[i] = slot - 1;
      differences = (keys[slot].low ^ key.low) | (keys[slot].high ^ key.high);
    }
    unknown[count] = i;
    count += differences == 0 ? 0 : 1;
  }
  return count;
}

void ShortLabels::remember(const std::string_view& text, const std::string_view& buffer,
                           std::uint32_t code, std::size_t labels) {
  if (labels > maxSlots / 4) {
    if (!slots_.empty()) *this = {};
    return;
  }
  if (text.size() > longest || !isReadable(text, buffer)) return;
  const std::size_t size = std::min(std::bit_ceil(16 * (labels + 1)), maxSlots);
  if (slots_.size() < size) slots_.assign(size, 0);
  keys_.resize(labels + 1);
  const std::uint32_t slot = code + 1;
  keys_[slot] = Key::of(text);
  slots_[keys_[slot].hash() & (slots_.size() - 1)] = slot;
}

}  // namespace infogain::cells
