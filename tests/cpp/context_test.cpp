#include "core/context.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <atomic>
#include <memory>
#include <numeric>
#include <thread>
#include <vector>

#include "core/error.hpp"

namespace infogain {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t heavy = 1'000'000;

Task<int> sumOfSquares(Context& context, int count) {
  std::vector<int> squares(count);
  co_await context.parallelFor(
      {.phase = "squaring", .items = squares.size(), .cellsPerItem = heavy},
      [&](std::size_t item, unsigned) { squares[item] = static_cast<int>(item * item); });
  co_return std::accumulate(squares.begin(), squares.end(), 0);
}

Task<int> manySums(Context& context, int times) {
  int total = 0;
  for (int i = 0; i < times; ++i) total += co_await sumOfSquares(context, 4);
  co_return total;
}

Task<> failFrom(Context& context, std::size_t first) {
  co_await context.parallelFor({.items = 1000, .cellsPerItem = heavy},
                               [&](std::size_t item, unsigned) {
                                 if (item >= first) throw Error("test", std::to_string(item));
                               });
}

Task<> sleepHolding(Context& context, std::shared_ptr<std::atomic<int>> items) {
  co_await context.parallelFor({.phase = "sleeping", .items = 100'000, .cellsPerItem = heavy},
                               [&](std::size_t, unsigned) {
                                 std::this_thread::sleep_for(100us);
                                 ++*items;
                               });
}

/// Each item is a pass that would take years.
Task<> endlessItems(Context& context, std::shared_ptr<std::atomic<int>> blocks) {
  co_await context.parallelTasks(
      {.items = 4, .cellsPerItem = heavy}, [&](Context& lane, std::size_t, unsigned) -> Task<> {
        const auto held = std::make_unique<decltype(blocks)>(blocks);
        co_await lane.inParts(SIZE_MAX / 2, 2, [&](Block, unsigned) { ++**held; });
      });
}

/// The first item is long and fails last.
Task<> failAfterPauses(Context& context) {
  co_await context.parallelTasks({.items = 100, .cellsPerItem = heavy},
                                 [](Context& lane, std::size_t item, unsigned) -> Task<> {
                                   co_await lane.inBlocks(
                                       {item == 0 ? 20U : 0U, heavy}, [](Block block) {
                                         std::this_thread::sleep_for(block.size() * 1ms);
                                       });
                                   throw Error("test", std::to_string(item));
                                 });
}

// A pass that was returned or stored would outlive the lambda that it borrows.
static_assert(!std::is_convertible_v<Borrowing<>, Task<>> &&
              !std::is_move_constructible_v<Borrowing<>>);

TEST(Context, CancellingStopsItemsInTheMiddleAndFreesWhatTheyHeld) {
  for (const unsigned threads : {1, 3}) {
    const auto blocks = std::make_shared<std::atomic<int>>(0);
    {
      Context context(threads);
      auto task = endlessItems(context, blocks);
      while (*blocks < 100) ASSERT_NE(context.advance(task, 1ms, 0ms), Context::State::Finished);
      while (!context.cancel(1ms)) {
      }
    }
    EXPECT_EQ(blocks.use_count(), 1);
  }
}

TEST(Context, AnItemThatPausedStillFailsBeforeLaterOnes) {
  try {
    runToEnd(4, failAfterPauses);
    FAIL();
  } catch (const Error& error) {
    EXPECT_STREQ(error.what(), "0");
  }
}

TEST(Context, OneThreadFinishesEachItemBeforeTheNextStarts) {
  std::vector<std::size_t> steps;
  runToEnd(1, [&](Context& context) -> Task<> {
    co_await context.parallelTasks({.items = 5, .cellsPerItem = heavy},
                                   [&](Context& lane, std::size_t item, unsigned) -> Task<> {
                                     co_await lane.inBlocks({3, heavy}, [&steps, item](Block) {
                                       std::this_thread::sleep_for(2ms);
                                       steps.push_back(item);
                                     });
                                   });
  });
  EXPECT_EQ(steps.size(), 15);
  EXPECT_TRUE(std::ranges::is_sorted(steps));
}

TEST(Context, RunsNestedTasksOnAnyNumberOfThreads) {
  for (const unsigned threads : {1, 2, 5}) {
    EXPECT_EQ(runToEnd(threads, [](Context& context) { return manySums(context, 20'000); }),
              280'000);
  }
}

TEST(Context, ThrowsTheErrorOfTheEarliestItem) {
  for (const unsigned threads : {1, 4}) {
    try {
      runToEnd(threads, [](Context& context) { return failFrom(context, 500); });
      FAIL();
    } catch (const Error& error) {
      EXPECT_STREQ(error.what(), "500");
    }
  }
}

TEST(Context, CancellingStopsTheLoopAndFreesWhatTheTaskHeld) {
  const auto items = std::make_shared<std::atomic<int>>(0);
  {
    Context context(3);
    auto task = sleepHolding(context, items);
    EXPECT_NE(context.advance(task, 2ms, 0ms), Context::State::Finished);
    EXPECT_EQ(context.progress().phase, "sleeping");
    while (!context.cancel(1ms)) {
    }
  }
  EXPECT_LT(*items, 100'000);
  EXPECT_EQ(items.use_count(), 1);
}

}  // namespace
}  // namespace infogain
