#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "cells/convention.hpp"
#include "core/error.hpp"

namespace infogain::cells {

/// The first cell of some sort in a column, for a message to quote.
struct Example {
  std::uint32_t row = missingCode;
  std::string text;

  void offer(std::uint32_t otherRow, std::string_view otherText) {
    constexpr std::size_t longest = 100;
    if (otherRow >= row) return;
    row = otherRow;
    text = otherText.substr(otherText.starts_with(exactPrefix) ? 1 : 0, longest);
  }
};

/// A row's line in the file, or 0 if there is no file.
using LineOf = std::function<std::uint32_t(std::uint32_t row)>;

/// The warnings and errors about how a column was typed.
struct ColumnMessages {
  const std::string& name;
  const CellRules& rules;
  const LineOf& lineOf;
  Warnings& warnings;

  void straysAreMissing(Kind kind, std::uint32_t count, const Example& first) const;
  void straysMakeLabels(Kind kind, std::uint32_t count, const Example& first) const;
  void ambiguous(const Convention& convention, const Example& first) const;
  void mixedUnits() const;
  void unitDropped(std::string_view unit) const;
  void limitsKept(std::uint32_t count, const Example& first) const;
  void flagsDropped(std::uint32_t count, const Example& first) const;
  void respelledCodes(const Example& one, const Example& other) const;
  void shortYears(int earliest) const;
  void naIsLabel(std::uint32_t row) const;
  [[noreturn]] void refuse(Kind declared, const Example& first) const;

 private:
  void warn(const char* code, const std::string& message, std::uint32_t row = missingCode) const;
  [[nodiscard]] std::string located(const Example& example) const;
  [[nodiscard]] std::string declaring(Kind kind) const;
  [[nodiscard]] std::string toKeepLabels() const;
  [[nodiscard]] std::string option(const std::string& setting) const;
};

/// For a target, whose rows with a marker such as "NA" are dropped, though it may be a class.
void warnOfMarkedRows(const Column& target, Warnings& warnings);

}  // namespace infogain::cells
