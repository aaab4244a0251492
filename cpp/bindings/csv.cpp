// Operations that read a file into the session's columns. See web/input/csv/file.ts.

#include <any>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "bindings/buffers.hpp"
#include "bindings/columns.hpp"
#include "bindings/convert.hpp"
#include "bindings/session.hpp"
#include "csv/dialect_finder.hpp"
#include "csv/reader.hpp"

namespace infogain::bindings {
namespace {

struct File {
  std::optional<csv::DialectFinder> finder;
  std::optional<csv::Reader> reader;
};

File& fileOf(Session& session) { return *std::any_cast<std::shared_ptr<File>&>(session.csvReader); }

// NOLINTNEXTLINE(bugprone-unchecked-optional-access): no pass starts before the dialect is found.
csv::Reader& readerOf(Session& session) { return *fileOf(session).reader; }

Task<SharedArray<char>> bytesOf(Context& context, Session& session, const val& arguments) {
  const val buffer = arguments["buffer"];
  co_return itemsAt<char>(co_await bufferOf(context, session, buffer), 0,
                          buffer["size"].as<std::size_t>());
}

std::optional<char> characterOf(const val& value) {
  return value.isUndefined() ? std::nullopt : std::optional(value.as<std::string>().at(0));
}

val namesOf(const csv::Reader& reader, std::size_t first) {
  val names = val::array();
  for (std::size_t i = first; i < reader.names().size(); ++i)
    names.set(i - first, text(reader.names()[i]));
  return names;
}

Task<val> openCsv(Context&, Session& session, val arguments) {
  csv::ReadOptions options{.delimiter = characterOf(arguments["delimiter"]),
                           .header = optionalOf<bool>(arguments["header"]),
                           .unitsRow = optionalOf<bool>(arguments["unitsRow"]),
                           .skipRows = optionalOf<std::uint32_t>(arguments["skipRows"]),
                           .skipFooter = optionalOf<std::uint32_t>(arguments["skipFooter"]),
                           .cells = {.decimal = characterOf(arguments["decimal"])}};
  if (const val order = arguments["dateOrder"]; !order.isUndefined())
    options.cells.dateOrder = enumOf<csv::DateOrder>(order, {"dmy", "mdy", "ymd"});
  if (const val missing = arguments["missing"]; !missing.isUndefined())
    options.cells.missing = emscripten::vecFromJSArray<std::string>(missing);
  const auto file = std::make_shared<File>();
  file->finder.emplace(std::move(options));
  session.csvReader = file;
  co_return val::undefined();
}

/// Takes the file's next bytes, and gives its columns' names once it has seen enough.
Task<val> findCsvDialect(Context& context, Session& session, val arguments) {
  File& file = fileOf(session);
  const SharedArray<char> bytes = co_await bytesOf(context, session, arguments);
  // NOLINTNEXTLINE(bugprone-unchecked-optional-access)
  auto dialect = file.finder->add({bytes.data(), bytes.size()}, arguments["isLast"].as<bool>());
  if (!dialect) co_return val::undefined();
  file.finder.reset();
  co_await context.checkpoint();
  co_return namesOf(file.reader.emplace(*std::move(dialect), normalizeText), 0);
}

Task<val> startCsvPass(Context&, Session& session, val arguments) {
  const auto kinds = declaredKinds(arguments);
  std::vector<csv::Reader::Request> requests;
  for (const std::uint32_t column : vectorOf<std::uint32_t>(arguments["indices"]))
    requests.push_back({column, kinds[requests.size()]});
  readerOf(session).start(requests, arguments["budget"].as<double>());
  co_return val::undefined();
}

Task<val> addCsvBytes(Context& context, Session& session, val arguments) {
  const SharedArray<char> bytes = co_await bytesOf(context, session, arguments);
  co_await readerOf(session).add(context, {bytes.data(), bytes.size()},
                                 arguments["share"].as<double>(), arguments["isLast"].as<bool>());
  co_return val::undefined();
}

/// Keeps each column that was read at its own place among the session's, counted from `at`.
Task<val> finishCsvPass(Context& context, Session& session, val arguments) {
  csv::Reader& reader = readerOf(session);
  const std::size_t known = reader.names().size();
  auto outcome = co_await reader.finish(context, session.warnings);
  const auto at = arguments["at"].as<std::size_t>();
  session.columns.resize(std::max(session.columns.size(), at + reader.names().size()));
  std::vector<std::uint32_t> read;
  std::vector<double> sizes;
  for (auto& [index, column, bytes] : outcome.read) {
    session.columns[at + index] = std::move(column);
    read.push_back(index);
    sizes.push_back(bytes);
  }
  co_return object({{"rows", val(reader.rows())},
                    {"moreNames", namesOf(reader, known)},
                    {"read", typedArray(read)},
                    {"bytes", typedArray(sizes)},
                    {"again", typedArray(outcome.again)}});
}

Task<val> dropColumns(Context&, Session& session, val arguments) {
  for (const std::uint32_t place : vectorOf<std::uint32_t>(arguments["places"]))
    session.columns.at(place) = {};
  co_return val::undefined();
}

const Registration openCsvOperation("openCsv", openCsv);
const Registration findCsvDialectOperation("findCsvDialect", findCsvDialect);
const Registration startCsvPassOperation("startCsvPass", startCsvPass);
const Registration addCsvBytesOperation("addCsvBytes", addCsvBytes);
const Registration finishCsvPassOperation("finishCsvPass", finishCsvPass);
const Registration dropColumnsOperation("dropColumns", dropColumns);

}  // namespace
}  // namespace infogain::bindings
