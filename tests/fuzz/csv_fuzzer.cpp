// Beyond the sanitizers' checks, any bytes must read alike whole and in small blocks, and a column
// must be typed alike cell by cell and through a dictionary.

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <set>
#include <string_view>

#include "../cpp/read_csv.hpp"
#include "cells/text_column.hpp"

namespace infogain::csv {
namespace {

void require(bool holds, const char* what) {
  if (holds) return;
  (void)std::fprintf(stderr, "Broken: %s\n", what);
  std::abort();
}

/// The input's length chooses the options, so that a find is a plain CSV file.
ReadOptions optionsFor(std::size_t size) {
  switch (size % 11) {
    case 0:
      return {.header = false, .skipFooter = 1};
    case 1:
      return {.delimiter = ' ', .skipRows = 1};
    case 2:
      return {
          .cells = {.decimal = ',', .dateOrder = DateOrder::YearFirst, .missing = {{"1", "x"}}}};
    default:
      return {};
  }
}

void checkLabels(const Column& column) {
  const auto* labels = std::get_if<Labels>(&column.cells);
  if (!labels) return;
  std::set<std::string_view> used;
  for (const std::uint32_t code : labels->codes) {
    if (code != missingCode) used.insert((*labels->labels)[code]);
  }
  require(used.size() == labels->labels->size(), "labels are distinct and all in use");
}

/// Types the input's lines as a column, cell by cell and through a dictionary.
void checkTextColumn(std::string_view text, std::optional<Kind> declared) {
  std::vector<std::string_view> lines;
  std::vector<std::uint32_t> codes;
  for (std::size_t end = 0; end != npos; text.remove_prefix(end + 1)) {
    end = text.find('\n');
    codes.push_back(lines.size());
    lines.push_back(text.substr(0, end));
  }
  const auto outcome = [&](const TextCells& cells) -> std::string {
    try {
      Warnings warnings;
      const Column column = runToEnd(1, [&](Context& context) {
        return typeTextColumn(context, "c", cells, declared, warnings);
      });
      checkLabels(column);
      std::string all = describe(column);
      for (const Warning& warning : warnings) all += warning.message;
      return all;
    } catch (const Error& error) {
      return error.what();
    }
  };
  require(outcome({.texts = lines}) == outcome({lines, codes}), "a dictionary changes nothing");
}

}  // namespace
}  // namespace infogain::csv

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  using namespace infogain;
  const std::string_view text(bytes, size);
  const csv::ReadOptions options = csv::optionsFor(size);
  csv::require(
      csv::outcomeOf(text, options, {}) ==
          csv::outcomeOf(text, options, {.blockSize = 1 + size % 13, .budget = size % 2 ? 1 : 1e9}),
      "blocks and budget change nothing");
  csv::checkTextColumn(text,
                       size % 5 < 3 ? std::optional(static_cast<Kind>(size % 5)) : std::nullopt);
  return 0;
}
