#include "cells/column_messages.hpp"

#include "cells/text.hpp"

namespace infogain::cells {
namespace {

std::string nounOf(Kind kind) { return kind == Kind::Date ? "date" : "number"; }

std::string straysOf(Kind kind, std::uint32_t count) {
  return counted(count, "cell") + (count == 1 ? " that is not a " : " that are not ") +
         nounOf(kind) + (count == 1 ? ": " : "s, the first being ");
}

}  // namespace

void ColumnMessages::straysAreMissing(Kind kind, std::uint32_t count, const Example& first) const {
  warn(
      "stray-text",
      "is read as " + nounOf(kind) + "s, but has " + straysOf(kind, count) + located(first) +
          ". Such cells are taken as missing." +
          (rules.saved ? ""
                       : " To keep every cell as a label, set " + declaring(Kind::Categorical) +
                             (rules.fromFile ? "; if they do mean no value, list them in `missing`."
                                             : ".")),
      first.row);
}

void ColumnMessages::straysMakeLabels(Kind kind, std::uint32_t count, const Example& first) const {
  warn("mixed-column",
       "is read as labels, because beside its " + nounOf(kind) + "s it has " +
           straysOf(kind, count) + located(first) + ". To take such cells as missing, set " +
           declaring(kind) + (rules.fromFile ? " or list them in `missing`." : ".") +
           (rules.fromFile && first.row == 0
                ? " If that line is part of the header, set `unitsRow: true`."
                : ""),
       first.row);
}

void ColumnMessages::ambiguous(const Convention& convention, const Example& first) const {
  const bool continental = convention.isAlternate;
  if (convention.kind == Kind::Date) {
    warn("ambiguous-date-order",
         "has dates such as " + located(first) + " that fit both orders. They are read with the " +
             (continental ? "day first. If the month" : "month first. If the day") +
             " comes first, " + option(continental ? "dateOrder: 'mdy'" : "dateOrder: 'dmy'"),
         first.row);
    return;
  }
  const bool hasComma = first.text.find(',') != npos;
  warn("ambiguous-decimal",
       "has numbers such as " + located(first) + " in which the " + (hasComma ? "comma" : "point") +
           (hasComma == continental
                ? " is read as the decimal mark. If it separates thousands, "
                : " is read as separating thousands. If it is the decimal mark, ") +
           option(continental ? "decimal: '.'" : "decimal: ','"),
       first.row);
}

void ColumnMessages::mixedUnits() const {
  warn("mixed-units",
       "mixes currencies, or percentages with other numbers. Amounts are not converted, and 12% is "
       "read as 0.12. Write the column in one unit, or set " +
           declaring(Kind::Categorical) + ".");
}

void ColumnMessages::unitDropped(std::string_view unit) const {
  warn("unit-dropped", "is read as numbers, without the " + inQuotes(unit) + " that follows each." +
                           toKeepLabels());
}

void ColumnMessages::limitsKept(std::uint32_t count, const Example& first) const {
  warn("censored-values",
       "has " + counted(count, "cell") + " with a limit in place of a number, such as " +
           located(first) + ". Each is read as a number just beyond its limit." + toKeepLabels(),
       first.row);
}

void ColumnMessages::flagsDropped(std::uint32_t count, const Example& first) const {
  warn("flags-dropped",
       "has " + counted(count, "number") + " with a flag, such as " + located(first) +
           ". They are read without it." + toKeepLabels(),
       first.row);
}

void ColumnMessages::respelledCodes(const Example& one, const Example& other) const {
  warn("number-codes",
       "is read as labels, because " + located(one) + " and " + located(other) +
           " seem to be two codes. If they are one number, set " + declaring(Kind::Numeric) + ".",
       other.row);
}

void ColumnMessages::shortYears(int earliest) const {
  warn("two-digit-years",
       "has years of two digits. They are kept together, and the earliest is read as " +
           std::to_string(earliest) + ". If that is wrong, write them with four.");
}

void ColumnMessages::naIsLabel(std::uint32_t row) const {
  warn("na-label",
       "has " + located({row, "NA"}) +
           " among codes in capitals, so it is kept as a label. If it means no value, " +
           option("missing: ['NA']"),
       row);
}

void ColumnMessages::refuse(Kind declared, const Example& first) const {
  throw Error("invalid-data",
              "Column " + inQuotes(name) + " is declared in `types` to hold " + nounOf(declared) +
                  "s, but none of its cells is one. The first is " + located(first) +
                  ". Declare it 'categorical', or leave it out of `types`.",
              {name, lineOf(first.row)});
}

void ColumnMessages::warn(const char* code, const std::string& message, std::uint32_t row) const {
  warnings.push_back({code,
                      "Column " + inQuotes(name) + ' ' + message,
                      {name, row == missingCode ? 0 : lineOf(row)}});
}

std::string ColumnMessages::located(const Example& example) const {
  return inQuotes(example.text) + (rules.fromFile
                                       ? " on line " + std::to_string(lineOf(example.row))
                                       : " at index " + std::to_string(example.row));
}

std::string ColumnMessages::declaring(Kind kind) const {
  return "`types: { " + inQuotes(name) + ": '" +
         (kind == Kind::Numeric ? "numeric"
          : kind == Kind::Date  ? "date"
                                : "categorical") +
         "' }`";
}

std::string ColumnMessages::toKeepLabels() const {
  return rules.saved ? ""
                     : " To keep the cells as labels, set " + declaring(Kind::Categorical) + ".";
}

std::string ColumnMessages::option(const std::string& setting) const {
  return rules.fromFile ? "set `" + setting + "`."
                        : "convert the column first, or use `readCsv` with `" + setting + "`.";
}

void warnOfMarkedRows(const Column& target, Warnings& warnings) {
  if (!target.provenance || target.provenance->markerCount == 0) return;
  const Provenance& provenance = *target.provenance;
  const bool mayBeClass = target.kind == Kind::Categorical && !provenance.format.missing;
  warnings.push_back(
      {"target-markers",
       "The target " + inQuotes(target.name) + " has a marker of missing values, such as " +
           inQuotes(provenance.firstMarker) + ", in " + counted(provenance.markerCount, "row") +
           ". Such rows are left out." +
           (mayBeClass ? " If it is a class, rename it, or read the file with `missing: []`." : ""),
       {target.name}});
}

}  // namespace infogain::cells
