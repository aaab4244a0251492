#include "engine/csv.hpp"

#include <utility>

#include "csv/dialect_finder.hpp"
#include "csv/reader.hpp"

namespace infogain::engine {

/// A file is first given to a finder, and then to the reader of the dialect that was found.
struct CsvFile : std::variant<csv::DialectFinder, csv::Reader> {
  using variant::variant;
};

namespace {

csv::Reader& readerOf(Session& session) { return std::get<csv::Reader>(*session.file); }

std::string_view textOf(const Session& session, const BufferRef& buffer) {
  return {itemsAt<char>(session, buffer, 0, buffer.size).data(), buffer.size};
}

}  // namespace

void openCsv(Session& session, const csv::ReadOptions& options) {
  session.file = std::make_shared<CsvFile>(std::in_place_type<csv::DialectFinder>, options);
}

std::optional<std::vector<std::string>> findCsvDialect(Session& session, const CsvBytes& request) {
  auto dialect = std::get<csv::DialectFinder>(*session.file)
                     .add(textOf(session, request.buffer), request.isLast);
  if (!dialect) return std::nullopt;
  return session.file->emplace<csv::Reader>(*std::move(dialect), session.engine->normalize).names();
}

std::vector<std::string> csvHeader(Session& session, const std::monostate&) {
  return readerOf(session).header();
}

void startCsvPass(Session& session, const CsvPassRequest& request) {
  std::vector<csv::Reader::Request> wanted;
  wanted.reserve(request.columns.indices.size());
  for (const std::uint32_t column : request.columns.indices)
    wanted.push_back(
        {column, request.columns.declared(wanted.size()), request.columns.saved(wanted.size())});
  readerOf(session).start(wanted, request.budget);
}

Task<> addCsvBytes(Context& context, Session& session, const CsvBytes& request) {
  return readerOf(session).add(context, textOf(session, request.buffer), request.share,
                               request.isLast);
}

Task<CsvPass> finishCsvPass(Context& context, Session& session, const std::uint32_t& at) {
  csv::Reader& reader = readerOf(session);
  const auto known = std::ssize(reader.names());
  auto outcome = co_await reader.finish(context, session.warnings);
  CsvPass pass{.rows = reader.rows(),
               .moreNames = {reader.names().begin() + known, reader.names().end()},
               .again = std::move(outcome.again)};
  session.columns.resize(std::max(session.columns.size(), at + reader.names().size()));
  for (auto& [index, column, bytes] : outcome.read) {
    session.columns[at + index] = std::move(column);
    pass.read.push_back(index);
    pass.bytes.push_back(bytes);
  }
  co_return pass;
}

void dropColumns(Session& session, const std::vector<std::uint32_t>& places) {
  for (const std::uint32_t place : places) session.columns.at(place) = {};
}

}  // namespace infogain::engine
