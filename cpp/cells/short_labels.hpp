#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "cells/text.hpp"
#include "core/block.hpp"

namespace infogain::cells {

/// A direct-mapped cache of the codes of texts up to 15 bytes, with a branch-free lookup.
class ShortLabels {
 public:
  /// Writes the codes that it knows of a block of texts. It lists the places of the others in
  /// `unknown`, and returns how many those are.
  std::size_t lookUp(const Texts& texts, Block block, std::uint32_t* codes,
                     std::uint32_t* unknown) const;

  /// `labels` is the number of codes that there are so far.
  void remember(const std::string_view& text, const std::string_view& buffer, std::uint32_t code,
                std::size_t labels);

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

  /// Both are empty once there are too many labels for them to help. A slot holds a code plus one,
  /// as an index into `keys_`. Key 0 is the empty text, so its code wraps to `missingCode`.
  std::vector<std::uint16_t> slots_;
  std::vector<Key> keys_;
};

}  // namespace infogain::cells
