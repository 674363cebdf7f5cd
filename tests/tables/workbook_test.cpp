#include <gmock/gmock.h>

#include "tests/support/files.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/programs.hpp"
#include "tests/support/recordings.hpp"
#include "tests/support/workbooks.hpp"

namespace spinlab::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string workbook_refusal(const std::string& bytes, std::string_view name = "a.xlsx") {
    try {
        std::ignore = parse_table(bytes, name);
    } catch (const InputError& error) {
        return error.what();
    }
    return "it was read";
}

std::string saved_workbook() { return read_file(source_path("tests/data/workbooks/libreoffice.xlsx")); }

// Its first sheet is a cover. The second has a title, a clock, a formula x = t² / 2, and sums beside the table.
TEST(Workbook, OneThatASpreadsheetSavedGivesItsTable) {
    const Table table = parse_table(saved_workbook(), "a.xlsx");
    ASSERT_EQ(table.rows(), 6);
    EXPECT_EQ(table.lines.front(), 4);
    EXPECT_EQ(table.columns[0].word(1), "10:00:00.250");
    EXPECT_EQ(table.columns[1].heading, "Zeit (s)");
    EXPECT_EQ(table.columns[2].heading, "Höhe, gemessen (m)");
    for (std::size_t row = 0; row < table.rows(); ++row) {
        const double t = 0.25 * static_cast<double>(row);
        EXPECT_EQ(table.columns[1].values[row], t);
        EXPECT_EQ(table.columns[2].values[row], t * t / 2);
    }
    EXPECT_THAT(table.notes, testing::Contains(HasSubstr("sheets Deckblatt, Rampe, Datum. This is 'Rampe'")));
}

TEST(Workbook, ANumberThatASpreadsheetHasMadeIntoADateIsNoNumber) {
    EXPECT_THAT([] { return parse_table(saved_workbook(), "a.xlsx", {.sheet = "datum"}).rows(); },
                testing::ThrowsMessage<InputError>(HasSubstr("sheet 'Datum', line 3: '2024-05-01' in column 2")));
}

TEST(Workbook, TheSheetIsChosenByNameOrNumber) {
    const TemporaryFolder folder;
    write_file(
        folder / "a.xlsx",
        workbook_of({{"ball", sheet_rows("t,x\n0,1\n1,2\n2,3")}, {"empty", ""}, {"ring", sheet_rows("t,x\n0,5")}}));
    EXPECT_THAT(sheets_of(folder / "a.xlsx"), ElementsAre("ball", "ring"));
    EXPECT_THAT(run_cli({"read", folder / "a.xlsx"}).err, HasSubstr("This is 'ball'"));
    for (const char* sheet : {"ring", "2"})
        EXPECT_EQ(run_cli({"read", folder / "a.xlsx", "--sheet", sheet}).out, "t,x\n0,5\n");
    EXPECT_THAT(run_cli({"read", folder / "a.xlsx", "--sheet", "rign"}).err, HasSubstr("'ring'"));
}

TEST(Workbook, CellsStayInTheirPlacesAndFormulasAreNeverRun) {
    const std::string rows =
        "<row r='2'><c r='B2' t='str'><f>A1</f><v>t</v></c><c r='D2' "
        "t='inlineStr'><is><r><t>=</t></r><r><t>x</t></r></is></c></row>"
        "<row r='3'><c r='B3'><v>1.234</v></c><c r='D3'><f>1+1</f><v>7</v></c></row>"
        "<row r='9'><c r='B9'><v>2E0</v></c><c r='D9'><f>1+1</f></c></row>";
    const Table table = parse_table(workbook_of({{"a", rows}}), "a.xlsx");
    EXPECT_THAT(table.lines, ElementsAre(3, 9));
    ASSERT_EQ(table.columns.size(), 2);
    EXPECT_THAT(table.columns[0].values, ElementsAre(1.234, 2));
    EXPECT_EQ(table.columns[1].name, "=x");
    EXPECT_THAT(table.columns[1].values, ElementsAre(7, testing::IsNan()));
    EXPECT_THAT(table.notes, ElementsAre(HasSubstr("without their value are left blank, first in row 9")));
}

TEST(Workbook, WholeLinesInOneColumnAreTakenApart) {
    EXPECT_THAT(parse_table(workbook_of({{"a", sheet_rows("t;x\n0;1.5\n1;2.5")}}), "a.xlsx").columns.at(1).values,
                ElementsAre(1.5, 2.5));
}

