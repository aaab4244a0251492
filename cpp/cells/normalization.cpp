#include "cells/normalization.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <memory>
#include <utility>

#include "cells/byte_block.hpp"
#include "cells/dictionary.hpp"
#include "cells/number.hpp"

namespace infogain {
namespace {

using namespace cells;

/// Calls `visit(offset)` for each character that NFC may change, until that returns true. Those of
/// the common scripts are passed over.
template <class Visit>
bool anyUnstable(std::string_view text, Visit visit) {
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
      if (at + 1 < text.size() && (stable[text[at] & 63] >> (text[at + 1] & 63) & 1U) == 0 &&
          visit(at))
        return true;
    }
  }
  return false;
}

bool mayChangeInNfc(std::string_view text) {
  return anyUnstable(text, [](std::size_t) { return true; });
}

/// The host takes quadratic time to order a run of combining marks. No word has so long a run.
bool isWorthNormalizing(std::string_view text) {
  constexpr std::size_t maxRun = 1000;
  std::size_t run = 0;
  std::size_t next = npos;
  const bool hasLongRun = anyUnstable(text, [&](std::size_t at) {
    run = at == next ? run + 1 : 1;
    next = at + std::countl_one(static_cast<std::uint8_t>(text[at]));
    return run > maxRun;
  });
  return run > 0 && !hasLongRun;
}

/// Whether `respelled` may change the text. Its wide spaces of three bytes count as unstable.
bool mayNeedRespelling(std::string_view text) {
  for (std::size_t at = 0; at < text.size(); at += ByteBlock::size) {
    const ByteBlock block(text, at);
    if (block.find(exactPrefix) != 0) return true;
    for (std::uint64_t ends = block.find('\xa0'); ends != 0; ends &= ends - 1) {
      if (text.substr(0, at + std::countr_zero(ends)).ends_with('\xc2')) return true;
    }
  }
  return mayChangeInNfc(text);
}

/// The label with plain spaces for no-break and thin ones, and without `exactPrefix`.
std::string respelled(std::string_view text) {
  if (text.starts_with(exactPrefix) && readNumber(text)) text.remove_prefix(1);
  std::string plain;
  while (!text.empty()) {
    const bool isSpace = !isAscii(text[0]) && (take(text, "\u00a0") || take(text, "\u202f") ||
                                               take(text, "\u2009") || take(text, "\u2007"));
    plain += isSpace ? ' ' : text[0];
    if (!isSpace) text.remove_prefix(1);
  }
  return plain;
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
  if (!mayNeedRespelling(texts.joined(block))) return;
  std::vector<std::pair<std::uint32_t, bool>> suspects;
  std::string lines;
  for (const std::size_t code : block) {
    if (!mayNeedRespelling(texts[code])) continue;
    if (suspects.emplace_back(code, isWorthNormalizing(texts[code])).second)
      (lines += texts[code]) += '\n';
  }
  if (!lines.empty()) lines = normalize(lines);
  std::string_view rest = lines;
  for (const auto& [code, isNormalized] : suspects) {
    std::string label = respelled(isNormalized ? takeLinesOf(texts[code], rest) : texts[code]);
    if (label != texts[code]) changes.emplace_back(code, std::move(label));
  }
}

}  // namespace

std::string inNfc(std::string_view text, const Normalize& normalize) {
  return isWorthNormalizing(text) ? normalize(text) : std::string(text);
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
