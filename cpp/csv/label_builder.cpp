#include "csv/label_builder.hpp"

#include <algorithm>
#include <array>
#include <memory>
#include <utility>

#include "csv/number.hpp"
#include "csv/text.hpp"
#include "csv/values.hpp"

namespace infogain::csv {
namespace {

/// What follows the last digit of "12.5 kg", if that could be a unit.
std::string_view unitOf(std::string_view text) {
  constexpr std::size_t longest = 12;
  const std::size_t lastDigit = text.find_last_of("0123456789");
  if (lastDigit == nowhere || !readNumber(text.substr(0, lastDigit + 1))) return {};
  const std::string_view unit = text.substr(lastDigit + 1);
  const std::string_view bare = trimmed(unit);
  const bool isWord = !bare.empty() && (isLetter(bare[0]) || !isAscii(bare[0]));
  return isWord && unit.size() <= longest ? unit : std::string_view();
}

/// The first text of each new code, but for the codes of false and true, which are spelled so.
TextList keptLabels(const TextList& texts, std::span<const std::uint32_t> newCodes,
                    const std::array<std::uint32_t, 2>& booleans) {
  TextList labels;
  labels.reserve(texts.bytes());
  for (std::uint32_t code = 0; code < texts.size(); ++code) {
    if (newCodes[code] != labels.size()) continue;
    labels.add(newCodes[code] == booleans[0]   ? "false"
               : newCodes[code] == booleans[1] ? "true"
                                               : texts[code]);
  }
  return labels;
}

}  // namespace

std::vector<std::string_view> viewsOf(const TextList& texts) {
  std::vector<std::string_view> views(texts.size());
  for (std::uint32_t code = 0; code < texts.size(); ++code) views[code] = texts[code];
  return views;
}

void LabelBuilder::add(std::span<const std::string_view> texts) {
  dictionary_.encode(texts, codes_.data() + rows_);
  count(texts.size());
}

void LabelBuilder::addCoded(std::span<const std::string_view> texts,
                            std::span<const std::uint32_t> indices) {
  constexpr std::uint32_t unseen = missingCode - 1;
  std::vector<std::uint32_t> known(texts.size(), unseen);
  std::uint32_t* next = codes_.data() + rows_;
  for (const std::uint32_t index : indices) {
    if (index != missingCode && known[index] == unseen)
      known[index] = dictionary_.encode(trimmed(texts[index]));
    *next++ = index == missingCode ? missingCode : known[index];
  }
  count(indices.size());
}

/// Types the texts that are new, and tallies the rows that were just encoded.
void LabelBuilder::count(std::size_t rows) {
  const TextList& texts = dictionary_.texts();
  for (auto code = static_cast<std::uint32_t>(shapes_.size()); code < texts.size(); ++code) {
    const Cell cell = readCell(texts[code], rules_, declared_ == Kind::Date);
    shapes_.push_back(cell.shape);
    tally_.marks |= cell.marks;
  }
  for (const std::uint32_t code : std::span(codes_.data() + rows_, rows)) {
    if (code != missingCode) ++tally_.counts[static_cast<std::size_t>(shapes_[code])];
  }
  rows_ += rows;
}

std::uint32_t LabelBuilder::firstRowOf(std::uint32_t code) const {
  return code == missingCode ? code : std::ranges::find(codes(), code) - codes().begin();
}

Column LabelBuilder::finish(const ColumnNotes& notes) {
  if (declared_ == Kind::Categorical) return asLabels(notes);
  const Convention convention = settleConvention(tally_, rules_, declared_);
  if (auto column =
          convention.kind == Kind::Categorical ? withoutUnit(notes) : asValues(convention, notes))
    return *std::move(column);
  if (declared_) {
    const std::uint32_t first = std::ranges::find_if_not(shapes_, isMarker) - shapes_.begin();
    notes.refuse(*declared_, {firstRowOf(first), std::string(dictionary_.texts()[first])});
  }
  // Measurements that are mostly "<LOD" should not become labels unremarked.
  const auto numbers = static_cast<std::size_t>(std::ranges::count_if(shapes_, isNumber));
  const auto stray = std::ranges::find_if(shapes_, isText);
  if (convention.kind == Kind::Categorical && tally_[Shape::Code] == 0 && stray != shapes_.end() &&
      numbers > std::max(mostLevels, shapes_.size() / 2)) {
    const std::uint32_t first = stray - shapes_.begin();
    notes.straysMakeLabels(Kind::Numeric, tally_.sum(Shape::Date, Shape::Text),
                           {firstRowOf(first), std::string(dictionary_.texts()[first])});
  }
  return asLabels(notes);
}

std::optional<Column> LabelBuilder::asValues(const Convention& convention,
                                             const ColumnNotes& notes) {
  const std::vector<std::string_view> texts = viewsOf(dictionary_.texts());
  std::vector<double> byCode(shapes_.size());
  Findings found = readValues({texts, {}}, 0, convention, rules_, declared_, byCode.data());
  found.tally = tally_;
  found.stray.row = firstRowOf(found.stray.row);
  found.doubtful.row = firstRowOf(found.doubtful.row);
  if (!declared_ && !toleratesStrays(convention, tally_, byCode)) {
    notes.straysMakeLabels(convention.kind, convention.straysIn(tally_), found.stray);
    return std::nullopt;
  }
  reportValues(convention, found, notes);
  GrowingArray<double> values;
  values.resize(rows_);
  std::ranges::transform(codes(), values.data(), [&](std::uint32_t code) {
    return code == missingCode ? missingNumber : byCode[code];
  });
  return Column{.kind = convention.kind, .cells = Numbers{values.release(rows_)}};
}

/// The column as numbers, if its texts are all numbers with one and the same unit.
std::optional<Column> LabelBuilder::withoutUnit(const ColumnNotes& notes) {
  if (declared_ == Kind::Date || tally_[Shape::Text] <= tally_.filled() / 2) return std::nullopt;
  const TextList& texts = dictionary_.texts();
  const std::string_view unit =
      unitOf(texts[std::ranges::find(shapes_, Shape::Text) - shapes_.begin()]);
  // A few cells such as "3a" or "100m" are more likely names.
  if (unit.empty() || (!declared_ && unit == trimmed(unit) && texts.size() <= mostLevels))
    return std::nullopt;

  std::vector<std::string_view> numbers;
  for (std::uint32_t code = 0; code < texts.size(); ++code) {
    const bool hasUnit = shapes_[code] == Shape::Text;
    if (hasUnit && trimmed(unitOf(texts[code])) != trimmed(unit)) return std::nullopt;
    numbers.push_back(hasUnit ? texts[code].substr(0, texts[code].size() - trimmed(unit).size())
                              : texts[code]);
  }
  LabelBuilder bare(rules_, Kind::Numeric);
  bare.reserve(rows_);
  bare.addCoded(numbers, codes());
  const Convention convention = settleConvention(bare.tally_, rules_, declared_);
  if (convention.kind != Kind::Numeric) return std::nullopt;
  notes.unitDropped(trimmed(unit));
  return bare.asValues(convention, notes);
}

Column LabelBuilder::asLabels(const ColumnNotes& notes) {
  TextList texts = dictionary_.release();
  if (tally_[Shape::Na] > 0 && !isMissingAmongLabels(Shape::Na, tally_, rules_))
    notes.naIsLabel(firstRowOf(std::ranges::find(shapes_, Shape::Na) - shapes_.begin()));

  // Few labels change, so those are given new codes without hashing the rest again.
  std::vector<std::uint32_t> newCodes(texts.size());
  std::array<std::uint32_t, 2> booleans{missingCode, missingCode};
  std::uint32_t kept = 0;
  for (std::uint32_t code = 0; code < texts.size(); ++code) {
    const Shape shape = shapes_[code];
    if (shape == Shape::Boolean && !declared_) {
      std::uint32_t& shared = booleans[spells(texts[code], "true") ? 1 : 0];
      newCodes[code] = shared = shared == missingCode ? kept++ : shared;
    } else {
      const bool isMissing = isMarker(shape) && isMissingAmongLabels(shape, tally_, rules_);
      newCodes[code] = isMissing ? missingCode : kept++;
    }
  }
  if (kept < texts.size()) {
    for (std::uint32_t& code : codes()) code = code == missingCode ? code : newCodes[code];
  }
  if (kept < texts.size() || booleans[0] != booleans[1])
    texts = keptLabels(texts, newCodes, booleans);
  return {.kind = Kind::Categorical,
          .cells = Labels{codes_.release(rows_), std::make_shared<TextList>(std::move(texts))}};
}

}  // namespace infogain::csv
