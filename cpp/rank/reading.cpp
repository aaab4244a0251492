#include "rank/reading.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <utility>

namespace infogain {
namespace {

constexpr double hour = 3'600'000;
constexpr double day = 24 * hour;

/// The rest of a division, from 0 also for a number below 0.
double modulo(double whole, double length) { return whole - (length * std::floor(whole / length)); }

double placeInCycle(double time, Reading cycle) {
  if (!std::isfinite(time)) return missingNumber;
  if (cycle == Reading::Hour) return modulo(std::floor(time / hour), 24);
  const double days = std::floor(time / day);
  // 1970 began on a Thursday.
  if (cycle == Reading::Weekday) return 1 + modulo(days + 3, 7);
  // The calendar repeats itself every 400 years.
  const std::chrono::sys_days date(
      std::chrono::days(static_cast<int>(std::clamp(modulo(days, 146'097), 0.0, 146'097.0))));
  return static_cast<unsigned>(std::chrono::year_month_day(date).month());
}

}  // namespace

std::vector<Reading> cyclesOf(const Column& dates) {
  const auto range = finiteRange(dates);
  const double days = range ? (range->greatest - range->least) / day : 0;
  const auto hasTime = [](double time) { return modulo(time, day) > 0; };
  std::vector<Reading> cycles;
  if (days > 1.5 && std::ranges::any_of(storedNumbers(dates), hasTime))
    cycles.push_back(Reading::Hour);
  if (days > 1.5 * 7) cycles.push_back(Reading::Weekday);
  if (days > 1.5 * 365) cycles.push_back(Reading::Month);
  return cycles;
}

Task<Column> readAs(Context& context, Column column, Reading reading) {
  if (reading == Reading::Plain) co_return column;
  column.kind = Kind::Categorical;
  if (reading == Reading::Codes) co_return column;
  const auto* labels = std::get_if<Labels>(&column.cells);
  const auto numbers = labels ? SharedArray<double>() : denseNumbers(column);
  RawVector<double> values(column.rows);
  co_await context.inBlocks({values.size(), 4}, [&](Block block) {
    for (const std::size_t row : block) {
      if (reading != Reading::Presence) {
        values[row] = placeInCycle(numbers[row], reading);
      } else {
        values[row] = (labels ? labels->codes[row] == missingCode : std::isnan(numbers[row]))
                          ? missingNumber
                          : 1;
      }
    }
  });
  column.cells = Numbers{std::move(values)};
  co_return column;
}

}  // namespace infogain
