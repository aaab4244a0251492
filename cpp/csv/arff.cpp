#include "csv/arff.hpp"

#include <algorithm>
#include <charconv>
#include <utility>

#include "core/limits.hpp"
#include "csv/messages.hpp"
#include "csv/utf8.hpp"

namespace infogain::csv {
namespace {

/// Consumes a whole line with its line end, and gives it trimmed.
std::optional<std::string_view> takeLine(std::string_view& text) {
  const auto end = std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; });
  if (end == text.end()) return std::nullopt;
  const std::string_view line(text.begin(), end);
  text.remove_prefix(line.size());
  if (!take(text, "\r\n")) text.remove_prefix(1);
  return trimmed(line);
}

bool takeKeyword(std::string_view& line, std::string_view keyword) {
  if (!equalsAnyCase(line.substr(0, keyword.size()), keyword)) return false;
  if (line.size() > keyword.size() && line[keyword.size()] > ' ' && line[keyword.size()] != '%')
    return false;
  line = trimmed(line.substr(keyword.size()));
  return true;
}

[[noreturn]] void refuse(std::uint32_t line, const std::string& fault) {
  throw Error("invalid-csv", "Line " + std::to_string(line) + " of the ARFF file " + fault,
              {.line = line});
}

/// Consumes a value and the spaces after it. It is in either kind of quotes, with backslash
/// escapes, or else ends before one of `stops` or a comment.
std::string takeValue(std::string_view& text, std::string_view stops, std::uint32_t line) {
  trim(text);
  std::string value;
  std::size_t at = 0;
  if (text.starts_with('\'') || text.starts_with('"')) {
    for (at = 1; at < text.size() && text[at] != text[0]; ++at) {
      const bool isEscape = text[at] == '\\' && at + 1 < text.size();
      const char c = isEscape ? text[++at] : text[at];
      value += isEscape && (c == 'n' || c == 'r' || c == 't') ? ' ' : c;
    }
    if (at++ == text.size()) refuse(line, "has a quote that is never closed.");
  } else {
    // "5%" is a value, and "5 % of them" has a comment.
    while (at < text.size() && stops.find(text[at]) == npos &&
           (text[at] != '%' || (at > 0 && text[at - 1] > ' ')))
      ++at;
    value = trimmed(text.substr(0, at));
  }
  text = trimmed(text.substr(at));
  return value;
}

void appendCell(std::string& csv, std::string_view value) {
  if (value.find_first_of(",\"") == npos) {
    csv += value;
    return;
  }
  csv += '"';
  for (const char c : value) csv.append(c == '"' ? 2 : 1, c);
  csv += '"';
}

/// Adds what follows "@attribute", such as `age numeric` or `'skin tone' {1,2,3}`.
void addAttribute(std::string_view text, std::uint32_t line, Dialect& dialect, ArffLayout& layout) {
  const std::string& name = dialect.header.emplace_back(takeValue(text, " \t{", line));
  if (findInvalidUtf8(name) != npos) refuseBytes(line);
  limits::columns.check(static_cast<double>(dialect.header.size()));
  std::optional<Kind>& kind = layout.kinds.emplace_back();
  std::string& zero = layout.zeros.emplace_back();
  if (take(text, "{")) {
    do {
      const std::string level = takeValue(text, ",}", line);
      if (zero.empty()) appendCell(zero, level);
      // {TRUE, FALSE} is left undeclared, to give the labels that a CSV of it would.
      if (!level.empty() && readCell(level, dialect.rules).shape != Shape::Boolean)
        kind = Kind::Categorical;
    } while (take(text, ","));
  } else if (isAmong(firstWord(text), "numeric|real|integer")) {
    kind = Kind::Numeric;
    zero = "0";
  } else if (takeKeyword(text, "date")) {
    if (takeValue(text, "", line) == "yyyyMMdd") kind = Kind::Date;
  } else if (!equalsAnyCase(firstWord(text), "string")) {
    refuse(line, "gives " + inQuotes(name) + " the type " + inQuotes(text) +
                     ". Only numeric, nominal, string and date attributes can be read.");
  }
}

}  // namespace

std::optional<bool> startsLikeArff(std::string_view text) {
  for (;;) {
    std::string_view start = trimmed(text.substr(0, 64));
    if (text.size() >= 64 && start.size() > 16 && start[0] != '%' && start[0] != '@') return false;
    auto line = takeLine(text);
    if (!line) return std::nullopt;
    if (!line->empty() && !line->starts_with('%')) return takeKeyword(*line, "@relation");
  }
}

