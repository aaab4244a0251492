#include "csv/values.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <vector>

#include "csv/date.hpp"

namespace infogain::csv {

void Findings::add(const Findings& other) {
  tally.add(other.tally);
  stray.offer(other.stray.row, other.stray.text);
  doubtful.offer(other.doubtful.row, other.doubtful.text);
}

Findings readValues(const Texts& texts, std::uint32_t firstRow, const Convention& convention,
                    const CellRules& rules, std::optional<Kind> declared, double* values) {
  Findings found;
  // The fast path would take a listed marker such as -999 for a number, so it stops short of one.
  std::size_t listed = 0;
  // After a price or a percentage the next cell is most likely another, which is not plain.
  bool mayBePlain = true;
  for (std::size_t i = 0; i < texts.size(); ++i) {
    if (convention.kind == Kind::Numeric && mayBePlain) {
      listed = rules.missing ? std::max(listed, i) : texts.size();
      while (listed < texts.size() && !isListedMissing(texts[listed], rules)) ++listed;
      const PlainRun run = readPlainNumbers({texts.subspan(i, listed - i), texts.surroundings},
                                            convention.continental, values + i, found.tally.counts);
      if (run.hasNumbers) found.tally.marks |= marks::bare;
      if (run.firstDoubtful < run.size)
        found.doubtful.offer(firstRow + i + run.firstDoubtful, texts[i + run.firstDoubtful]);
      i += run.size;
    } else if (convention.kind == Kind::Date && !rules.missing) {
      const std::size_t first = i;
      while (i < texts.size() && texts[i].size() <= longestValue &&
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
      found.doubtful.offer(row, texts[i]);
    }
  }
  return found;
}

Task<bool> toleratesStrays(Context& context, const Convention& convention, const Tally& tally,
                           std::span<const double> values) {
  const std::uint64_t strays = convention.straysIn(tally);
  if (strays == 0 || 20 * strays < tally.filled()) co_return true;
  std::vector<double> seen;
  co_return !co_await context.inEveryBlock(values.size(), [&](Block block) {
    return std::ranges::all_of(block.of(values), [&](double value) {
      if (!std::isnan(value) && std::ranges::count(seen, value) == 0) seen.push_back(value);
      return seen.size() <= mostLevels;
    });
  });
}

void reportValues(const Convention& convention, const Findings& findings,
                  const ColumnNotes& notes) {
  if (convention.inDoubt) notes.doubt(convention, findings.doubtful);
  if (const std::uint32_t strays = convention.straysIn(findings.tally))
    notes.straysAreMissing(convention.kind, strays, findings.stray);
  const std::uint32_t seen = convention.kind == Kind::Numeric ? findings.tally.marks : 0;
  const std::uint32_t rivals = seen & marks::percent ? marks::percent | marks::bare : 0;
  if (std::popcount(seen & (marks::currencies | rivals)) > 1) notes.mixedUnits();
}

}  // namespace infogain::csv
