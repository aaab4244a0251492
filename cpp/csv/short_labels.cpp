#include "csv/short_labels.hpp"

#include <algorithm>
#include <bit>
#include <memory>
#include <numeric>

#include "csv/bytes.hpp"
#include "table/column.hpp"

namespace infogain::csv {
namespace {

constexpr std::size_t longest = sizeof(Bytes) - 1;
constexpr std::size_t mostEntries = 1U << 14U;

struct Key {
  /// The text's first 15 bytes, and its size.
  explicit Key(std::string_view text) {
    const auto halves =
        __builtin_bit_cast(simd::Longs, simd::load<Bytes>(std::to_address(text.begin())) &
                                            firstLanes(std::min(text.size(), longest)));
    low = halves[0];
    high = halves[1] | std::uint64_t{std::min(text.size(), longest + 1)} << 56U;
  }

  /// Mask it to get its place.
  [[nodiscard]] std::uint32_t hash() const {
    return (((low ^ low >> 29U) + std::rotl(high, 23)) * 0x9e3779b97f4a7c15U) >> 50U;
  }

  std::uint64_t low;
  std::uint64_t high;
};

bool isReadable(std::string_view text, std::string_view surroundings) {
  const auto at = std::bit_cast<std::uintptr_t>(text.data()) -
                  std::bit_cast<std::uintptr_t>(surroundings.data());
  return at < std::max(surroundings.size(), longest) - longest;
}

}  // namespace

std::size_t ShortLabels::lookUp(const Texts& texts, Block block, std::uint32_t* codes,
                                std::uint32_t* unknown) const {
  if (entries_.empty()) {
    std::iota(unknown, unknown + block.size(), block.first);
    return block.size();
  }
  const std::span<const Entry> entries = entries_;
  const Texts all = texts;
  std::size_t count = 0;
  for (const std::size_t i : block) {
    std::uint64_t differences = 1;
    if (isReadable(all[i], all.surroundings)) [[likely]] {
      const Key key(all[i]);
      const Entry& entry = entries[key.hash() & (entries.size() - 1)];
      codes[i] = entry.code;
      differences = (entry.low ^ key.low) | (entry.high ^ key.high);
    }
    unknown[count] = i;
    count += differences == 0 ? 0 : 1;
  }
  return count;
}

void ShortLabels::remember(std::string_view text, std::string_view surroundings, std::uint32_t code,
                           std::size_t labels) {
  if (labels > mostEntries / 2) {
    if (!entries_.empty()) entries_ = std::vector<Entry>();
    return;
  }
  if (text.size() > longest || !isReadable(text, surroundings)) return;
  // A blank entry is the empty text, which is missing.
  const std::size_t size = std::min(std::bit_ceil(8 * labels), mostEntries);
  if (entries_.size() < size) entries_.assign(size, {0, 0, missingCode});
  const Key key(text);
  entries_[key.hash() & (entries_.size() - 1)] = {key.low, key.high, code};
}

}  // namespace infogain::csv
