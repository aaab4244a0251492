#include <gtest/gtest.h>

#include <cstdlib>
#include <random>
#include <string>
#include <vector>

#include "cells/normalization.hpp"
#include "cells/number.hpp"
#include "cells/text_column.hpp"
#include "csv/utf8.hpp"
#include "read_csv.hpp"
#include "run.hpp"

namespace infogain::csv {
namespace {

using namespace std::string_view_literals;

std::string repeated(std::string_view text, int times) {
  std::string all;
  for (int i = 0; i < times; ++i) all += text;
  return all;
}

void expectSameHoweverCut(std::string_view text, const ReadOptions& options = {}) {
  const auto whole = outcomeOf(text, options, {});
  for (std::size_t size = 1; size < text.size(); ++size)
    ASSERT_EQ(outcomeOf(text, options, {.blockSize = size}), whole) << size << " bytes of " << text;
}

TEST(Csv, BlockBordersChangeNothing) {
  for (
      const std::string_view text : {
          "\ufeffTitle\r\n\r\na,b,c\r\n,kg,\r\n\"x\r\n\"\"é😀\",1,07\r\ny,\"2,5\",8\rTotal,3,\n,,\n"sv,
          "sep=;\na;b\n1.234;03/04/2024\n-;13/04/2024\n€1,5;\n2\nSource: me"sv,
          "a,b\n1,5\" nail\n2, \"x,y\" \n3,\"Big\" Jim\na,b\n4,z"sv,
          "a,b\n1,2\n3,\"open\n4,5\n"sv,
          "a,b\n\"x\\\"\",<5\n\"y\",7.5 e\n\"z,1\nw,2\nv,3\nu,4\nt,5\ns,6\nr\",8\n"sv,
          "a   b\r\n 1  \"x y\" \r\n22  z\r\n"sv,
          "%\r\n@relation r\r\n@attribute a real\r\n@attribute b {x,y}\r\n@data\r\n1,'y'\r\n{0 2}\r?,x"sv,
          "a,b\n1,2,3\n\xff,\"x\n"sv,
          "a,b\n1,\xc3\n2,3,4\n"sv,
      }) {
    expectSameHoweverCut(text);
    expectSameHoweverCut(text, {.header = false, .skipRows = 2, .skipFooter = 1});
  }
}

TEST(Csv, QuotesAreFollowedAtEveryAlignment) {
  for (int shift = 0; shift < 130; ++shift) {
    const std::string pad(shift, 'p');
    const Table table =
        readTable("a,b\r\nx" + pad + ",\"q\"\"\r\n,\"\r\n\"y\",5\" z\r\n\"\"\"\", \"w,\" \r\n");
    EXPECT_EQ(describe(table.columns.at(0)), "a:1|x" + pad + "|y|\"/3");
    EXPECT_EQ(describe(table.columns.at(1)), "b:1|q\"\r\n,|5\" z|w,/3");
    EXPECT_TRUE(table.warnings.empty());
  }
}

TEST(Csv, ThreadsAndBudgetChangeNothing) {
  std::mt19937 random(1);  // NOLINT(*-msc51-cpp,*-random-generator-seed)
  std::string text = "n,label,id,late,when\n";
  for (int row = 0; row < 30'000; ++row) {
    text += std::to_string(random() % 1000) + ".5,\"a\n\"\"";
    text += std::to_string(random() % 9) + "\",r";
    text += std::to_string(row) + (row == 25'000 ? ",007,03/04/2024\n" : ",7,03/04/2024\n");
  }
  const auto whole = outcomeOf(text, {}, {});
  ASSERT_EQ(whole.size(), 6U);
  EXPECT_EQ(outcomeOf(text, {}, {.blockSize = 400'000, .threads = 4}), whole);
  EXPECT_EQ(outcomeOf(text, {}, {.blockSize = 9'999, .threads = 2, .budget = 400'000}), whole);
}

TEST(Csv, RowsThatShrinkOrGrowOutrunTheEstimate) {
  const std::string longRows = repeated("1," + std::string(200, 'x') + '\n', 500);
  const std::string shortRows = repeated("2,y\n", 50'000);
  const std::vector<std::string> texts{"a,b\n" + longRows + shortRows,
                                       "a,b\n" + shortRows + longRows};
  for (const std::string& text : texts) {
    EXPECT_EQ(outcomeOf(text, {}, {.blockSize = 4096}), outcomeOf(text, {}, {}));
    EXPECT_EQ(readTable(text).columns.at(0).rows, 50'500U);
  }
}

TEST(Csv, NumbersRoundAsTheCLibraryRoundsThem) {
  std::mt19937 random(2);  // NOLINT(*-msc51-cpp,*-random-generator-seed)
  std::vector<std::string> cells;
  std::string text = "x\n";
  for (int row = 0; row < 20'000; ++row) {
    std::string cell = std::to_string(1 + random() % 9);
    for (auto digits = random() % 20; digits > 0; --digits) cell += std::to_string(random() % 10);
    cell.insert(random() % (cell.size() + 1), ".");
    if (random() % 2) cell.insert(0, "-");
    if (random() % 9 == 0) cell += "e-" + std::to_string(random() % 330);
    text += cells.emplace_back(cell) + '\n';
  }
  const Table table = readTable(text);
  const auto values = storedNumbers(table.columns.at(0));
  ASSERT_EQ(values.size(), cells.size());
  for (std::size_t row = 0; row < cells.size(); ++row) {
    ASSERT_EQ(values[row], std::strtod(cells[row].c_str(), nullptr)) << cells[row];
    ASSERT_EQ(readNumber(cells[row] + " €").value_or(Cell{}).values[0], values[row]) << cells[row];
  }
}

TEST(Csv, InvalidUtf8IsFoundAtEveryAlignment) {
  for (int before = 0; before < 135; ++before) {
    for (const std::string_view after : {""sv, "\n"sv, "é"sv}) {
      const auto around = [&](std::string_view bytes) {
        return (repeated("a", before) += bytes) += after;
      };
      for (const std::string_view valid : {"\xc2\x80", "\xdf\xbf", "\xe0\xa0\x80", "\xed\x9f\xbf",
                                           "\xef\xbf\xbf", "\xf0\x90\x80\x80", "\xf4\x8f\xbf\xbf"})
        ASSERT_EQ(findInvalidUtf8(around(valid)), npos) << before;
      for (const std::string_view invalid :
           {"\x80", "\xc2", "\xc1\xbf", "\xe1\x80", "\xe0\x9f\xbf", "\xed\xa0\x80", "\xf1\x80\x80",
            "\xf0\x8f\xbf\xbf", "\xf4\x90\x80\x80", "\xf5\x80\x80\x80", "\xff"}) {
        const std::size_t at = findInvalidUtf8(around(invalid));
        ASSERT_GE(at, before);
        ASSERT_LE(at, before + invalid.size() - (after == "é" ? 0 : 1));
      }
    }
  }
}

TEST(TextColumn, ADictionaryIsWeightedByItsRows) {
  const std::vector<std::string_view> texts{"unused", "1", " 1 ", "", "x", "2"};
  std::vector<std::uint32_t> codes{1, 2, 3, missingCode, 4, 5};
  Warnings warnings;
  EXPECT_EQ(describe(run(typeTextColumn, "c", TextCells{texts, codes}, std::nullopt, warnings,
                         nullptr, CellOptions{})),
            "c:1|1|1|||x|2/3");
  codes.resize(100, 5);
  EXPECT_EQ(run(typeTextColumn, "c", TextCells{texts, codes}, std::nullopt, warnings, nullptr,
                CellOptions{})
                .kind,
            Kind::Numeric);
  ASSERT_EQ(warnings.size(), 2U);
  EXPECT_NE(warnings[1].message.find("\"x\" at index 4"), std::string::npos);
}

TEST(TextColumn, LabelsCanBeRetyped) {
  const std::vector<std::string_view> texts{"007", "NA", "010"};
  Warnings warnings;
  const Column labels = run(typeTextColumn, "c", TextCells{.texts = texts}, std::nullopt, warnings,
                            nullptr, CellOptions{});
  EXPECT_EQ(describe(labels), "c:1|007||010/2");
  EXPECT_EQ(storedNumbers(run(withKind, labels, Kind::Numeric, warnings, nullptr))[2], 10);
  EXPECT_THROW(run(withKind, labels, Kind::Date, warnings, nullptr), Error);
}

TEST(TextColumn, OnlyLabelsThatMayChangeAreNormalized) {
  const std::vector<std::string_view> texts{"é", "Київ", "東京", "e\u0301", "😀", "a\ne\u0301"};
  Warnings warnings;
  Column column = run(typeTextColumn, "c", TextCells{.texts = texts}, std::nullopt, warnings,
                      nullptr, CellOptions{});
  const Normalize normalize = [](std::string_view lines) {
    EXPECT_EQ(lines, "e\u0301\na\ne\u0301\n");
    return "é\na\né\n";
  };
  run(mergeEquivalentLabels, column, normalize);
  EXPECT_EQ(describe(column), "c:1|é|Київ|東京|é|😀|a\né/5");
}

}  // namespace
}  // namespace infogain::csv
