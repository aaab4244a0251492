#include "rank/analyse_table.hpp"

#include <utility>

#include "core/pages.hpp"
#include "core/per_thread.hpp"
#include "rank/analyser.hpp"

namespace infogain {
namespace {

/// The columns' places, with those of very many labels first. They take several times as long, so
/// one that started last would keep the other threads waiting.
std::vector<std::uint32_t> slowestFirst(const Columns& columns) {
  std::vector<std::uint32_t> order(columns.size());
  std::size_t slow = 0;
  for (std::uint32_t index = 0; index < columns.size(); ++index) {
    const auto* labels = std::get_if<Labels>(&columns[index].cells);
    order[index] = index;
    if (labels && labels->labels->size() > columns[index].rows / 16)
      std::swap(order[slow++], order[index]);
  }
  return order;
}

/// For a feature that has all else.
Task<> addCodes(Context& context, const Column& whole, const Target& target, const Binning& binning,
                Feature& feature) {
  const Column column =
      co_await readAs(context, co_await target.rows.of(context, whole), feature.reading);
  if (binning.keepsLevelsOf(column)) {
    co_await codeLevels(context, column, feature.codes);
  } else {
    co_await codeBins(context, column, feature.cuts, feature.missing > 0, feature.codes);
  }
}

bool isOf(const Feature& feature, const Column& column) {
  return feature.kind == column.kind && feature.declared == column.declared &&
         feature.role == column.role;
}

}  // namespace

Task<Features> analyse(Context& context, const Columns& columns, const Target& target,
                       const Binning& binning, Detail detail, Features known,
                       std::string_view phase) {
  Features features = std::move(known);
  features.resize(columns.size());
  PerThread<Analyser> analysers(context);
  PerThread<Pages<Feature>> pages(context);
  const std::vector<std::uint32_t> order = slowestFirst(columns);
  co_await context.parallelTasks(
      {.phase = phase, .items = columns.size(), .cellsPerItem = cellsPerColumn(columns)},
      [&](Context& lane, std::size_t item, unsigned thread) -> Task<> {
        const Column& column = columns[order[item]];
        auto& last = features[order[item]];
        if (last && !isOf(*last, column)) last.reset();
        if (last && last->detail >= detail) return {};
        const bool isScored = last && last->detail == Detail::Scores && detail == Detail::Codes;
        std::shared_ptr<Feature> fresh = pages[thread].take(1);
        Feature& feature = *fresh;
        if (isScored) feature = *last;
        feature.detail = detail;
        last = std::move(fresh);
        return isScored ? addCodes(lane, column, target, binning, feature)
                        : analysers[thread].analyse(lane, column, target, binning, feature);
      });
  co_return features;
}

}  // namespace infogain
