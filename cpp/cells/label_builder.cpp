#include "cells/label_builder.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <memory>
#include <utility>

#include "cells/qualifiers.hpp"
#include "cells/text.hpp"

namespace infogain::cells {
namespace {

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

std::shared_ptr<Provenance> provenanceOfLabels(const Tally& tally, const CellRules& rules,
                                               bool isDeclared) {
  const auto provenance = std::make_shared<Provenance>();
  Format& format = provenance->format;
  format = {
      .decimal = rules.decimal ? rules.decimal : rules.usualDecimal,
      .dateOrder = rules.dateOrder,
      .missing = rules.missing,
      .alsoMissing = rules.alsoMissing,
      .keepsCase = rules.saved ? rules.saved->keepsCase : isDeclared && tally[Shape::Boolean] > 0};
  // An ARFF file's label "NA" must stay one in new rows from any source.
  if (rules.replacesMarkers() && !format.missing && tally[Shape::LooseMissing] > 0)
    format.missing.emplace();
  provenance->markerCount = tally[Shape::Missing];
  for (const Shape shape : {Shape::Na, Shape::Dash, Shape::QuestionMark}) {
    if (tally[shape] == 0) continue;
    const bool isMissing = isMissingAmongLabels(shape, tally, rules);
    (isMissing ? provenance->missingMarkers : format.markerLabels).emplace_back(markerOf(shape));
    if (isMissing) provenance->markerCount += tally[shape];
  }
  return provenance;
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
    const Cell cell = readCell(texts[code], rules_, declared_);
    shapes_.push_back(cell.shape);
    hasOneShape_ = hasOneShape_ && cell.shape == shapes_[0];
    tally_.note(cell);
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

Example LabelBuilder::exampleOf(std::uint32_t code) const {
  Example example;
  if (code != missingCode) example.offer(firstRowOf(code), dictionary_.texts()[code]);
  return example;
}

Vocabulary LabelBuilder::vocabulary() {
  if (rowCounts_.empty()) {
    rowCounts_.resize(shapes_.size());
    for (const std::uint32_t code : codes()) {
      if (code != missingCode) ++rowCounts_[code];
    }
  }
  return {dictionary_.texts(), shapes_, rowCounts_, tally_};
}

Task<Column> LabelBuilder::finish(Context& context, const ColumnMessages& messages) {
  if (declared_ == Kind::Categorical) co_return co_await asLabels(context, messages);
  if (auto column = co_await withoutQualifiers(context, messages)) co_return *std::move(column);
  const Convention convention = inferConvention(tally_, rules_, declared_);
  if (convention.kind != Kind::Categorical) {
    RawVector<double> byCode;
    const ValueScan found = co_await scan(context, convention, byCode);
    if (declared_ || !holdsLabels(convention, found, byCode, messages))
      co_return asValues(convention, found, byCode, messages);
    co_return co_await asLabels(context, messages);
  }
  if (declared_)
    messages.refuse(*declared_,
                    exampleOf(std::ranges::find_if_not(shapes_, isMarker) - shapes_.begin()));
  // Measurements that are mostly "<LOD" should not become labels unremarked.
  const auto numbers = static_cast<std::size_t>(std::ranges::count_if(shapes_, isNumber));
  const auto stray = std::ranges::find_if(shapes_, isText);
  if (tally_[Shape::Code] == 0 && stray != shapes_.end() &&
      numbers > std::max(maxLevels, shapes_.size() / 2))
    messages.straysMakeLabels(Kind::Numeric, tally_.sum(Shape::Date, Shape::Text),
                              exampleOf(stray - shapes_.begin()));
  co_return co_await asLabels(context, messages);
}

Task<ValueScan> LabelBuilder::scan(Context& context, const Convention& convention,
                                   RawVector<double>& byCode) {
  byCode.resize(shapes_.size());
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
  co_return found;
}

/// Whether a column that is mostly numbers or dates is labels all the same. If so, it says why.
bool LabelBuilder::holdsLabels(const Convention& convention, const ValueScan& found,
                               std::span<const double> byCode, const ColumnMessages& messages) {
  const bool isNumeric = convention.kind == Kind::Numeric;
  if (!toleratesStrays(convention, tally_, byCode) ||
      (isNumeric && found.hasDigitsInStrays && hasLetteredCodes(vocabulary()))) {
    messages.straysMakeLabels(convention.kind, convention.straysIn(tally_), found.stray);
    return true;
  }
  if (!isNumeric || convention.isAlternate || !found.spellings.mayCollide(1)) return false;
  const auto twins = findRespelledCodes(vocabulary());
  if (twins) messages.respelledCodes(exampleOf(twins->first), exampleOf(twins->second));
  return twins.has_value();
}

Column LabelBuilder::asValues(const Convention& convention, const ValueScan& found,
                              std::span<const double> byCode, const ColumnMessages& messages) {
  reportValues(convention, found, messages);
  RawVector<double> values(rows_);
  std::ranges::transform(codes(), values.begin(), [&](std::uint32_t code) {
    return code == missingCode ? missingNumber : byCode[code];
  });
  return {.kind = convention.kind,
          .cells = Numbers{std::move(values)},
          .provenance = provenanceOf(convention, found, rules_)};
}

/// The column's unit, which may be empty, if its cells are numbers with qualifiers.
Task<std::optional<std::string>> LabelBuilder::findQualifiers(Context& context) {
  const TextList& texts = dictionary_.texts();
  if (declared_ == Kind::Date || tally_[Shape::Text] == 0) co_return std::nullopt;
  if (rules_.saved && (rules_.saved->strict || !rules_.saved->unit.empty()))
    co_return rules_.saved->unit;

  // Unless numbers are there already, the first texts show whether it is worth going on.
  const bool isMostlyNumbers = declared_ || tally_.numbers() > tally_.filled() / 2;
  constexpr std::size_t maxMisses = 100;
  std::size_t misses = 0;
  QualifierTally qualifiers;
  const bool isPossible = co_await context.inEveryBlock({texts.size(), 8}, [&](Block block) {
    for (const std::size_t code : block) {
      if (shapes_[code] != Shape::Text) continue;
      const auto parts = splitQualified(texts[code]);
      const bool goesOn = parts ? qualifiers.add(*parts, vocabulary().rows[code])
                                : ++misses <= maxMisses + (code / 20);
      if (!goesOn && !isMostlyNumbers) return false;
    }
    return true;
  });
  if (!isPossible) co_return std::nullopt;
  const bool hasFewTexts = texts.size() <= maxLevels;
  const std::string_view unit = qualifiers.unit(tally_, declared_.has_value(), hasFewTexts);
  if (!unit.empty()) co_return std::string(unit);

  // "<30" and ">30" alone are labels, and so are "1", "2" and ">2".
  const bool areLevels = hasFewTexts && tally_.decimals() == 0 &&
                         tally_.filled() >= 2 * texts.size() &&
                         !areRare(tally_[Shape::Text], tally_);
  const bool areMeasured = declared_ || (tally_.numbers() > 0 && !areLevels);
  co_return areMeasured&& qualifiers.hasLimitOrFlag() ? std::optional(std::string()) : std::nullopt;
}

/// The column as numbers, if it is that but for a unit, flags or limits.
Task<std::optional<Column>> LabelBuilder::withoutQualifiers(Context& context,
                                                            const ColumnMessages& messages) {
  const auto unit = co_await findQualifiers(context);
  if (!unit) co_return std::nullopt;
  const TextList& texts = dictionary_.texts();
  struct Count {
    std::uint32_t rows = 0;
    std::uint32_t firstCode = missingCode;
  } limits, flags;
  const auto add = [&](Count& count, std::uint32_t code) {
    count = {count.rows + vocabulary().rows[code], std::min(count.firstCode, code)};
  };
  std::vector<std::int8_t> sides(texts.size());
  const auto numberAt = [&](std::uint32_t code) {
    const auto parts = shapes_[code] == Shape::Text ? splitQualified(texts[code]) : std::nullopt;
    if (!parts) return texts[code];
    const bool isFlagged = unit->empty() && parts->hasFlag;
    if (!isFlagged && !parts->suffix.empty() && parts->suffix != *unit) return texts[code];
    if (isFlagged) add(flags, code);
    if (parts->isLimit) add(limits, code);
    sides[code] = static_cast<std::int8_t>(parts->side);
    return parts->number;
  };
  LabelBuilder bare(rules_, declared_);
  bare.reserve(rows_);
  co_await bare.addCoded(context, texts.size(), numberAt, codes());
  const Convention convention = inferConvention(bare.tally_, rules_, declared_);
  if (convention.kind != Kind::Numeric) co_return std::nullopt;
  RawVector<double> bareValues;
  const ValueScan found = co_await bare.scan(context, convention, bareValues);
  if (!declared_ && (!toleratesStrays(convention, bare.tally_, bareValues) ||
                     hasLetteredCodes(bare.vocabulary())))
    co_return std::nullopt;

  if (!unit->empty() && !(rules_.saved && rules_.saved->unit == *unit)) messages.unitDropped(*unit);
  if (limits.rows > 0) messages.limitsKept(limits.rows, exampleOf(limits.firstCode));
  if (flags.rows > 0) messages.flagsDropped(flags.rows, exampleOf(flags.firstCode));
  RawVector<double> byCode(texts.size());
  // Codes are in the order of their first rows.
  for (std::uint32_t row = 0, code = 0; code < texts.size(); ++row) {
    if (codes_[row] != code) continue;
    byCode[code] = beyond(bareValues[bare.codes_[row]], sides[code]);
    ++code;
  }
  Column column = asValues(convention, found, byCode, messages);
  column.provenance->format.unit = *unit;
  column.provenance->isLossy = true;
  co_return column;
}

Task<Column> LabelBuilder::asLabels(Context& context, const ColumnMessages& messages) {
  const auto provenance = provenanceOfLabels(tally_, rules_, declared_.has_value());
  if (tally_[Shape::Na] > 0 && !rules_.saved && !isMissingAmongLabels(Shape::Na, tally_, rules_))
    messages.naIsLabel(firstRowOf(std::ranges::find(shapes_, Shape::Na) - shapes_.begin()));
  TextList texts = dictionary_.release();

  // Drop missing markers and merge "True" with "true", without hashing the labels again.
  RawVector<std::uint32_t> newCodes(texts.size());
  std::array<std::uint32_t, 2> booleans{missingCode, missingCode};
  std::uint32_t kept = 0;
  for (std::uint32_t code = 0; code < texts.size(); ++code) {
    const Shape shape = shapes_[code];
    if (shape == Shape::Boolean && !provenance->format.keepsCase) {
      std::uint32_t& shared = booleans[equalsAnyCase(texts[code], "true") ? 1 : 0];
      newCodes[code] = shared = shared == missingCode ? kept++ : shared;
    } else {
      const bool isMissing = isMarker(shape) && isMissingAmongLabels(shape, tally_, rules_);
      if (isMissing && provenance->firstMarker.empty()) provenance->firstMarker = texts[code];
      newCodes[code] = isMissing ? missingCode : kept++;
    }
  }
  resizeExactly(codes_, rows_);
  if (kept < texts.size()) renumber(codes_, newCodes, codes_);
  if (kept < texts.size() || booleans[0] != booleans[1])
    texts = keptLabels(texts, newCodes, booleans);
  co_return Column{.kind = Kind::Categorical,
                   .cells = Labels{std::move(codes_), std::make_shared<TextList>(std::move(texts))},
                   .provenance = provenance};
}

}  // namespace infogain::cells