std::optional<Dialect> readArffHeader(const Head& head, std::string_view text, bool isFinal,
                                      const ReadOptions& options) {
  Dialect dialect{.rules = {options.cells}, .skipFooter = options.skipFooter.value_or(0)};
  dialect.rules.fromFile = true;
  dialect.rules.usualDecimal = '.';
  dialect.rules.marksByQuestionMark = true;
  ArffLayout& layout = dialect.arff.emplace();

  // The last byte so far may be the CR of a CRLF.
  if (text.ends_with('\r')) text.remove_suffix(1);
  std::string_view rest = text;
  std::uint32_t number = head.lines + 1;
  for (; auto line = takeLine(rest); ++number) {
    if (takeKeyword(*line, "@attribute")) addAttribute(*line, number, dialect, layout);
    if (!takeKeyword(*line, "@data")) continue;
    if (dialect.header.empty()) refuse(number, "starts the data, but no attribute is declared.");
    layout.dataStart = head.offset + (text.size() - rest.size());
    dialect.maxCells = dialect.header.size();
    dialect.bodyLine = number + 1;
    return dialect;
  }
  if (isFinal) throw Error("no-rows", "The ARFF file has no \"@data\" line, and so no rows.");
  return std::nullopt;
}

void ArffRows::add(std::string_view bytes, bool isLast) {
  const std::uint64_t seen = std::exchange(bytesSeen_, bytesSeen_ + bytes.size());
  if (seen < layout_.dataStart)
    bytes.remove_prefix(std::min<std::uint64_t>(bytes.size(), layout_.dataStart - seen));
  text_.erase(0, std::exchange(used_, 0));
  text_ += bytes;
  if (isLast) text_ += '\n';
  const std::size_t known = text_.size() - (text_.ends_with('\r') ? 1 : 0);
  complete_ = std::string_view(text_).substr(0, known).find_last_of("\r\n") + 1;
  if (text_.size() - complete_ > 4 * limits::cellBytes.most) limits::cellBytes.refuse();
}

std::string_view ArffRows::next() {
  constexpr std::size_t blockBytes = 4U << 20U;
  csv_.clear();
  std::string_view rest = std::string_view(text_).substr(used_, complete_ - used_);
  for (; !rest.empty() && csv_.size() < blockBytes; ++line_) {
    const std::size_t written = csv_.size();
    try {
      std::string_view line = takeLine(rest).value_or("");
      if (take(line, "{")) {
        writeSparse(line);
      } else if (!line.empty() && !line.starts_with('%')) {
        writeDense(line);
      }
    } catch (const Error&) {
      // The lines before it go first, so that the fault to be named is the file's first.
      if (written == 0) throw;
      csv_.resize(written);
      break;
    }
    csv_ += '\n';
    used_ = complete_ - rest.size();
  }
  return csv_;
}

/// `5.1,'a b',?`, or the same with spaces for commas.
void ArffRows::writeDense(std::string_view line) {
  const bool hasCommas = line.find(',') != npos || layout_.zeros.size() == 1;
  const auto isSpecial = [](char c) { return c == '\'' || c == '"' || c == '%' || c == '{'; };
  if (hasCommas && std::ranges::none_of(line, isSpecial)) {
    csv_ += line;
    return;
  }
  for (;;) {
    appendCell(csv_, takeValue(line, hasCommas ? "," : ", \t", line_));
    if (take(line, ",")) trim(line);
    if (line.empty() || line[0] == '%' || line[0] == '{') return endRow(line);
    csv_ += ',';
  }
}

/// `1 X, 3 'class A'}`
void ArffRows::writeSparse(std::string_view line) {
  const std::vector<std::string>& zeros = layout_.zeros;
  std::size_t column = 0;
  for (trim(line); !take(line, "}"); trim(line)) {
    std::size_t index = 0;
    const auto [end, error] = std::from_chars(line.data(), line.data() + line.size(), index);
    if (error != std::errc() || index < column || index >= zeros.size()) {
      refuse(line_, "must list rising indices below " + std::to_string(zeros.size()) +
                        " with their values, and end with \"}\".");
    }
    line.remove_prefix(end - line.data());
    for (; column < index; ++column) (csv_ += zeros[column]) += ',';
    appendCell(csv_, takeValue(line, ",}", line_));
    csv_ += ',';
    ++column;
    take(line, ",");
  }
  for (; column < zeros.size(); ++column) (csv_ += zeros[column]) += ',';
  csv_.pop_back();
  endRow(line);
}

/// A row may end with its weight, as `, {0.5}`.
void ArffRows::endRow(std::string_view rest) {
  if (!warnings.empty() || rest.substr(0, rest.find('%')).find('{') == npos) return;
  warnings.push_back(
      {"ignored-weights",
       "Line " + std::to_string(line_) +
           " gives its row a weight. Weights are left out, so every row counts once.",
       {.line = line_}});
}

double ArffRows::shareUsed() const {
  return 1 - (static_cast<double>(text_.size() - used_) / static_cast<double>(bytesSeen_ + 1));
}

}  // namespace infogain::csv
