#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/context.hpp"
#include "csv/dialect_finder.hpp"
#include "csv/reader.hpp"

namespace infogain::csv {

/// How the bytes reach the reader, none of which may change the result.
struct Delivery {
  std::size_t blockSize = SIZE_MAX;
  unsigned threads = 1;
  double budget = 1e18;
};

struct Table {
  Columns columns;
  Warnings warnings;
};

inline Task<Table> readTable(Context& context, std::string_view text, const ReadOptions& options,
                             Delivery delivery) {
  const auto blockAt = [&](std::size_t at) { return text.substr(at, delivery.blockSize); };
  const auto endOf = [&](std::size_t at) { return at + blockAt(at).size(); };
  DialectFinder finder(options);
  std::optional<Dialect> dialect;
  for (std::size_t at = 0; !dialect; at = endOf(at))
    dialect = finder.add(blockAt(at), endOf(at) == text.size());

  Reader reader(*std::move(dialect), [](std::string_view label) { return std::string(label); });
  Table table;
  for (;;) {
    table.columns.resize(reader.names().size());
    std::vector<Reader::Request> unread;
    for (std::uint32_t column = 0; column < table.columns.size(); ++column) {
      if (table.columns[column].rows == 0) unread.push_back({.column = column});
    }
    if (unread.empty()) co_return table;
    reader.start(unread, delivery.budget);
    for (std::size_t at = 0; at < text.size(); at = endOf(at)) {
      const double share = static_cast<double>(endOf(at)) / static_cast<double>(text.size());
      co_await reader.add(context, blockAt(at), share, endOf(at) == text.size());
    }
    Reader::Outcome outcome = co_await reader.finish(context, table.warnings);
    for (auto& read : outcome.read) table.columns[read.index] = std::move(read.column);
  }
}

inline Table readTable(std::string_view text, const ReadOptions& options = {},
                       Delivery delivery = {}) {
  return runToEnd(delivery.threads,
                  [&](Context& context) { return readTable(context, text, options, delivery); });
}

/// A column's kind and cells as text, to compare.
inline std::string describe(const Column& column) {
  std::string text = column.name + ':' + std::to_string(static_cast<int>(column.kind));
  if (const auto* labels = std::get_if<Labels>(&column.cells)) {
    for (const std::uint32_t code : labels->codes)
      (text += '|') += code == missingCode ? "" : (*labels->labels)[code];
    return text + '/' + std::to_string(labels->labels->size());
  }
  for (const double value : storedNumbers(column))
    (text += '|') += std::isnan(value) ? "" : std::to_string(std::bit_cast<std::uint64_t>(value));
  return text;
}

/// All that a caller can see of reading the text: its columns and warnings, or its error.
inline std::vector<std::string> outcomeOf(std::string_view text, const ReadOptions& options,
                                          Delivery delivery) try {
  const Table table = readTable(text, options, delivery);
  std::vector<std::string> outcome;
  outcome.reserve(table.warnings.size() + table.columns.size());
  for (const Warning& warning : table.warnings) outcome.push_back(warning.message);
  std::ranges::sort(outcome);
  for (const Column& column : table.columns) outcome.push_back(describe(column));
  return outcome;
} catch (const Error& error) {
  return {error.what()};
}

}  // namespace infogain::csv
