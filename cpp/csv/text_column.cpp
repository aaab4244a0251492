#include "csv/text_column.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <memory>
#include <utility>
#include <vector>

#include "csv/bytes.hpp"
#include "csv/column_builder.hpp"
#include "csv/text.hpp"

namespace infogain {
namespace {

using namespace csv;

std::uint32_t noLine(std::uint32_t) { return 0; }

Task<Column> typeCoded(Context& context, std::string name, std::size_t textCount,
                       FunctionRef<std::string_view(std::uint32_t)> textAt,
                       std::span<const std::uint32_t> codes, std::optional<Kind> declared,
                       Warnings& warnings) {
  const CellRules rules;
  LabelBuilder builder(rules, declared);
  builder.reserve(codes.size());
  co_await builder.addCoded(context, textCount, textAt, codes);
  Column column = co_await builder.finish(context, {name, rules, noLine, warnings});
  column.name = std::move(name);
  column.rows = codes.size();
  column.declared = declared.has_value();
  co_return column;
}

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

}  // namespace

Task<Column> typeTextColumn(Context& context, std::string name, const TextCells& cells,
                            std::optional<Kind> declared, Warnings& warnings) {
  if (cells.codes) {
    const auto textAt = [&](std::uint32_t code) { return cells.texts[code]; };
    co_return co_await typeCoded(context, std::move(name), cells.texts.size(), textAt, *cells.codes,
                                 declared, warnings);
  }

  const auto rows = static_cast<std::uint32_t>(cells.texts.size());
  std::vector<std::string_view> batch(ColumnBuilder::sampleSize);
  const auto batchFrom = [&](std::uint32_t row) {
    const auto texts = cells.texts.subspan(row, std::min<std::size_t>(batch.size(), rows - row));
    std::ranges::transform(texts, batch.begin(), trimmed);
    return std::span(batch).first(texts.size());
  };
  const CellRules rules;
  ColumnBuilder builder(rules, declared);
  builder.guess(batchFrom(0));
  for (;;) {
    builder.reserve(rows);
    for (std::uint32_t row = 0; row < rows; row += batch.size()) {
      builder.expectGrowth(rows / (row + 1.0));
      co_await builder.add(context, row, {batchFrom(row), cells.memory});
      co_await context.checkpoint(batch.size());
    }
    auto column = co_await builder.finish(context, name, rows, noLine, warnings);
    if (column) co_return *std::move(column);
  }
}

Task<Column> withKind(Context& context, const Column& column, Kind kind, Warnings& warnings) {
  const auto* labels = std::get_if<Labels>(&column.cells);
  if (labels && kind != Kind::Categorical) {
    const TextList& texts = *labels->labels;
    const auto textAt = [&](std::uint32_t code) { return texts[code]; };
    co_return co_await typeCoded(context, column.name, texts.size(), textAt, labels->codes, kind,
                                 warnings);
  }
  Column retyped = column;
  retyped.kind = kind;
  co_return retyped;
}

std::string inNfc(std::string_view text, const Normalize& normalize) {
  return mayChangeInNfc(text) ? normalize(text) : std::string(text);
}

Task<> mergeEquivalentLabels(Context& context, Column& column, const Normalize& normalize) {
  auto* labels = std::get_if<Labels>(&column.cells);
  if (!labels) co_return;
  const TextList& texts = *labels->labels;
  const Steps eachLabel{texts.size(), 1 + (texts.joined().size() / (texts.size() + 1))};
  const bool allAreNfc = co_await context.inEveryBlock(eachLabel, [&](Block block) {
    if (!mayChangeInNfc(texts.joined(block))) return true;
    for (const std::size_t code : block) {
      if (mayChangeInNfc(texts[code]) && normalize(texts[code]) != texts[code]) return false;
    }
    return true;
  });
  if (allAreNfc) co_return;

  Dictionary merged;
  RawVector<std::uint32_t> newCodes(texts.size());
  for (std::uint32_t code = 0; code < texts.size(); ++code) {
    newCodes[code] = merged.encode(inNfc(texts[code], normalize));
    co_await merged.keepRoom(context);
    co_await context.checkpoint(eachLabel.cellsEach);
  }
  if (merged.texts().size() < texts.size()) {
    RawVector<std::uint32_t> codes(column.rows);
    co_await renumber(context, labels->codes, newCodes, codes);
    labels->codes = std::move(codes);
  }
  labels->labels = std::make_shared<TextList>(merged.release());
}

}  // namespace infogain
