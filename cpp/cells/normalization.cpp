#include "cells/normalization.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <memory>
#include <utility>

#include "cells/byte_block.hpp"
#include "cells/dictionary.hpp"

namespace infogain {
namespace {

using namespace cells;

/// False where every character is from a common script that NFC leaves alone.
bool mayChangeInNfc(std::string_view text) {
  // By the first two bytes: Latin, Greek, Cyrillic, punctuation, most kana, Han, Hangul and emoji.
  static constexpr auto stable = [] {
    std::array<std::uint64_t, 64> secondsByFirst{};
    for (const auto& [first, last] : {std::pair{0xc280U, 0xcbbfU},
                                      {0xce88, 0xd281},
                                      {0xd28a, 0xd4bf},
                                      {0xe1b8, 0xe1bb},
                                      {0xe281, 0xe282},
                                      {0xe381, 0xe381},
                                      {0xe383, 0xe9bf},
                                      {0xeab0, 0xed9d},
                                      {0xf09f, 0xf09f}}) {
      for (unsigned pair = first; pair <= last; ++pair) {
        if ((pair & 0xc0U) == 0x80)
          secondsByFirst[(pair >> 8U) % 64] |= std::uint64_t{1} << (pair % 64);
      }
    }
    return secondsByFirst;
  }();
  for (std::size_t start = 0; start < text.size(); start += ByteBlock::size) {
    const ByteBlock block(text, start);
    for (std::uint64_t leads = block.findNonAscii() & ~block.findBelow('\xcc'); leads != 0;
         leads &= leads - 1) {
      const std::size_t at = start + std::countr_zero(leads);
      if (at + 1 < text.size() && (stable[text[at] & 63] >> (text[at + 1] & 63) & 1U) == 0)
        return true;
    }
  }
  return false;
}

/// Splits off the normal form of `label`, which may itself have several lines.
std::string_view takeLinesOf(std::string_view label, std::string_view& lines) {
  std::size_t end = 0;
  for (auto left = std::ranges::count(label, '\n'); left >= 0; --left)
    end = lines.find('\n', end) + 1;
  return std::exchange(lines, lines.substr(end)).substr(0, end - 1);
}

/// Codes in rising order, each with its label's normal form.
using Changes = std::vector<std::pair<std::uint32_t, std::string>>;

/// The host normalizes a block's labels in one call, joined by LF, which nothing composes with.
void findChanges(const TextList& texts, Block block, const Normalize& normalize, Changes& changes) {
  if (!mayChangeInNfc(texts.joined(block))) return;
  std::string lines;
  std::vector<std::uint32_t> codes;
  for (const std::size_t code : block) {
    if (mayChangeInNfc(texts[code])) (lines += texts[codes.emplace_back(code)]) += '\n';
  }
  const std::string normal = normalize(lines);
  if (normal == lines) return;
  std::string_view rest = normal;
  for (const std::uint32_t code : codes) changes.emplace_back(code, takeLinesOf(texts[code], rest));
}

}  // namespace

std::string inNfc(std::string_view text, const Normalize& normalize) {
  return mayChangeInNfc(text) ? normalize(text) : std::string(text);
}

Task<> mergeEquivalentLabels(Context& context, Column& column, const Normalize& normalize) {
  auto* labels = std::get_if<Labels>(&column.cells);
  if (!labels) co_return;
  const TextList& texts = *labels->labels;
  const Steps eachLabel{texts.size(), 1 + (texts.joined().size() / (texts.size() + 1))};
  Changes changes;
  co_await context.inBlocks(eachLabel,
                            [&](Block block) { findChanges(texts, block, normalize, changes); });
  if (changes.empty()) co_return;

  Dictionary merged;
  RawVector<std::uint32_t> newCodes(texts.size());
  auto change = changes.begin();
  co_await context.inBlocks(eachLabel, [&](Block block) {
    for (const std::size_t code : block) {
      const bool isChanged = change != changes.end() && change->first == code;
      newCodes[code] = merged.encode(isChanged ? change++->second : texts[code]);
    }
  });
  if (merged.texts().size() < texts.size()) {
    RawVector<std::uint32_t> codes(column.rows);
    renumber(labels->codes, newCodes, codes);
    labels->codes = std::move(codes);
  }
  labels->labels = std::make_shared<TextList>(merged.release());
}

}  // namespace infogain
