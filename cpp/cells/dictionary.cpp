#include "cells/dictionary.hpp"

// Otherwise xxHash takes Emscripten's imitation of NEON, which does not compile there.
#define XXH_HAS_INCLUDE(header) 0
#include <xxhash.h>

#include <algorithm>
#include <array>
#include <cassert>
#include <utility>

#include "core/limits.hpp"
#include "core/simd.hpp"
#include "table/column.hpp"

namespace infogain::cells {
namespace {

/// WebAssembly's `memcmp` takes a byte at a time.
bool sameText(std::string_view a, std::string_view b) {
  const std::size_t size = a.size();
  assert(size > 0);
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

void Dictionary::encode(const Texts& texts, std::uint32_t* codes) {
  constexpr std::size_t batch = HashIndex::maxFetched;
  std::array<std::uint32_t, batch> unknown;
  std::array<std::uint32_t, batch> hashes;
  for (std::size_t first = 0; first < texts.size(); first += batch) {
    const std::size_t count =
        short_.lookUp(texts, {first, std::min(first + batch, texts.size())}, codes, unknown.data());
    for (std::size_t i = 0; i < count; ++i)
      hashes[i] = XXH3_64bits(texts[unknown[i]].data(), texts[unknown[i]].size());
    index_.fetch({hashes.data(), count},
                 [&](std::uint32_t code) { return texts_[code].front() + texts_[code].back(); });
    for (std::size_t i = 0; i < count; ++i) {
      const std::string_view& text = texts[unknown[i]];
      const std::uint32_t code = codes[unknown[i]] =
          text.empty() ? missingCode : find(text, hashes[i]);
      short_.remember(text, texts.buffer, code, texts_.size());
    }
  }
}

inline std::uint32_t Dictionary::find(const std::string_view& text, std::uint32_t hash) {
  const std::uint32_t code =
      index_.numberOf(hash, [&](std::uint32_t known) { return sameText(texts_[known], text); });
  if (code < texts_.size()) return code;
  if (code == limits::levels.most) limits::levels.refuse();
  texts_.add(text);
  return code;
}

TextList Dictionary::release() {
  index_ = {};
  short_ = {};
  return std::move(texts_);
}

}  // namespace infogain::cells
