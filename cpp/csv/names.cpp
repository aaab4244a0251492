#include "csv/names.hpp"

#include <cstdint>
#include <string_view>

#include "cells/dictionary.hpp"
#include "csv/options.hpp"

namespace infogain::csv {

std::vector<std::string> uniqueNames(const std::vector<std::string>& header,
                                     const Normalize& normalize, Warnings& warnings) {
  Dictionary taken;
  const auto claim = [&](const std::string& name) {
    const std::uint32_t before = taken.texts().size();
    return taken.encode(name) == before;
  };
  // The names that the file gives come first, so that none is displaced by one made up here.
  std::vector<std::string> names;
  std::vector<std::uint32_t> unnamed;
  for (std::string_view cell : header) {
    // A sheet's header may hold numbers, such as wavelengths.
    if (cell.starts_with(exactPrefix)) cell.remove_prefix(1);
    if (!claim(names.emplace_back(inNfc(cell, normalize)))) unnamed.push_back(names.size() - 1);
  }
  std::vector<std::uint32_t> lastNumber;
  for (const std::uint32_t column : unnamed) {
    const bool isRepeat = !names[column].empty();
    const std::string base = isRepeat ? names[column] : 'x' + std::to_string(column);
    names[column] = base;
    if (claim(base)) continue;
    lastNumber.resize(taken.texts().size(), 1);
    std::uint32_t& number = lastNumber[taken.encode(base)];
    do {
      names[column] = base + '_' + std::to_string(++number);
    } while (!claim(names[column]));
    if (isRepeat) {
      warnings.push_back({"renamed-column",
                          "The header repeats " + inQuotes(base) + ", so column " +
                              std::to_string(column + 1) + " is named " + inQuotes(names[column]) +
                              ".",
                          {names[column]}});
    }
  }
  return names;
}

}  // namespace infogain::csv
