// A cell means what the sheet shows.

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "app/tables/cell_format.hpp"
#include "app/tables/table.hpp"
#include "tests/support/files.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/workbooks.hpp"

namespace spinlab::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr double one_minute = 1.0 / 1440;

/// Style 1 has the built-in format h:mm, 2 has [h]:mm:ss, and 3 shows milliseconds as a unit. The parts have unusual
/// names and places.
Table styled_sheet(const std::string& sheet, const std::string& properties = "") {
    return parse_table(
        zip_of({{"_rels/.rels", "<a><Relationship Type='any/officeDocument' Target='/book/main.xml'/></a>"},
                {"book/Main.xml", "<workbook><sheet name='a' r:id='1'/>" + properties + "</workbook>"},
                {"book/_rels/main.xml.rels",
                 "<a><Relationship Id='1' Type='any/worksheet' Target='../book/./sheet.xml'/>"
                 "<Relationship Id='2' Type='any/styles' Target='../styles.xml'/></a>"},
                {"Styles.xml",
                 "<a><numFmt numFmtId='164' formatCode='0 \"ms\"'/>"
                 "<cellXfs><xf/><xf numFmtId='20'/><xf numFmtId='46'/><xf numFmtId='164'/></cellXfs></a>"},
                {"book/SHEET.xml", "<worksheet>" + sheet + "</worksheet>"}}),
        "a.xlsx");
}

std::string styled_row(int style, double value) {
    return fmt::format("<row><c s='{}'><v>{}</v></c><c><v>7</v></c></row>", style, value);
}

TEST(SheetCells, AFormatSaysWhatANumberIs) {
    const std::vector<std::array<std::string_view, 3>> cases{
        {"ss.00", "1.157407407407407e-06", "00:00:00.100"},
        {"[s]", "0.001", "00:01:26.400"},
        {"[h]:mm:ss", "1.5", "36:00:00.000"},
        {"yyyy-mm-dd hh:mm:ss.000", "46090.41666782407", "2026-03-09 10:00:00.100"},
        {"h:mm:ss", "46090.5", "2026-03-09 12:00:00.000"},
        {"[$-407]mmm", "46090", "2026-03-09 "},
        {"mm:ss", "-0.001", "####"},
        {"0.0 \"mm\";[Red]-0.0 \"mm\"", "2.45", "2.45 mm"},
        {"0.00\\ \\m\\/\\s", "3", "3 m/s"},
        {"General\" s\"", "3", "3 s"},
        {"0.0,\" km\"", "1500", "1500"},
        {"0 \"days\"", "3", "3"},
        {"0.00E+00", "3", "3"},
        {"0%", "0.5", "0.5"},
        {"General", "3", "3"}};
    for (const auto& [code, number, shown] : cases)
        EXPECT_EQ(tables::shown_as(number, tables::format_with_code(code), false), shown) << code;
    EXPECT_EQ(tables::shown_as("0.5", tables::built_in_format(33), false), "12:00:00.000");
    EXPECT_EQ(tables::shown_as("46143", tables::built_in_format(56), false), "2026-05-01 ");
}

TEST(SheetCells, AWorkbookMayCountItsDaysFrom1904) {
    const Table table = styled_sheet(sheet_rows("t,x") + styled_row(1, 44628.5), "<workbookPr date1904='true'/>");
    EXPECT_EQ(table.columns[0].word(0), "2026-03-09 12:00:00.000");
}

TEST(SheetCells, StopwatchTimesStayAsTheyWereTyped) {
    const std::string start = sheet_rows("t,x") + styled_row(1, 5 * one_minute);
    const Table typed = styled_sheet(start + styled_row(2, 1530 * one_minute));
    EXPECT_EQ(typed.columns[0].word(0), "00:05");
    EXPECT_EQ(typed.columns[0].word(1), "25:30");
    EXPECT_THAT(typed.notes, ElementsAre(HasSubstr("cell A2 down are taken as minutes and seconds")));

    const Table logged = styled_sheet(start + styled_row(1, 5.5 * one_minute));
    EXPECT_EQ(logged.columns[0].word(0), "00:05:00.000");
    EXPECT_EQ(logged.columns[0].word(1), "00:05:30.000");
}

TEST(SheetCells, AUnitMayStandInTheFormat) {
    const Table table = styled_sheet(sheet_rows("t,x") + styled_row(3, 0) + styled_row(3, 200));
    EXPECT_EQ(table.columns[0].unit, "ms");
    EXPECT_THAT(table.columns[0].values, ElementsAre(0, 200));
}

TEST(SheetCells, WhatIsHiddenIsLeftOut) {
    const Table table = styled_sheet("<col min='2' max='2' hidden='1'/>" + sheet_rows("t,old,x\n0,9,1") +
                                     "<row hidden='1'><c><v>1</v></c></row>" + sheet_rows("2,9,3"));
    ASSERT_EQ(table.columns.size(), 2);
    EXPECT_THAT(table.columns[1].values, ElementsAre(1, 3));
    EXPECT_THAT(table.lines, ElementsAre(2, 4));
    EXPECT_THAT(table.notes, ElementsAre(HasSubstr("first at cell B1")));
}

TEST(SheetCells, FormulasThatAScriptSavedAsZeroAreNoZeros) {
    const std::string asks = "<calcPr fullCalcOnLoad='1'/>";
    const std::string zero = "<row><c><v>1</v></c><c><f>A2</f><v>0</v></c></row>";
    const std::string rows = sheet_rows("t,x") + zero + zero + zero;
    EXPECT_THAT([&] { return styled_sheet(rows, asks).rows(); },
                testing::ThrowsMessage<InputError>(HasSubstr("formulas from cell B2 down")));
    EXPECT_THAT(styled_sheet(rows).columns[1].values, ElementsAre(0, 0, 0));
    EXPECT_THAT(styled_sheet(rows + "<row><c><v>1</v></c><c><f>A2</f><v>4</v></c></row>", asks).columns[1].values,
                ElementsAre(0, 0, 0, 4));
    EXPECT_THAT(styled_sheet(sheet_rows("t,x\n0,5") + zero, asks).columns[1].values, ElementsAre(5, testing::IsNan()));
}

TEST(SheetCells, AnArchivesNamesMayStartWithADot) {
    EXPECT_THAT(parse_table(zip_of({{"./run.csv", "t,x\n0,5"}}), "a.zip").columns[1].values, ElementsAre(5));
}

TEST(SheetCells, AnOldWorkbookGivesItsNumbersButNoRoundedTime) {
    const auto path = source_path("tests/data/workbooks/old.xls");
    EXPECT_THAT(sheets_of(path), ElementsAre("Raw Data", "Stopwatch"));
    const Table table = read_table(path);
    ASSERT_EQ(table.rows(), 8);
    EXPECT_EQ(table.columns[1].heading, "ω (rad/s)");
    for (std::size_t row = 0; row < table.rows(); ++row)
        EXPECT_EQ(table.columns[1].values[row], 12 - 0.75 * static_cast<double>(row) / 4);
    EXPECT_THAT([&] { return read_table(path, {.sheet = "2"}).rows(); },
                testing::ThrowsMessage<InputError>(HasSubstr("time in cell A2")));

    const TemporaryFolder folder;
    write_file(folder / "cut.xls", read_file(path).substr(0, 1000));
    EXPECT_THAT([&] { return read_table(folder / "cut.xls").rows(); },
                testing::ThrowsMessage<InputError>(HasSubstr("may be damaged")));
}

}  // namespace
}  // namespace spinlab::test
