#pragma once

#include <algorithm>
#include <array>
#include <cassert>
#include <cstdint>
#include <span>

#include "core/raw_vector.hpp"

namespace infogain {

/// Numbers distinct things in the order in which they first come. Its user keeps the things.
/// Unlike a library's table, it can prefetch for a run of look-ups.
class HashIndex {
 public:
  static constexpr std::size_t maxFetched = 64;

  [[nodiscard]] std::size_t bytes() const { return slots_.size() * sizeof(Slot); }

  /// The number of the thing with this hash for which `isIt(number)` holds, or else a new one.
  template <class IsIt>
  std::uint32_t numberOf(std::uint32_t hash, IsIt isIt) {
    if (size_ >= mostEntries_) grow();
    const std::size_t mask = slots_.size() - 1;
    std::size_t at = hash & mask;
    for (; slots_[at].entry != 0; at = (at + 1) & mask) {
      if (slots_[at].hash == hash && isIt(slots_[at].entry - 1)) return slots_[at].entry - 1;
    }
    slots_[at] = {hash, ++size_};
    return size_ - 1;
  }

  /// Fetches what the next hashes will need, so that the cache misses overlap: their slots, and by
  /// `touch(number)` the things that they likely are. Short loops keep the most loads in flight.
  template <class Touch>
  void fetch(std::span<const std::uint32_t> hashes, Touch touch) const {
    constexpr std::size_t slotsInCache = 1U << 14U;
    if (slots_.size() <= slotsInCache) return;
    const std::size_t mask = slots_.size() - 1;
    std::uint32_t touched = 0;
    for (const std::uint32_t hash : hashes)
      touched += slots_[hash & mask].hash + slots_[(hash + 7) & mask].hash;

    assert(hashes.size() <= maxFetched);
    std::array<std::uint32_t, maxFetched> numbers;
    std::size_t count = 0;
    for (const std::uint32_t hash : hashes) {
      // A thing is seldom further than this from its first slot.
      constexpr std::uint32_t probes = 4;
      std::uint32_t entry = 0;
      for (std::uint32_t probe = 0; probe < probes; ++probe) {
        const Slot slot = slots_[(hash + probe) & mask];
        entry = std::max(entry, slot.entry & (0U - static_cast<std::uint32_t>(slot.hash == hash)));
      }
      numbers[count] = entry - 1;
      count += entry == 0 ? 0 : 1;
    }
    for (const std::uint32_t number : std::span(numbers).first(count)) touched += touch(number);
    [[maybe_unused]] const volatile std::uint32_t kept = touched;
  }

 private:
  struct Slot {
    std::uint32_t hash;
    /// The number plus one, so that an empty slot is zeros.
    std::uint32_t entry;
  };

  void grow();

  RawVector<Slot> slots_;
  std::uint32_t size_ = 0;
  std::uint32_t mostEntries_ = 0;
};

}  // namespace infogain
