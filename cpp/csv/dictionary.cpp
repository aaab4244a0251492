#include "csv/dictionary.hpp"

// Otherwise xxHash takes Emscripten's imitation of NEON, which does not compile there.
#define XXH_HAS_INCLUDE(header) 0
#include <xxhash.h>

#include <algorithm>
#include <array>
#include <utility>

#include "core/limits.hpp"
#include "core/simd.hpp"
#include "table/column.hpp"

namespace infogain::csv {
namespace {

/// WebAssembly's `memcmp` takes a byte at a time.
bool sameText(std::string_view a, std::string_view b) {
  const std::size_t size = a.size();
  if (size != b.size()) return false;
  const auto sameAt = [&]<class Word>(Word, std::size_t at) {
    return simd::load<Word>(&a[at]) == simd::load<Word>(&b[at]);
  };
  if (size < 4) return a[0] == b[0] && a[size / 2] == b[size / 2] && a[size - 1] == b[size - 1];
  if (size < 8) return sameAt(std::uint32_t{}, 0) && sameAt(std::uint32_t{}, size - 4);
  for (std::size_t at = 0; at + 8 < size; at += 8) {
    if (!sameAt(std::uint64_t{}, at)) return false;
  }
  return sameAt(std::uint64_t{}, size - 8);
}

}  // namespace

void Dictionary::encode(std::span<const std::string_view> texts, std::uint32_t* codes) {
  if (slots_.empty()) grow();
  constexpr std::size_t batch = 64;
  constexpr std::size_t slotsInCache = 1U << 14U;
  for (std::size_t first = 0; first < texts.size(); first += batch) {
    const std::size_t last = std::min(first + batch, texts.size());
    for (std::size_t i = first; i < last; ++i)
      codes[i] = static_cast<std::uint32_t>(XXH3_64bits(texts[i].data(), texts[i].size()));
    if (slots_.size() > slotsInCache) {
      // Fetching a batch's slots together overlaps the cache misses.
      std::uint32_t touched = 0;
      for (std::size_t i = first; i < last; ++i)
        touched |= slots_[codes[i] & (slots_.size() - 1)].entry;
      [[maybe_unused]] const volatile std::uint32_t kept = touched;
    }
    for (std::size_t i = first; i < last; ++i)
      codes[i] = texts[i].empty() ? missingCode : find(texts[i], codes[i]);
  }
}

std::uint32_t Dictionary::find(std::string_view text, std::uint32_t hash) {
  const std::size_t mask = slots_.size() - 1;
  std::size_t at = hash & mask;
  for (; slots_[at].entry != 0; at = (at + 1) & mask) {
    const Slot slot = slots_[at];
    if (slot.hash == hash && sameText(texts_[slot.entry - 1], text)) return slot.entry - 1;
  }
  if (texts_.size() == limits::levels.most) limits::levels.refuse();
  texts_.add(text);
  slots_[at] = {hash, texts_.size()};
  // A small table is kept sparse for speed, and a large one dense for memory.
  constexpr std::size_t smallTable = 1U << 10U;
  if (texts_.size() > slots_.size() / 4 * (slots_.size() < smallTable ? 1 : 3)) grow();
  return texts_.size() - 1;
}

void Dictionary::grow() {
  const auto old =
      std::exchange(slots_, std::vector<Slot>(std::max<std::size_t>(16, 2 * slots_.size())));
  const std::size_t mask = slots_.size() - 1;
  for (const Slot slot : old) {
    if (slot.entry == 0) continue;
    std::size_t at = slot.hash & mask;
    while (slots_[at].entry != 0) at = (at + 1) & mask;
    slots_[at] = slot;
  }
}

void Dictionary::expectGrowth(double factor) {
  constexpr std::size_t large = 4U << 20U;
  constexpr double mostAtOnce = 16;
  constexpr double mostBytes = 2e9;
  const auto size = static_cast<double>(texts_.bytes());
  if (size < large || size * std::min(factor, 2.0) < static_cast<double>(reservedBytes_)) return;
  const double wanted = size * std::min(1.1 * factor, mostAtOnce);
  reservedBytes_ = static_cast<std::size_t>(std::min(wanted, mostBytes));
  texts_.reserve(reservedBytes_);
}

std::size_t Dictionary::bytes() const {
  return std::max(texts_.bytes(), reservedBytes_) + texts_.size() * sizeof(std::uint32_t) +
         slots_.size() * sizeof(Slot);
}

TextList Dictionary::release() {
  slots_ = std::vector<Slot>();
  return std::move(texts_);
}

}  // namespace infogain::csv
