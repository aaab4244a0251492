#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "core/block.hpp"
#include "csv/text.hpp"

namespace infogain::csv {

/// Remembers the codes of short texts, which most labels are. Each is one vector, so looking it up
/// has no branch and follows no pointer. It may forget any of them.
class ShortLabels {
 public:
  /// Writes the codes that it knows of a block of texts. It lists the places of the others in
  /// `unknown`, and returns how many those are.
  std::size_t lookUp(const Texts& texts, Block block, std::uint32_t* codes,
                     std::uint32_t* unknown) const;

  /// `labels` is the number of codes that there are so far.
  void remember(std::string_view text, std::string_view surroundings, std::uint32_t code,
                std::size_t labels);

  [[nodiscard]] std::size_t bytes() const { return entries_.size() * sizeof(Entry); }

 private:
  struct Entry {
    std::uint64_t low;
    std::uint64_t high;
    std::uint32_t code;
  };

  /// Empty once there are too many labels for it to help.
  std::vector<Entry> entries_;
};

}  // namespace infogain::csv
