#pragma once

#include <cstdint>
#include <deque>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cells/column_builder.hpp"
#include "cells/normalization.hpp"
#include "core/context.hpp"
#include "csv/arff.hpp"
#include "csv/dialect.hpp"
#include "csv/row_stream.hpp"

namespace infogain::csv {

/// Reads columns of a file in passes over its bytes, and never holds more than a block of those.
/// Most files take one pass. Another is needed for columns that did not fit in memory, and for any
/// whose later cells overturned what its first ones suggested.
class Reader {
 public:
  struct Request {
    std::uint32_t column;
    std::optional<Kind> declared;
    /// A model's format for it.
    const Format* saved = nullptr;
  };

  struct Outcome {
    struct Read {
      std::uint32_t index;
      Column column;
      double bytes;
    };
    std::vector<Read> read;
    /// The columns that need another pass. Those in neither list did not fit.
    std::vector<std::uint32_t> again;
  };

  Reader(Dialect dialect, Normalize normalize);

  /// The first pass adds to them if a late row fills a column that has no name.
  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }
  /// The header's cells, with their blanks and repeats.
  [[nodiscard]] const std::vector<std::string>& header() const { return dialect_.header; }
  /// Known after the first pass.
  [[nodiscard]] std::uint32_t rows() const { return rows_.value_or(0); }

  /// Starts a pass for the first of the columns, and as many more as fit in `budget` bytes.
  void start(std::span<const Request> requests,
             double budget = std::numeric_limits<double>::infinity());

  /// Takes the next bytes, with which about `share` of the file has been given.
  Task<> add(Context& context, std::string_view bytes, double share, bool isLast);

  /// Ends the pass.
  Task<Outcome> finish(Context& context, Warnings& warnings);

 private:
  Task<> addCsv(Context& context, std::string_view bytes, double share, bool isLast);
  Task<> guess(Context& context);
  Task<> makeRoom(Context& context, double share, bool isLast);
  Task<> fill(Context& context);
  ColumnBuilder& builderAt(std::size_t place) { return *builders_[active_[place]]; }

  Dialect dialect_;
  Normalize normalize_;
  std::vector<std::string> names_;
  Warnings renamings_;
  std::optional<std::uint32_t> rows_;
  /// The rules of the columns that have a saved format.
  std::deque<CellRules> savedRules_;
  /// By column, once it has been asked for.
  std::vector<std::unique_ptr<ColumnBuilder>> builders_;

  /// The pass under way.
  std::optional<ArffRows> arff_;
  std::optional<RowStream> stream_;
  std::vector<std::uint32_t> active_;
  double budget_ = 0;
  std::uint32_t capacity_ = 0;
};

}  // namespace infogain::csv
