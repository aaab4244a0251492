#include "csv/column_builder.hpp"

#include <utility>

namespace infogain::csv {

void ColumnBuilder::guess(std::span<const std::string_view> sample) {
  Tally tally;
  for (const std::string_view text : sample)
    tally.add(readCell(text, rules_, declared_ == Kind::Date));
  convention_ = settleConvention(tally, rules_, declared_);
}

void ColumnBuilder::reserve(std::uint32_t rows) {
  if (!readsLabels()) return values_.resize(rows);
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
  const Findings found = readValues(texts, firstRow, convention_.value_or(Convention{}), rules_,
                                    declared_, values_.data() + firstRow);
  const std::scoped_lock lock(findingsMutex_);
  findings_.add(found);
  return {};
}

Task<std::optional<Column>> ColumnBuilder::finish(Context& context, const std::string& name,
                                                  std::uint32_t rows, const LineOf& lineOf,
                                                  Warnings& warnings) {
  const ColumnNotes notes{name, rules_, lineOf, warnings};
  std::optional<Column> column;
  if (labels_) {
    column = co_await labels_->finish(context, notes);
  } else {
    column = co_await finishValues(context, rows, notes);
  }
  clear();
  if (column) {
    column->name = name;
    column->rows = rows;
    column->declared = declared_.has_value();
  }
  co_return column;
}

Task<std::optional<Column>> ColumnBuilder::finishValues(Context& context, std::uint32_t rows,
                                                        const ColumnNotes& notes) {
  const Tally& tally = findings_.tally;
  const Convention settled = settleConvention(tally, rules_, declared_);
  const Convention used = std::exchange(convention_, settled).value_or(Convention{});
  if (!settled.readsLike(used, tally)) co_return std::nullopt;
  if (!declared_ && !co_await toleratesStrays(context, settled, tally, {values_.data(), rows})) {
    convention_ = Convention{.kind = Kind::Categorical};
    co_return std::nullopt;
  }
  reportValues(settled, findings_, notes);
  co_return Column{.kind = settled.kind, .cells = Numbers{values_.release(rows)}};
}

void ColumnBuilder::clear() {
  labels_.reset();
  values_ = {};
  findings_ = {};
}

}  // namespace infogain::csv
