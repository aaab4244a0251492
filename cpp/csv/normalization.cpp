#include "csv/normalization.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <memory>
#include <utility>

#include "csv/bytes.hpp"
#include "csv/dictionary.hpp"

namespace infogain {
namespace {

using namespace csv;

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
  for (std::size_t start = 0; start < text.size(); start += Stretch::size) {
    const Stretch stretch(text, start);
    for (std::uint64_t leads = stretch.findNonAscii() & ~stretch.findBelow('\xcc'); leads != 0;
         leads &= leads - 1) {
      const std::size_t at = start + std::countr_zero(leads);
      if (at + 1 < text.size() && (stable[text[at] & 63] >> (text[at + 1] & 63) & 1U) == 0)
        return true;
    }
  }
  return false;
}

/// The labels that may change, for one call of the host. Each ends with a line feed, which nothing
/// composes with.
std::string doubtfulLines(const TextList& texts, Block block) {
  std::string lines;
  if (!mayChangeInNfc(texts.joined(block))) return lines;
  for (const std::size_t code : block) {
    if (mayChangeInNfc(texts[code])) (lines += texts[code]) += '\n';
  }
  return lines;
}

/// Takes what became of a label, which may itself have several lines.
std::string_view takeLinesOf(std::string_view label, std::string_view& lines) {
  std::size_t end = 0;
  for (auto left = std::ranges::count(label, '\n'); left >= 0; --left)
    end = lines.find('\n', end) + 1;
  return std::exchange(lines, lines.substr(end)).substr(0, end - 1);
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
  const bool allAreNfc = co_await context.inEveryBlock(eachLabel, [&](Block block) {
    const std::string lines = doubtfulLines(texts, block);
    return lines.empty() || normalize(lines) == lines;
  });
  if (allAreNfc) co_return;

  Dictionary merged;
  RawVector<std::uint32_t> newCodes(texts.size());
  for (Block block{}; eachLabel.advance(block);) {
    const std::string normal = inNfc(doubtfulLines(texts, block), normalize);
    std::string_view lines = normal;
    for (const std::size_t code : block) {
      const std::string_view label = texts[code];
      newCodes[code] = merged.encode(mayChangeInNfc(label) ? takeLinesOf(label, lines) : label);
    }
    co_await merged.keepRoom(context);
    co_await context.checkpoint(block.size() * eachLabel.cellsEach);
  }
  if (merged.texts().size() < texts.size()) {
    RawVector<std::uint32_t> codes(column.rows);
    co_await renumber(context, labels->codes, newCodes, codes);
    labels->codes = std::move(codes);
  }
  labels->labels = std::make_shared<TextList>(merged.release());
}

}  // namespace infogain
