#include "cells/values.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <vector>

#include "cells/date.hpp"

namespace infogain::cells {

void ValueScan::add(const ValueScan& other) {
  tally.add(other.tally);
  stray.offer(other.stray.row, other.stray.text);
  ambiguous.offer(other.ambiguous.row, other.ambiguous.text);
}

ValueScan readValues(const Texts& texts, std::uint32_t firstRow, const Convention& convention,
                     const CellRules& rules, std::optional<Kind> declared, double* values) {
  ValueScan found;
  // The fast path would take a listed marker such as -999 for a number, so it stops short of one.
  std::size_t listed = 0;
  // After "$5" or "5%" the next cell is likely the same, so the fast path is not tried.
  bool mayBePlain = true;
  for (std::size_t i = 0; i < texts.size(); ++i) {
    if (convention.kind == Kind::Numeric && mayBePlain) {
      listed = rules.missing ? std::max(listed, i) : texts.size();
      while (listed < texts.size() && !isListedMissing(texts[listed], rules)) ++listed;
      const PlainRun run = readPlainNumbers({texts.subspan(i, listed - i), texts.buffer},
                                            convention.continental, values + i, found.tally.counts);
      if (run.hasNumbers) found.tally.marks |= marks::bare;
      if (run.firstAmbiguous < run.size)
        found.ambiguous.offer(firstRow + i + run.firstAmbiguous, texts[i + run.firstAmbiguous]);
      i += run.size;
    } else if (convention.kind == Kind::Date && !rules.missing) {
      const std::size_t first = i;
      while (i < texts.size() && texts[i].size() <= maxValueBytes &&
             !std::isnan(values[i] = readIsoDate(texts[i])))
        ++i;
      found.tally.counts[static_cast<std::size_t>(Shape::Date)] += i - first;
    }
    if (i == texts.size()) break;
    const Cell cell = readCell(texts[i], rules, declared == Kind::Date);
    const auto row = static_cast<std::uint32_t>(firstRow + i);
    found.tally.add(cell);
    mayBePlain = cell.marks <= marks::bare;
    values[i] = convention.valueOf(cell);
    if (std::isnan(values[i])) {
      if (!isMarker(cell.shape)) found.stray.offer(row, texts[i]);
    } else if (std::islessgreater(cell.values[0], cell.values[1])) {
      found.ambiguous.offer(row, texts[i]);
    }
  }
  return found;
}

bool toleratesStrays(const Convention& convention, const Tally& tally,
                     std::span<const double> values) {
  const std::uint64_t strays = convention.straysIn(tally);
  if (strays == 0 || 20 * strays < tally.filled()) return true;
  std::vector<double> seen;
  return std::ranges::any_of(values, [&](double value) {
    if (!std::isnan(value) && std::ranges::count(seen, value) == 0) seen.push_back(value);
    return seen.size() > maxLevels;
  });
}

void reportValues(const Convention& convention, const ValueScan& scan,
                  const ColumnMessages& messages) {
  if (convention.isAmbiguous) messages.ambiguous(convention, scan.ambiguous);
  if (const std::uint32_t strays = convention.straysIn(scan.tally))
    messages.straysAreMissing(convention.kind, strays, scan.stray);
  const std::uint32_t seen = convention.kind == Kind::Numeric ? scan.tally.marks : 0;
  const std::uint32_t rivals = seen & marks::percent ? marks::percent | marks::bare : 0;
  if (std::popcount(seen & (marks::currencies | rivals)) > 1) messages.mixedUnits();
}

}  // namespace infogain::cells
