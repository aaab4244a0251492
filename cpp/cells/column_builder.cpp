#include "cells/column_builder.hpp"

#include <cassert>
#include <utility>

namespace infogain::cells {

void ColumnBuilder::guess(std::span<const std::string_view> sample) {
  ValueScan scan;
  for (const std::string_view text : sample) {
    const Cell cell = readCell(text, rules_, declared_);
    scan.tally.add(cell);
    // Labels are read as such anyway, so only text among numbers is looked into.
    if (cell.shape == Shape::Text && scan.tally.numbers() > 0)
      scan.addMissing(cell.shape, missingCode, text);
  }
  convention_ = inferConvention(scan.tally, rules_, declared_);
  if (needsTexts(*convention_, scan)) convention_ = Convention{.kind = Kind::Categorical};
}

/// Whether the strays may be numbers with qualifiers, or codes, which only `LabelBuilder` can tell.
bool ColumnBuilder::needsTexts(const Convention& convention, const ValueScan& scan) const {
  return convention.kind == Kind::Numeric &&
         (scan.hasQualifiers ||
          (scan.hasDigitsInStrays &&
           (declared_ || !areRare(convention.straysIn(scan.tally), scan.tally))));
}

void ColumnBuilder::reserve(std::uint32_t rows) {
  if (!readsLabels()) return resizeExactly(values_, rows);
  if (!labels_) labels_ = std::make_unique<LabelBuilder>(rules_, declared_);
  labels_->reserve(rows);
}

void ColumnBuilder::expectGrowth(double factor) {
  if (labels_) labels_->dictionary().expectGrowth(factor);
}

double ColumnBuilder::bytesFor(std::uint32_t rows) const {
  const std::size_t dictionary = labels_ ? labels_->dictionary().bytes() : 0;
  return static_cast<double>(rows) * (readsLabels() ? sizeof(std::uint32_t) : sizeof(double)) +
         static_cast<double>(dictionary);
}

Task<> ColumnBuilder::add(Context& context, std::uint32_t firstRow, const Texts& texts) {
  if (keepsFewTexts_ && firstRow + texts.size() <= fewRows) {
    for (const std::string_view text : texts) texts_.add(text);
  }
  if (labels_) {
    labels_->add(texts);
    return labels_->dictionary().keepRoom(context);
  }
  assert(firstRow + texts.size() <= values_.size());
  const ValueScan found = readValues(texts, firstRow, convention_.value_or(Convention{}), rules_,
                                     declared_, values_.data() + firstRow);
  const std::scoped_lock lock(scanMutex_);
  scan_.add(found);
  return {};
}

Task<std::optional<Column>> ColumnBuilder::finish(Context& context, const std::string& name,
                                                  std::uint32_t rows, const LineOf& lineOf,
                                                  Warnings& warnings) {
  const ColumnMessages messages{name, rules_, lineOf, warnings};
  std::optional<Column> column =
      labels_ ? co_await labels_->finish(context, messages) : finishValues(rows, messages);
  if (column) {
    column->name = name;
    column->rows = rows;
    column->declared = isDeclaredByUser_;
    if (texts_.size() == rows) column->provenance->texts = std::move(texts_);
  }
  clear();
  co_return column;
}

std::optional<Column> ColumnBuilder::finishValues(std::uint32_t rows,
                                                  const ColumnMessages& messages) {
  const Tally& tally = scan_.tally;
  const Convention settled = inferConvention(tally, rules_, declared_);
  const Convention used = std::exchange(convention_, settled).value_or(Convention{});
  if (!settled.readsLike(used, tally)) return std::nullopt;
  resizeExactly(values_, rows);
  const bool mayBeLabels =
      !declared_ && (!toleratesStrays(settled, tally, values_) ||
                     (scan_.spellings.mayCollide(1) && !hasMoreValuesThan(maxCodes, values_)));
  if (mayBeLabels || needsTexts(settled, scan_)) {
    convention_ = Convention{.kind = Kind::Categorical};
    return std::nullopt;
  }
  reportValues(settled, scan_, messages);
  return Column{.kind = settled.kind,
                .cells = Numbers{std::move(values_)},
                .provenance = provenanceOf(settled, scan_, rules_)};
}

void ColumnBuilder::clear() {
  labels_.reset();
  values_ = RawVector<double>();
  scan_ = {};
  texts_ = {};
}

}  // namespace infogain::cells
