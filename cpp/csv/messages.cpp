#include "csv/messages.hpp"

#include <algorithm>
#include <array>
#include <string>

namespace infogain::csv {
namespace {

using namespace std::string_view_literals;

struct Format {
  std::string_view signature;
  std::string_view name;
  bool isArchive = false;
};

constexpr std::array<Format, 23> formats{{
    {"PK\3\4", "an Excel workbook (.xlsx), an OpenDocument spreadsheet or a ZIP archive", true},
    {"\xd0\xcf\x11\xe0", "an Excel workbook (.xls)"},
    {"\x1f\x8b", "a gzip archive", true},
    {"BZh91AY", "a bzip2 archive", true},
    {"\xfd\x37zXZ", "an xz archive", true},
    {"\x28\xb5\x2f\xfd", "a Zstandard archive", true},
    {"7z\xbc\xaf", "a 7-Zip archive", true},
    {"Rar!\x1a", "a RAR archive", true},
    {"PAR1\x15", "a Parquet file"},
    {"ARROW1\0"sv, "an Arrow file"},
    {"SQLite format 3", "an SQLite database"},
    {"\x89HDF", "an HDF5 file"},
    {"\x93NUMPY", "a NumPy array"},
    {"$FL2", "an SPSS file"},
    {"<stata_dta>", "a Stata file"},
    {"%PDF-", "a PDF document"},
    {"\x89PNG", "a PNG image"},
    {"\xff\xd8\xff", "a JPEG image"},
    {"<?xml", "an XML document"},
    {"<!DOCTYPE", "an HTML page"},
    {"<!doctype", "an HTML page"},
    {"<html", "an HTML page"},
    {"{\\rtf", "an RTF document"},
}};

[[noreturn]] void refuseFormat(std::string_view name, bool isArchive = false) {
  throw Error("invalid-csv", "This is " + std::string(name) + ", not CSV text. " +
                                 (isArchive ? "Unpack it, or save" : "Save") +
                                 " the table as CSV, and read that.");
}

bool isJson(std::string_view text) {
  if (take(text, "[")) text = trimmed(text);
  return take(text, "{") && trimmed(text).starts_with('"') && text.find("\":") != npos;
}

}  // namespace

void checkIsText(std::string_view start) {
  constexpr std::size_t inspected = 1024;
  start = start.substr(0, inspected);
  for (const auto& [signature, name, isArchive] : formats) {
    if (start.starts_with(signature)) refuseFormat(name, isArchive);
  }
  if (start.size() > 262 && start.substr(257).starts_with("ustar") && start[99] == 0)
    refuseFormat("a tar archive", true);
  if (isJson(start)) refuseFormat("JSON");

  const auto isControl = [](char c) { return isAscii(c) && c < '\t' && c != 0; };
  const bool isBinary = std::ranges::count_if(start, isControl) > std::ssize(start) / 50 + 1;
  const bool big = start.starts_with("\xfe\xff");
  const bool little = start.starts_with("\xff\xfe");
  const bool hasNulsBetween = start.size() > 3 && (start[0] == 0) != (start[1] == 0) &&
                              (start[0] == 0) == (start[2] == 0) &&
                              (start[1] == 0) == (start[3] == 0);
  if (big || little || (hasNulsBetween && !isBinary)) {
    throw Error("invalid-encoding",
                std::string("Line 1 is not UTF-8, and seems to be UTF-16. Set `encoding: 'utf-16") +
                    (big || start[0] == 0 ? "be" : "le") + "'`.",
                {.line = 1});
  }
  if (isBinary || start.starts_with("\0\0\0\0"sv)) refuseFormat("a binary file");
}

void refuseBytes(std::uint32_t line) {
  throw Error("invalid-encoding",
              "Line " + std::to_string(line) +
                  " has bytes that are not valid UTF-8. Name the file's encoding in `encoding`: "
                  "Excel in Western Europe and the Americas saves 'windows-1252'.",
              {.line = line});
}

void refuseOpenQuote(std::uint32_t line, std::uint32_t nextLine) {
  throw Error("invalid-csv",
              "The quote that opens a cell on line " + std::to_string(line) + " is never closed" +
                  (nextLine == 0 ? ""
                                 : ": the next, on line " + std::to_string(nextLine) +
                                       ", does not end a cell") +
                  ". End the cell with a quote, and double any quote inside it.",
              {.line = line});
}

void refuseLongRow(std::uint32_t line, std::uint32_t lastLine, std::uint32_t cells,
                   std::uint32_t width, char delimiter) {
  throw Error(
      "invalid-csv",
      "Line " + std::to_string(line) +
          (lastLine > line ? ", which quotes carry on to line " + std::to_string(lastLine) + ","
                           : "") +
          " has too many cells: " + std::to_string(cells) + ", where the table has " +
          counted(width, "column") + ". Put quotes around a cell that holds " +
          (delimiter == '\t' ? "a tab" : inQuotes({&delimiter, 1})) +
          ". If the separator or the header was mistaken, set `delimiter` or `skipRows`.",
      {.line = line});
}

void warnOfSkipped(Warnings& warnings, Skipped sort, std::uint32_t line, std::string_view text) {
  struct Wording {
    const char* code;
    const char* reason;
  };
  static constexpr std::array<Wording, 6> wordings{{
      {"skipped-title",
       "a title or comment. Set `skipRows` to the number of lines above the header."},
      {"skipped-units", "a row of units. If it is data, set `unitsRow: false`."},
      {"extra-header", "a further row of the header. If it is data, set `unitsRow: false`."},
      {"repeated-header", "a repeat of the header."},
      {"skipped-comment", "a comment."},
      {"skipped-footer", "a total or note below the table. If it is data, set `skipFooter: 0`."},
  }};
  constexpr int most = 50;
  const Wording& wording = wordings[static_cast<std::size_t>(sort)];
  const auto given = std::ranges::count(warnings, wording.code, &Warning::code);
  if (given >= most) return;
  warnings.push_back({wording.code,
                      "Line " + std::to_string(line) + ", " + inQuotes(text) + ", is skipped as " +
                          wording.reason + (given + 1 == most ? " Further ones go unlisted." : ""),
                      {.line = line}});
}

void warnOfHeader(Warnings& warnings, bool isHeader, std::uint32_t line, std::string_view text) {
  warnings.push_back({isHeader ? "doubtful-header" : "no-header",
                      "Line " + std::to_string(line) + ", " + inQuotes(text) +
                          (isHeader ? ", is taken as the header, though it holds values like those "
                                      "below it. If it is data, set `header: false`."
                                    : ", looks like data, so the columns are named x0, x1 and so "
                                      "on. If it holds their names, set `header: true`."),
                      {.line = line}});
}

void warnOfRowNames(Warnings& warnings) {
  warnings.push_back({"row-names",
                      "Each row has one cell more than the header, so the first is taken as the "
                      "row's name, in a column \"x0\". If the header lacks another name, add it to "
                      "the file.",
                      {}});
}

void warnOfOneColumn(Warnings& warnings, char delimiter) {
  warnings.push_back({"one-column",
                      std::string("No comma, semicolon, tab or bar separates the cells, so the "
                                  "file is read as one column. If it has more, set `delimiter: '") +
                          delimiter + "'`.",
                      {}});
}

void warnOfSwallowedRows(Warnings& warnings, std::uint32_t line, std::uint32_t lastLine) {
  warnings.push_back(
      {"swallowed-rows",
       "A quote on line " + std::to_string(line) + " opens a cell that only a quote on line " +
           std::to_string(lastLine) +
           " closes. The lines between look like rows, but are read as that "
           "one cell. If they are rows, remove the first quote or close it on its own line.",
       {.line = line}});
}

void warnOfPossibleTotals(Warnings& warnings, std::uint32_t line) {
  warnings.push_back({"possible-totals",
                      "Line " + std::to_string(line) +
                          " holds the sums of the rows above it, but no label calls it a total, so "
                          "it was read as data. To leave it out, set `skipFooter`.",
                      {.line = line}});
}

}  // namespace infogain::csv