TEST(Workbook, PhyphoxsArchiveGivesItsMeasurementAndNotItsDevice) {
    const std::string table = read_file(source_path("tests/data/lab/phyphox_semicolons_commas.csv"));
    const Table packed = parse_table(zip_of({{"meta/device.csv", "property,value\nversion,1\nbuild,2\nformat,3"},
                                             {"__MACOSX/._Raw Data.csv", "\1\2"},
                                             {"Raw Data.csv", table}}),
                                     "a.zip");
    EXPECT_EQ(packed.columns[1].values, parse_table(table, "a.csv").columns[1].values);
    EXPECT_THAT(packed.notes, testing::IsEmpty());
}

TEST(Workbook, WhatCannotBeReadIsNamed) {
    const std::string good = workbook_of({{"a", sheet_rows("t,x\n0,1")}});
    EXPECT_THAT(workbook_refusal(good.substr(0, good.size() / 2)), HasSubstr("damaged (its end is missing)"));
    EXPECT_THAT(workbook_refusal(workbook_of({{"a", "<row><c><v>1</c></row>"}})), HasSubstr("damaged"));
    EXPECT_THAT(workbook_refusal(workbook_of({{"a", "<row><c t='s'><v>4</v></c></row>"}})),
                HasSubstr("text is missing"));
    EXPECT_THAT(workbook_refusal(workbook_of({{"a", "<row><c r='XFD1'><v>4</v></c></row>"}})),
                HasSubstr("limit of 1000 columns"));
    EXPECT_THAT(workbook_refusal(workbook_of({{"a", sheet_rows("t,x\nnone,yet")}})),
                HasSubstr("sheet 'a' has no rows of numbers"));
    EXPECT_THAT(workbook_refusal(workbook_of({{"a", ""}})), HasSubstr("no sheet with rows of numbers"));
    EXPECT_THAT(workbook_refusal(zip_of({{"xl/workbook.xml", ""}, {"xl/_rels/workbook.xml.rels", "<!DOCTYPE a><a/>"}})),
                HasSubstr("DOCTYPE"));
    std::string nested;
    for (int i = 0; i < 1'000'000; ++i) nested += "<a>";
    EXPECT_THAT(workbook_refusal(workbook_of({{"a", nested}})), HasSubstr("tags are like no workbook's"));
    EXPECT_THAT(workbook_refusal(zip_of({{"film.mp4", "0"}}), "a.zip"), HasSubstr("no CSV or text file"));
    EXPECT_THAT(workbook_refusal("\xd0\xcf\x11\xe0"), HasSubstr("encrypted"));
    EXPECT_THAT(workbook_refusal(read_file(source_path("tests/data/workbooks/encrypted.zip")), "a.zip"),
                HasSubstr("encrypted"));
}

TEST(Workbook, AnArchiveThatSwellsIsRefusedWhateverSizeItDeclares) {
    std::string bytes = zip_of({{"a.csv", std::string(most_table_bytes + 1, '0')}});
    EXPECT_THAT(workbook_refusal(bytes, "a.zip"), HasSubstr("unpacks to more than the limit of 128 MB"));
    // The size stands in the entry's own header and in the directory.
    for (const std::size_t at : {std::size_t{22}, bytes.rfind("PK\1\2") + 24})
        bytes.replace(at, 4, std::string("\1\0\0\0", 4));
    EXPECT_THAT(workbook_refusal(bytes, "a.zip"), testing::AnyOf(HasSubstr("limit of 128 MB"), HasSubstr("damaged")));
}

TEST(Workbook, DamageNeverChangesANumberInSilence) {
    const std::string whole = saved_workbook();
    const std::vector<double> truth = parse_table(whole, "a.xlsx").columns[2].values;
    Random random(1);
    int refused = 0;
    for (int trial = 0; trial < 500; ++trial) {
        std::string bytes = whole;
        bytes[random.below(bytes.size())] = static_cast<char>(random.below(256));
        if (workbook_refusal(bytes) == "it was read")
            ASSERT_EQ(parse_table(bytes, "a.xlsx").columns.at(2).values, truth);
        else
            ++refused;
    }
    EXPECT_GT(refused, 100);
}

}  // namespace
}  // namespace spinlab::test
