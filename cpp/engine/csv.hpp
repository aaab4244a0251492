// Operations that read a file into the session's columns.
#pragma once

#include "csv/options.hpp"
#include "engine/columns.hpp"

namespace infogain::engine {

void openCsv(Session& session, const csv::ReadOptions& options);

/// The file's next bytes.
struct CsvBytes {
  BufferRef buffer;
  /// About how much of the file has been given, with these.
  double share = 0;
  bool isLast = false;
};
/// Gives the columns' names, once it has seen enough of the file.
std::optional<std::vector<std::string>> findCsvDialect(Session& session, const CsvBytes& request);
/// The cells that those names were made from.
std::vector<std::string> csvHeader(Session& session, const std::monostate& request);

struct CsvPassRequest {
  /// Their `indices` are places in the file.
  ColumnsRef columns;
  double budget = 0;
};
void startCsvPass(Session& session, const CsvPassRequest& request);
Task<> addCsvBytes(Context& context, Session& session, const CsvBytes& request);

struct CsvPass {
  std::uint32_t rows = 0;
  /// Columns without a header that only a late row fills.
  std::vector<std::string> moreNames;
  std::vector<std::uint32_t> read;
  /// The memory of each column that was read.
  std::vector<double> bytes;
  std::vector<std::uint32_t> again;
};
/// Keeps each column that was read at its own place among the session's, counted from `at`.
Task<CsvPass> finishCsvPass(Context& context, Session& session, const std::uint32_t& at);

void dropColumns(Session& session, const std::vector<std::uint32_t>& places);

}  // namespace infogain::engine
