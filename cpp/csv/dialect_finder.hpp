#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>

#include "csv/dialect.hpp"

namespace infogain::csv {

/// Gathers as much of a file as its dialect needs. How much depends only on the bytes, and not on
/// how they arrive.
class DialectFinder {
 public:
  explicit DialectFinder(ReadOptions options) : options_(std::move(options)) {}

  /// Takes the file's next bytes, and gives the dialect once it has seen enough.
  std::optional<Dialect> add(std::string_view bytes, bool isLast);

 private:
  void readPreamble();
  bool skipLines(bool isLast);
  bool skipComments(std::string_view text);
  void drop(std::size_t bytes, std::uint32_t lines);

  ReadOptions options_;
  Head head_;
  bool hasReadPreamble_ = false;
  /// The bytes at the start of the head that are the last line of a block of comments.
  std::size_t commentSize_ = 0;
  std::size_t window_ = 1U << 16U;
};

}  // namespace infogain::csv
