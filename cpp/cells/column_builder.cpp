#include "cells/column_builder.hpp"

#include <cassert>
#include <utility>

namespace infogain::cells {

void ColumnBuilder::guess(std::span<const std::string_view> sample) {
  Tally tally;
  for (const std::string_view text : sample)
    tally.add(readCell(text, rules_, declared_ == Kind::Date));
  convention_ = inferConvention(tally, rules_, declared_);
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
  clear();
  if (column) {
    column->name = name;
    column->rows = rows;
    column->declared = declared_.has_value();
  }
  co_return column;
}

std::optional<Column> ColumnBuilder::finishValues(std::uint32_t rows,
                                                  const ColumnMessages& messages) {
  const Tally& tally = scan_.tally;
  const Convention settled = inferConvention(tally, rules_, declared_);
  const Convention used = std::exchange(convention_, settled).value_or(Convention{});
  if (!settled.readsLike(used, tally)) return std::nullopt;
  resizeExactly(values_, rows);
  if (!declared_ && !toleratesStrays(settled, tally, values_)) {
    convention_ = Convention{.kind = Kind::Categorical};
    return std::nullopt;
  }
  reportValues(settled, scan_, messages);
  return Column{.kind = settled.kind, .cells = Numbers{std::move(values_)}};
}

void ColumnBuilder::clear() {
  labels_.reset();
  values_ = RawVector<double>();
  scan_ = {};
}

}  // namespace infogain::cells
