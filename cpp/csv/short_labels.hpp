#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "core/block.hpp"
#include "csv/text.hpp"

namespace infogain::csv {

/// Remembers the codes of short texts, which most labels are. Each is one vector, so looking it up
/// has no branch. It may forget any of them.
class ShortLabels {
 public:
  /// Writes the codes that it knows of a block of texts. It lists the places of the others in
  /// `unknown`, and returns how many those are.
  std::size_t lookUp(const Texts& texts, Block block, std::uint32_t* codes,
                     std::uint32_t* unknown) const;

  /// `labels` is the number of codes that there are so far.
  void remember(const std::string_view& text, const std::string_view& surroundings,
                std::uint32_t code, std::size_t labels);

  [[nodiscard]] std::size_t bytes() const {
    return (slots_.size() * sizeof(std::uint16_t)) + (keys_.size() * sizeof(Key));
  }

 private:
  /// A text's first 15 bytes, and its size.
  struct Key {
    static Key of(std::string_view text);
    /// Mask it to get a slot.
    [[nodiscard]] std::uint32_t hash() const;

    std::uint64_t low = 0;
    std::uint64_t high = 0;
  };

  /// Both are empty once there are too many labels for them to help. A slot has a code plus one,
  /// which is its place among the keys. So a blank slot is the empty text, which is missing.
  std::vector<std::uint16_t> slots_;
  std::vector<Key> keys_;
};

}  // namespace infogain::csv
