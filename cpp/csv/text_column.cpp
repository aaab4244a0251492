#include "csv/text_column.hpp"

#include <fast_float/fast_float.h>
#include <tsl/robin_map.h>

#include <utility>
#include <vector>

namespace infogain {
namespace {

std::optional<double> plainNumber(std::string_view text) {
  if (text.empty()) return missingNumber;
  double value = 0;
  const auto [end, error] = fast_float::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return value;
}

}  // namespace

Column typeTextColumn(std::string name, const TextCells& cells, std::optional<Kind> declared,
                      Warnings&) {
  const auto rows =
      static_cast<std::uint32_t>(cells.codes ? cells.codes->size() : cells.texts.size());
  const auto textAt = [&](std::uint32_t row) {
    const std::uint32_t index = cells.codes ? (*cells.codes)[row] : row;
    return index == missingCode ? std::string_view() : cells.texts[index];
  };
  std::vector<double> values;
  while (declared != Kind::Categorical && values.size() < rows) {
    const auto value = plainNumber(textAt(values.size()));
    if (!value) break;
    values.push_back(*value);
  }
  if (values.size() == rows)
    return {.name = std::move(name), .rows = rows, .cells = Numbers{std::move(values)}};

  auto labels = std::make_shared<TextList>();
  tsl::robin_map<std::string_view, std::uint32_t> known;
  std::vector<std::uint32_t> codes(rows, missingCode);
  for (std::uint32_t row = 0; row < rows; ++row) {
    if (textAt(row).empty()) continue;
    const auto [entry, isNew] = known.try_emplace(textAt(row), labels->size());
    if (isNew) labels->add(textAt(row));
    codes[row] = entry->second;
  }
  return {.name = std::move(name),
          .kind = Kind::Categorical,
          .rows = rows,
          .cells = Labels{std::move(codes), labels}};
}

Column withKind(const Column& column, Kind kind, Warnings& warnings) {
  const auto* labels = std::get_if<Labels>(&column.cells);
  if (!labels || kind == Kind::Categorical) {
    Column retyped = column;
    retyped.kind = kind;
    return retyped;
  }
  std::vector<std::string_view> texts;
  for (std::uint32_t code = 0; code < labels->labels->size(); ++code)
    texts.push_back((*labels->labels)[code]);
  return typeTextColumn(column.name, {texts, labels->codes}, kind, warnings);
}

void mergeEquivalentLabels(Column& column, const Normalize& normalize) {
  auto* labels = std::get_if<Labels>(&column.cells);
  if (!labels) return;
  std::vector<std::string> normal;
  for (std::uint32_t code = 0; code < labels->labels->size(); ++code)
    normal.push_back(normalize((*labels->labels)[code]));
  const std::vector<std::string_view> texts(normal.begin(), normal.end());
  Warnings none;
  column.cells = typeTextColumn(column.name, {texts, labels->codes}, Kind::Categorical, none).cells;
}

}  // namespace infogain
