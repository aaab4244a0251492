#include "csv/reader.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

#include "core/limits.hpp"
#include "core/per_thread.hpp"
#include "csv/messages.hpp"
#include "csv/names.hpp"

// NOLINTBEGIN(bugprone-unchecked-optional-access): `stream_` is there from `start` to `finish`.
namespace infogain::csv {
namespace {

/// Rows are read this many at a time, so that their text stays in cache from column to column.
constexpr std::size_t batchRows = 256;
/// A column of more labels than this, such as free text, is much the slowest to read.
constexpr std::size_t manyLabels = 10'000;

/// In a wider table, even a few texts a column take too much memory to keep.
constexpr std::size_t manyColumns = 4096;

/// A part of a block for one thread to read: some rows of some columns.
struct Tile {
  std::span<const std::uint32_t> columns;
  std::size_t firstRow;
  std::size_t rows;
};

void addTiles(std::vector<Tile>& tiles, std::span<const std::uint32_t> columns, std::size_t rows,
              std::size_t tileColumns, std::size_t tileRows) {
  for (std::size_t row = 0; row < rows; row += tileRows) {
    for (std::size_t first = 0; first < columns.size(); first += tileColumns) {
      tiles.push_back({columns.subspan(first, std::min(tileColumns, columns.size() - first)), row,
                       std::min(tileRows, rows - row)});
    }
  }
}

}  // namespace

Reader::Reader(Dialect dialect, Normalize normalize)
    : dialect_(std::move(dialect)), normalize_(std::move(normalize)) {
  names_ = uniqueNames(dialect_.header, normalize_, renamings_);
}

void Reader::start(std::span<const Request> requests, double budget) {
  builders_.resize(names_.size());
  active_.clear();
  const Format* lastSaved = nullptr;
  for (const auto& [column, declared, saved] : requests) {
    active_.push_back(column);
    if (builders_.at(column)) continue;
    if (saved && saved != std::exchange(lastSaved, saved))
      savedRules_.push_back(dialect_.rules.with(*saved));
    builders_[column] = std::make_unique<ColumnBuilder>(
        saved ? savedRules_.back() : dialect_.rules,
        ColumnBuilder::Options{
            .declared = declared,
            .stated = dialect_.arff ? dialect_.arff->kinds[column] : std::nullopt,
            .keepsFewTexts = names_.size() <= manyColumns});
  }
  if (dialect_.arff) arff_.emplace(*dialect_.arff, dialect_.bodyLine);
  stream_.emplace(dialect_);
  budget_ = budget;
  capacity_ = 0;
}

Task<> Reader::add(Context& context, std::string_view bytes, double share, bool isLast) {
  if (!arff_) co_return co_await addCsv(context, bytes, share, isLast);
  arff_->add(bytes, isLast);
  do {
    const std::string_view lines = arff_->next();
    co_await addCsv(context, lines, share * arff_->shareUsed(), isLast && !arff_->hasMore());
    co_await context.checkpoint();
  } while (arff_->hasMore());
}

Task<> Reader::addCsv(Context& context, std::string_view bytes, double share, bool isLast) {
  co_await stream_->add(context, bytes, isLast);
  if (rows_ && (isLast ? stream_->rowCount() != rows_ : stream_->rowCount() > rows_))
    throw Error("invalid-data", "The file changed while it was being read. Read it again.");
  if (stream_->rows().empty()) co_return;
  if (capacity_ == 0) co_await guess(context);
  co_await makeRoom(context, share * stream_->shareUsed(), isLast);
  co_await fill(context);
}

Task<> Reader::guess(Context& context) {
  // Sample rows evenly from the block, and fewer of them in a wide table.
  constexpr std::size_t minRows = 4;
  const std::span<const Record> rows = stream_->rows();
  const std::size_t count =
      std::min(rows.size(),
               std::clamp<std::size_t>(20'000 / names_.size(), minRows, ColumnBuilder::sampleSize));
  co_await context.parallelFor(
      {.items = active_.size(), .cellsPerItem = 8 * count}, [&](std::size_t place, unsigned) {
        if (builderAt(place).hasGuess()) return;
        std::vector<std::string> cells(count);
        for (std::size_t i = 0; i < count; ++i)
          cells[i] = copyCell(stream_->text(), rows[i * rows.size() / count], active_[place]);
        builderAt(place).guess(std::vector<std::string_view>(cells.begin(), cells.end()));
      });
}

/// Reserves the estimated number of rows, and drops the columns that exceed the budget.
Task<> Reader::makeRoom(Context& context, double share, bool isLast) {
  const double rows = stream_->rowCount();
  const double growth = isLast ? 1 : 1 / std::clamp(share, 1e-9, 1.0);
  double capacity = capacity_;
  if (rows_ || isLast) {
    capacity = std::max<double>(capacity, rows_.value_or(stream_->rowCount()));
  } else if (rows > capacity) {
    // The first rows may be much shorter than the rest, so a large estimate is capped.
    constexpr double trustedCells = 16e6;
    const double trusted =
        std::max(32 * rows, trustedCells / static_cast<double>(active_.size() + 1));
    const double expected = std::max(1.04 * rows * growth + 8, 1.125 * rows);
    capacity = std::min({expected, trusted, static_cast<double>(limits::rows.most)});
    // Stay well below the estimate, so that the last reallocation has little to copy.
    if (capacity < expected) capacity = std::max(rows, std::min(capacity, expected / 24));
  }

  const auto wanted = static_cast<std::uint32_t>(capacity);
  double bytes = 0;
  std::size_t fitting = 0;
  for (std::size_t place = 0; place < active_.size(); ++place) {
    bytes += builderAt(place).bytesFor(wanted);
    if (place == 0 || bytes <= budget_) {
      ++fitting;
      builderAt(place).expectGrowth(growth);
    } else {
      builderAt(place).clear();
    }
  }
  active_.resize(fitting);
  if (std::exchange(capacity_, wanted) == wanted) co_return;
  // On one thread, each column can move into the memory that the one before it has left.
  for (std::size_t place = 0; place < active_.size(); ++place) {
    builderAt(place).reserve(wanted);
    if (wanted > 1U << 12U || place % 256 == 0) co_await context.checkpoint();
  }
}

Task<> Reader::fill(Context& context) {
  const std::span<const Record> rows = stream_->rows();
  assert(stream_->rowCount() <= capacity_);
  const std::size_t firstRow = stream_->rowCount() - rows.size();
  // Labels must be added in order, so among threads a column of them is one tile. Those are the
  // longest, so they start first.
  std::vector<std::uint32_t> texts;
  std::vector<std::uint32_t> labels;
  std::vector<std::uint32_t> others;
  for (const std::uint32_t column : active_) {
    const ColumnBuilder& builder = *builders_[column];
    if (context.threads() == 1 || !builder.readsLabels()) {
      others.push_back(column);
    } else {
      (builder.labels() > manyLabels ? texts : labels).push_back(column);
    }
  }

  constexpr std::size_t tileCells = 8192;
  const std::size_t tileColumns = tileCells / std::min(rows.size(), batchRows);
  const std::size_t labelColumns =
      std::clamp<std::size_t>(labels.size() / (2 * context.threads()), 1, tileColumns);
  const std::size_t batches = std::max<std::size_t>(1, tileColumns / (others.size() + 1));
  std::vector<Tile> tiles;
  addTiles(tiles, texts, rows.size(), 1, rows.size());
  addTiles(tiles, labels, rows.size(), labelColumns, rows.size());
  addTiles(tiles, others, rows.size(), tileColumns, batches * batchRows);

  PerThread<CellReader> readers(context, stream_->text());
  const bool isSmall = rows.size() * active_.size() < tileCells;
  co_await context.parallelTasks(
      {.items = tiles.size(), .cellsPerItem = isSmall ? 0 : 2 * tileCells},
      [&](Context& lane, std::size_t index, unsigned thread) -> Task<> {
        const Tile& tile = tiles[index];
        const auto [first, last] = std::ranges::minmax(tile.columns);
        const bool isDense = tile.columns.size() > 2 && 2 * tile.columns.size() > last - first;

        for (std::size_t done = 0; done < tile.rows; done += batchRows) {
          const auto batch =
              rows.subspan(tile.firstRow + done, std::min(batchRows, tile.rows - done));
          if (isDense) readers[thread].fetch(batch, first, last);
          for (const std::uint32_t column : tile.columns)
            co_await builders_[column]->add(lane, firstRow + tile.firstRow + done,
                                            readers[thread].read(batch, column));
          co_await lane.checkpoint(batch.size() * tile.columns.size());
        }
      });
}

Task<Reader::Outcome> Reader::finish(Context& context, Warnings& warnings) {
  const std::uint32_t rows = stream_->rowCount();
  if (rows == 0) throw Error("no-rows", "The file has a header, but no rows of data below it.");
  const bool isFirstPass = !std::exchange(rows_, rows);
  if (isFirstPass) {
    for (const Warnings& some :
         {dialect_.warnings, stream_->warnings(), renamings_, arff_ ? arff_->warnings : Warnings()})
      warnings.insert(warnings.end(), some.begin(), some.end());
    if (stream_->widest() > names_.size()) {
      std::vector<std::string> header = names_;
      header.resize(stream_->widest());
      names_ = uniqueNames(header, normalize_, warnings);
    }
  }

  struct Finished {
    std::optional<Column> column;
    double bytes = 0;
    Warnings warnings;
  };
  std::vector<Finished> finished(active_.size());
  const LineOf lineOf = [&](std::uint32_t row) { return stream_->lineOf(row); };
  co_await context.parallelTasks({.items = active_.size(), .cellsPerItem = rows / 8},
                                 [&](Context& lane, std::size_t place, unsigned) -> Task<> {
                                   Finished& result = finished[place];
                                   result.bytes = builderAt(place).bytesFor(rows);
                                   result.column = co_await builderAt(place).finish(
                                       lane, names_[active_[place]], rows, lineOf, result.warnings);
                                 });

  Outcome outcome;
  for (std::size_t place = 0; place < active_.size(); ++place) {
    auto& [column, bytes, notes] = finished[place];
    if (!column) {
      outcome.again.push_back(active_[place]);
      continue;
    }
    co_await mergeEquivalentLabels(context, *column, normalize_);
    warnings.insert(warnings.end(), notes.begin(), notes.end());
    outcome.read.push_back({active_[place], *std::move(column), bytes});
  }
  std::vector<const Column*> columns;
  columns.reserve(outcome.read.size());
  for (const Outcome::Read& read : outcome.read) columns.push_back(&read.column);
  if (isFirstPass && !dialect_.skipFooter && endsWithSums(columns))
    warnOfPossibleTotals(warnings, stream_->lineOf(rows - 1));
  stream_.reset();
  arff_.reset();
  co_return outcome;
}

}  // namespace infogain::csv
// NOLINTEND(bugprone-unchecked-optional-access)
