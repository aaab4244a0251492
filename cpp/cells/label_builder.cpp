#include "cells/label_builder.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <memory>
#include <utility>

#include "cells/number.hpp"
#include "cells/text.hpp"
#include "cells/values.hpp"

namespace infogain::cells {
namespace {

/// What follows the last digit of "12.5 kg", if that could be a unit.
std::string_view unitOf(std::string_view text) {
  constexpr std::size_t longest = 12;
  const std::size_t lastDigit = text.find_last_of("0123456789");
  if (lastDigit == npos || !readNumber(text.substr(0, lastDigit + 1))) return {};
  const std::string_view unit = text.substr(lastDigit + 1);
  const std::string_view bare = trimmed(unit);
  const bool isWord = !bare.empty() && (isLetter(bare[0]) || !isAscii(bare[0]));
  return isWord && unit.size() <= longest ? unit : std::string_view();
}

/// The first text of each new code. Booleans such as "TRUE" are put in lower case.
TextList keptLabels(const TextList& texts, std::span<const std::uint32_t> newCodes,
                    const std::array<std::uint32_t, 2>& booleans) {
  TextList labels;
  for (std::uint32_t code = 0; code < texts.size(); ++code) {
    if (newCodes[code] != labels.size()) continue;
    labels.add(newCodes[code] == booleans[0]   ? "false"
               : newCodes[code] == booleans[1] ? "true"
                                               : texts[code]);
  }
  return labels;
}

}  // namespace

void LabelBuilder::add(const Texts& texts) {
  assert(rows_ + texts.size() <= codes_.size());
  dictionary_.encode(texts, codes_.data() + rows_);
  count(texts.size());
}

Task<> LabelBuilder::addCoded(Context& context, std::size_t textCount,
                              FunctionRef<std::string_view(std::uint32_t)> textAt,
                              std::span<const std::uint32_t> indices) {
  constexpr std::uint32_t unseen = missingCode - 1;
  RawVector<std::uint32_t> known;
  known.assign(textCount, unseen);
  for (Block block{}; Steps(indices.size()).advance(block);) {
    const auto some = block.of(indices);
    co_await dictionary_.keepRoom(context);
    std::uint32_t* next = codes_.data() + rows_;
    for (const std::uint32_t index : some) {
      if (index != missingCode && known[index] == unseen)
        known[index] = dictionary_.encode(trimmed(textAt(index)));
      *next++ = index == missingCode ? missingCode : known[index];
    }
    count(some.size());
    co_await context.checkpoint(some.size());
  }
}

/// Types the texts that are new, and tallies the rows that were just encoded.
void LabelBuilder::count(std::size_t rows) {
  const TextList& texts = dictionary_.texts();
  for (auto code = static_cast<std::uint32_t>(shapes_.size()); code < texts.size(); ++code) {
    const Cell cell = readCell(texts[code], rules_, declared_ == Kind::Date);
    shapes_.push_back(cell.shape);
    hasOneShape_ = hasOneShape_ && cell.shape == shapes_[0];
    tally_.marks |= cell.marks;
  }
  const std::span<const std::uint32_t> added(codes_.data() + rows_, rows);
  if (hasOneShape_ && !shapes_.empty()) {
    tally_.counts[static_cast<std::size_t>(shapes_[0])] +=
        rows - std::ranges::count(added, missingCode);
  } else {
    for (const std::uint32_t code : added) {
      if (code != missingCode) ++tally_.counts[static_cast<std::size_t>(shapes_[code])];
    }
  }
  rows_ += rows;
}

std::uint32_t LabelBuilder::firstRowOf(std::uint32_t code) const {
  return code == missingCode ? code : std::ranges::find(codes(), code) - codes().begin();
}

Task<Column> LabelBuilder::finish(Context& context, const ColumnMessages& messages) {
  if (declared_ == Kind::Categorical) co_return co_await asLabels(context, messages);
  const Convention convention = inferConvention(tally_, rules_, declared_);
  auto column =
      co_await (convention.kind == Kind::Categorical ? withoutUnit(context, messages)
                                                     : asValues(context, convention, messages));
  if (column) co_return *std::move(column);
  if (declared_) {
    const std::uint32_t first = std::ranges::find_if_not(shapes_, isMarker) - shapes_.begin();
    messages.refuse(*declared_, {firstRowOf(first), std::string(dictionary_.texts()[first])});
  }
  // Measurements that are mostly "<LOD" should not become labels unremarked.
  const auto numbers = static_cast<std::size_t>(std::ranges::count_if(shapes_, isNumber));
  const auto stray = std::ranges::find_if(shapes_, isText);
  if (convention.kind == Kind::Categorical && tally_[Shape::Code] == 0 && stray != shapes_.end() &&
      numbers > std::max(maxLevels, shapes_.size() / 2)) {
    const std::uint32_t first = stray - shapes_.begin();
    messages.straysMakeLabels(Kind::Numeric, tally_.sum(Shape::Date, Shape::Text),
                              {firstRowOf(first), std::string(dictionary_.texts()[first])});
  }
  co_return co_await asLabels(context, messages);
}

Task<std::optional<Column>> LabelBuilder::asValues(Context& context, const Convention& convention,
                                                   const ColumnMessages& messages) {
  RawVector<double> byCode(shapes_.size());
  ValueScan found;
  co_await context.inBlocks(byCode.size(), [&](Block block) {
    std::vector<std::string_view> texts;
    for (const std::size_t code : block) texts.push_back(dictionary_.texts()[code]);
    found.add(readValues({texts, {}}, block.first, convention, rules_, declared_,
                         block.of(byCode).data()));
  });
  found.tally = tally_;
  found.stray.row = firstRowOf(found.stray.row);
  found.ambiguous.row = firstRowOf(found.ambiguous.row);
  if (!declared_ && !toleratesStrays(convention, tally_, byCode)) {
    messages.straysMakeLabels(convention.kind, convention.straysIn(tally_), found.stray);
    co_return std::nullopt;
  }
  reportValues(convention, found, messages);
  RawVector<double> values(rows_);
  std::ranges::transform(codes(), values.begin(), [&](std::uint32_t code) {
    return code == missingCode ? missingNumber : byCode[code];
  });
  co_return Column{.kind = convention.kind, .cells = Numbers{std::move(values)}};
}

/// The column as numbers, if its texts are all numbers with one and the same unit.
Task<std::optional<Column>> LabelBuilder::withoutUnit(Context& context,
                                                      const ColumnMessages& messages) {
  if (declared_ == Kind::Date || tally_[Shape::Text] <= tally_.filled() / 2) co_return std::nullopt;
  const TextList& texts = dictionary_.texts();
  const std::string_view unit =
      unitOf(texts[std::ranges::find(shapes_, Shape::Text) - shapes_.begin()]);
  // A few cells such as "3a" or "100m" are more likely names.
  if (unit.empty() || (!declared_ && unit == trimmed(unit) && texts.size() <= maxLevels))
    co_return std::nullopt;

  const bool allHaveIt = co_await context.inEveryBlock(texts.size(), [&](Block block) {
    for (const std::size_t code : block) {
      if (shapes_[code] == Shape::Text && trimmed(unitOf(texts[code])) != trimmed(unit))
        return false;
    }
    return true;
  });
  if (!allHaveIt) co_return std::nullopt;
  const auto numberAt = [&](std::uint32_t code) {
    return texts[code].substr(
        0, texts[code].size() - (shapes_[code] == Shape::Text ? trimmed(unit).size() : 0));
  };
  LabelBuilder bare(rules_, Kind::Numeric);
  bare.reserve(rows_);
  co_await bare.addCoded(context, texts.size(), numberAt, codes());
  const Convention convention = inferConvention(bare.tally_, rules_, declared_);
  if (convention.kind != Kind::Numeric) co_return std::nullopt;
  messages.unitDropped(trimmed(unit));
  co_return co_await bare.asValues(context, convention, messages);
}

Task<Column> LabelBuilder::asLabels(Context& context, const ColumnMessages& messages) {
  TextList texts = dictionary_.release();
  if (tally_[Shape::Na] > 0 && !isMissingAmongLabels(Shape::Na, tally_, rules_))
    messages.naIsLabel(firstRowOf(std::ranges::find(shapes_, Shape::Na) - shapes_.begin()));

  // Drop missing markers and merge "True" with "true", without hashing the labels again.
  RawVector<std::uint32_t> newCodes(texts.size());
  std::array<std::uint32_t, 2> booleans{missingCode, missingCode};
  std::uint32_t kept = 0;
  for (std::uint32_t code = 0; code < texts.size(); ++code) {
    const Shape shape = shapes_[code];
    if (shape == Shape::Boolean && !declared_) {
      std::uint32_t& shared = booleans[equalsAnyCase(texts[code], "true") ? 1 : 0];
      newCodes[code] = shared = shared == missingCode ? kept++ : shared;
    } else {
      const bool isMissing = isMarker(shape) && isMissingAmongLabels(shape, tally_, rules_);
      newCodes[code] = isMissing ? missingCode : kept++;
    }
  }
  resizeExactly(codes_, rows_);
  if (kept < texts.size()) renumber(codes_, newCodes, codes_);
  if (kept < texts.size() || booleans[0] != booleans[1])
    texts = keptLabels(texts, newCodes, booleans);
  co_return Column{
      .kind = Kind::Categorical,
      .cells = Labels{std::move(codes_), std::make_shared<TextList>(std::move(texts))}};
}

}  // namespace infogain::cells
