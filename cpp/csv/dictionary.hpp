#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "table/text_list.hpp"

namespace infogain::csv {

/// Numbers distinct texts in the order in which they first come.
class Dictionary {
 public:
  /// Writes each text's code, and `missingCode` for an empty one.
  void encode(std::span<const std::string_view> texts, std::uint32_t* codes);

  std::uint32_t encode(std::string_view text) {
    std::uint32_t code = 0;
    encode({&text, 1}, &code);
    return code;
  }

  /// Makes room for a large dictionary to grow by `factor`. Growing by doubling would leave as much
  /// memory behind as it holds.
  void expectGrowth(double factor);

  [[nodiscard]] const TextList& texts() const { return texts_; }
  [[nodiscard]] std::size_t bytes() const;

  /// Ends the dictionary.
  TextList release();

 private:
  struct Slot {
    std::uint32_t hash = 0;
    /// The code plus one, so that an empty slot is zeros.
    std::uint32_t entry = 0;
  };

  std::uint32_t find(std::string_view text, std::uint32_t hash);
  void grow();

  TextList texts_;
  std::vector<Slot> slots_;
  std::size_t reservedBytes_ = 0;
};

}  // namespace infogain::csv
