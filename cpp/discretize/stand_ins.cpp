#include "discretize/stand_ins.hpp"

#include <algorithm>
#include <array>

#include "core/per_thread.hpp"
#include "discretize/ordered_column.hpp"

namespace infogain {

Task<std::vector<StandIns>> standInsOf(Context& context, const Columns& columns) {
  std::vector<StandIns> results(columns.size());
  const RawVector<std::uint32_t> oneClass(columns.empty() ? 0 : columns[0].rows, 0);
  PerThread<OrderedColumn> orders(context);
  co_await context.parallelTasks(
      {.items = columns.size(), .cellsPerItem = cellsPerColumn(columns)},
      [&](Context& lane, std::size_t index, unsigned thread) -> Task<> {
        const auto range = finiteRange(columns[index]);
        if (!range) co_return;
        const auto values = storedNumbers(columns[index]);
        const std::array zeros{static_cast<std::uint32_t>(oneClass.size() - values.size())};
        OrderedColumn& ordered = orders[thread];
        co_await ordered.load(lane, {values, std::span(oneClass).first(values.size()), 1,
                                     std::span(zeros).first(zeros[0] > 0 ? 1 : 0)});
        const std::uint32_t rank = (ordered.size() - 1) / 2;
        const std::uint32_t bucket = ordered.bucketAt(rank);
        co_await ordered.open(lane, bucket);
        const auto [least, greatest] = *range;
        // Adding zero turns -0, which JSON lacks, into 0.
        results[index] = {std::clamp(ordered.valueAt(bucket, rank), least, greatest) + 0.0,
                          least + 0.0, greatest + 0.0};
      });
  co_return results;
}

}  // namespace infogain
