#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>

#include "cells/short_labels.hpp"
#include "core/hash_index.hpp"
#include "table/text_list.hpp"

namespace infogain::cells {

/// Dictionary encoding: gives each distinct text a code, in order of first appearance.
class Dictionary {
 public:
  /// Writes each text's code, and `missingCode` for an empty one.
  void encode(const Texts& texts, std::uint32_t* codes);

  std::uint32_t encode(std::string_view text) {
    std::uint32_t code = 0;
    encode({{&text, 1}, {}}, &code);
    return code;
  }

  /// Says that it may come to `factor` times its size.
  void expectGrowth(double factor) { growth_ = factor; }

  /// Await it before each block of texts, so that a large dictionary grows with pauses.
  Task<> keepRoom(Context& context) { return texts_.keepRoom(context, growth_); }

  [[nodiscard]] const TextList& texts() const { return texts_; }
  [[nodiscard]] std::size_t bytes() const {
    return texts_.footprint() + index_.bytes() + short_.bytes();
  }

  /// Hands over the texts, and frees the rest.
  TextList release();

 private:
  std::uint32_t find(const std::string_view& text, std::uint32_t hash);

  TextList texts_;
  HashIndex index_;
  ShortLabels short_;
  double growth_ = 2;
};

}  // namespace infogain::cells
