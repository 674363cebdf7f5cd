#include <gmock/gmock.h>

#include "app/tables/table.hpp"
#include "tests/support/files.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/random.hpp"

namespace spinlab::test {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;
using testing::HasSubstr;

Table lab_file(const std::string& name) { return read_table(source_path("tests/data/lab/" + name)); }

/// "run|name|unit" for each column.
std::string labels_of(const Table& table) {
    std::string labels;
    for (const TableColumn& column : table.columns) labels += column.run + '|' + column.name + '|' + column.unit + ';';
    return labels;
}

std::string cleaned(const std::string& bytes, const ReadOptions& options = {}) {
    const TemporaryFolder folder;
    OutputFile file(folder / "clean.csv");
    write_table(parse_table(bytes, "f", options), Dialect::comma, file);
    file.commit();
    return read_file(folder / "clean.csv");
}

std::string table_refusal(const std::string& bytes, std::string_view name = "f") {
    try {
        std::ignore = parse_table(bytes, name);
    } catch (const InputError& error) {
        return error.what();
    }
    return "it was read";
}

// Every fixture starts with t and x = t² − 0.5, or its negative.
TEST(TableReader, ReadsEveryLabToolsLayout) {
    const std::string phyphox = "|Time|s;|Gyroscope x|rad/s;";
    const std::map<std::string, std::string> labels{
        {"tracker_tabs.txt", "|t|;|x|;|y|;"},
        {"tracker_velocity.txt", "|t|;|x|;|v|;"},
        {"tracker_masses.csv", "mass_A|t|;mass_A|x|;mass_A|y|;mass_B|t|;mass_B|x|;mass_B|y|;"},
        {"phyphox_commas.csv", phyphox},
        {"phyphox_semicolons_points.csv", phyphox},
        {"phyphox_semicolons_commas.csv", phyphox},
        {"phyphox_tabs.csv", phyphox},
        {"logger_pro.csv", "Latest|Time|s;Latest|Angle|rad;Latest|Velocity|rad/s;Latest|Acceleration|rad/s²;"},
        {"logger_pro_text.txt", "Aktuell|Zeit|s;Aktuell|Position|m;Aktuell|Geschwindigkeit|m/s;"},
        {"graphical_analysis.csv", "Data Set 1|Time|s;Data Set 1|Position|m;Data Set 2|Time|s;Data Set 2|Position|m;"},
        {"capstone.csv",
         "Run #1|Time|s;Run #1|Position|m;Run #1|Velocity|m/s;Run #2|Time|s;Run #2|Position|m;Run #2|Velocity|m/s;"},
        {"spreadsheet.csv", "|time|;|position|;|velocity|;"}};
    for (const auto& [name, expected] : labels) {
        SCOPED_TRACE(name);
        const Table table = lab_file(name);
        ASSERT_EQ(labels_of(table), expected);
        ASSERT_EQ(table.rows(), 10);
        for (std::size_t row = 0; row < (name == "tracker_masses.csv" ? 6 : 10); ++row) {
            const double t = 0.1 * static_cast<double>(row) + (name.starts_with("phyphox") ? 2 : 0);
            EXPECT_NEAR(table.columns[0].values[row], t, 1e-12);
            EXPECT_NEAR(table.columns[1].values[row], (name == "spreadsheet.csv" ? -1 : 1) * (t * t - 0.5), 1e-12);
        }
        const std::string clean = cleaned(read_file(source_path("tests/data/lab/" + name)));
        EXPECT_EQ(labels_of(parse_table(clean, name)), expected);
        EXPECT_EQ(cleaned(clean), clean);
    }
}

TEST(TableReader, KeepsBlanksRunsAndLines) {
    const Table masses = lab_file("tracker_masses.csv");
    EXPECT_THAT(masses.runs, ElementsAre("mass_A", "mass_B"));
    EXPECT_TRUE(is_blank(masses.columns[0].values[6]));
    EXPECT_EQ(masses.columns[3].values[6], 0.6);
    const std::vector<double> speeds = lab_file("tracker_velocity.txt").columns[2].values;
    EXPECT_TRUE(is_blank(speeds.front()) && is_blank(speeds.back()));

    const Table stacked = lab_file("logger_pro_two_runs.txt");
    EXPECT_THAT(stacked.runs, ElementsAre("Lauf 1", "Lauf 2"));
    ASSERT_EQ(stacked.rows(), 20);
    EXPECT_EQ(stacked.lines[10], 26);
    EXPECT_TRUE(is_blank(stacked.columns[1].values[10]) && is_blank(stacked.columns[4].values[9]));
    EXPECT_EQ(stacked.columns[4].values[10], -0.5);
    EXPECT_THAT(parse_table("\n\"t\n(s)\",x\n0,1\n\n,\n1,2", "f").lines, ElementsAre(4, 7));
}

TEST(TableReader, ReadsTypedTables) {
    for (const std::string text :
         {"t (s), x (m)\n0, 1.5\n2, 1234.5\n", "  t (s)   x (m)\n  0    1,5\n  2 1234,5  \n",
          "# t (s) x (m)\n0 1.5\n# pause\n2 1234.5", "Trial 3\nMass;0,5\n\nt;x\ns;m\n0;1,5\n2;1.234,5",
          "sep=;\nt;x\n[s];[m]\n0;1.5\n2;1 234.5", ",,\n,t (s),x (m)\n,0,\"1,5\"\n,+2,\"1234,5\"",
          "Ramp, steep\nt (s)\tx (m)\n0\t1.5\t\t\n2\t1,234.5\r", "t (s),\tx (m)\n0,\t1.5\n2,\t1234.5"}) {
        EXPECT_EQ(cleaned(text), "t (s),x (m)\n0,1.5\n2,1234.5\n") << text;
    }
    EXPECT_EQ(cleaned("0.5,1\n2,NaN"), "column 1,column 2\n0.5,1\n2,\n");
    EXPECT_EQ(labels_of(parse_table("```csv\nt（s）,x\n1,2\n```", "f")), "|t|s;|x|;");
    EXPECT_EQ(cleaned("x\n1,5\n2,5"), "x\n1.5\n2.5\n");
    EXPECT_EQ(cleaned("time,1,2\n0.5,3,4\n1,3,4"), "time,1,2\n0.5,3,4\n1,3,4\n");
    EXPECT_EQ(cleaned("run\tt\nRun 1\t0.5\nRun 2\t1"), "run,t\nRun 1,0.5\nRun 2,1\n");
    EXPECT_EQ(labels_of(parse_table("t / s;x in cm;v [m/s];dx/dt\n1;2;3;4", "f")), "|t|s;|x|cm;|v|m/s;|dx/dt|;");
}

TEST(TableReader, TakesUnitsFromCellsAndCommentsAfterAPercentSign) {
    for (const std::string text :
         {"t;x\n0 s;1,5m\n2 s;1234,5m", "t (s),x\n0 sec,1.5 m\n2,1234.5 m", "t (s),x (m)\ns,m\n0,1.5\n2,1234.5",
          "% t (s) x (m)\n0 1.5\n% pause\n2 1234.5", "%t (s);x (m);\n;%today\n0;1.5;\n2;1234.5;",
          "%logger\nt (s),x (m)\n0,1.5\n2,1234.5"}) {
        EXPECT_EQ(cleaned(text), "t (s),x (m)\n0,1.5\n2,1234.5\n") << text;
    }
    EXPECT_EQ(cleaned("t,100 g,200 g\n0,1,2\n1,2,3\n2,3,4\n"), "t,100 g,200 g\n0,1,2\n1,2,3\n2,3,4\n");
    EXPECT_EQ(labels_of(parse_table("slip,t\n%,s\n1,2\n3,4", "f")), "|slip|%;|t|s;");
    EXPECT_THAT(table_refusal("t,x\n0,90 cm\n1,1.1 m"),
                HasSubstr("line 3: '1.1 m' in column 2 ('x') has another unit"));
    EXPECT_THAT(table_refusal("t (s),x (m)\nms,m\n0,1"), HasSubstr("'t (s)' has another unit under it"));
}

TEST(TableReader, TellsRemarksFromASlipOfTheHand) {
    const std::string remarks = "t,what\n0,\n1,2\n2,hit\n3,\n4,\n";
    EXPECT_EQ(cleaned(remarks), remarks);
    EXPECT_THAT(parse_table(remarks, "f").notes, ElementsAre(HasSubstr("kept as text")));
    EXPECT_THAT(table_refusal("t,x\n0,1\n1,2\n2,3o\n3,\n4,\n5,\n6,"), HasSubstr("line 4: '3o'"));
}

TEST(TableReader, ASignForNoValueIsABlankAmongNumbers) {
    for (const std::string sign : {"#DIV/0!", "#N/A", "#WERT!", "n/a", "-"}) {
        const std::string text = "t,x\n0," + sign + "\n1,2\n" + sign + ",3\n";
        EXPECT_EQ(cleaned(text), "t,x\n0,\n1,2\n,3\n");
        EXPECT_THAT(parse_table(text, "f").notes, ElementsAre(HasSubstr("line 4"), HasSubstr("'" + sign + "'")));
    }
    EXPECT_EQ(cleaned("t,what\n0,none\n1,hit\n"), "t,what\n0,none\n1,hit\n");
}

TEST(TableReader, PassesOverWhatStandsRoundTheHeader) {
    for (const std::string text :
         {"t,x,,mass (kg),0.25\n0,1.5,,,\n2,3,,,", "t;x;m;0,25;kg\n0;1,5\n2;3", "t\tx\nPaths 1 to 1\n0\t1.5\n2\t3"})
        EXPECT_EQ(cleaned(text), "t,x\n0,1.5\n2,3\n") << text;
    for (const std::string text : {"rows\t2\nrate\t200\nkinds\tseen\n0\t1.5\t2\t3\n4\t5\t6\t7",
                                   "ROWS,2,,\nKINDS,seen,seen,\nRATE,200,,\n0,1.5,2,3\n4,5,6,7"})
        EXPECT_EQ(cleaned(text), "column 1,column 2,column 3,column 4\n0,1.5,2,3\n4,5,6,7\n") << text;
}

TEST(TableReader, TextStaysText) {
    const std::string clean = cleaned("=A1,+x,-y,@z,<b>w</b>,note\n1,inf,-inf,4,5,\"=a \"\"b\"\"\"\n1,2,3,4,5,\n");
    EXPECT_EQ(clean, "'=A1,'+x,'-y,'@z,<b>w</b>,note\n1,inf,-inf,4,5,\"'=a \"\"b\"\"\"\n1,2,3,4,5,\n");
    EXPECT_EQ(cleaned(clean), clean);
    EXPECT_EQ(parse_table(clean, "f").columns[0].name, "=A1");
}

TEST(TableReader, AsksWhereThereAreTwoReadings) {
    const std::string marks = "t;x\n1;1,234\n";
    EXPECT_THROW(std::ignore = parse_table(marks, "f"), AmbiguousTable);
    EXPECT_THAT(table_refusal(marks), testing::AllOf(HasSubstr("line 2: '1,234'"), HasSubstr("--decimal")));
    EXPECT_EQ(cleaned(marks, {DecimalSign::point, {}}), "t,x\n1,1234\n");
    EXPECT_EQ(cleaned(marks, {DecimalSign::comma, {}}), "t,x\n1,1.234\n");
    EXPECT_EQ(cleaned(marks + "2;0,5"), "t,x\n1,1.234\n2,0.5\n");
    EXPECT_THROW(std::ignore = parse_table(marks + "2;0.5", "f"), AmbiguousTable);

    EXPECT_THAT(table_refusal("1,5\n2,5"), HasSubstr("--separator"));
    EXPECT_EQ(cleaned("1,5", {{}, Separator::comma}), "column 1,column 2\n1,5\n");
    EXPECT_EQ(cleaned("1,5", {{}, Separator::none}), "column 1\n1.5\n");
}

TEST(TableReader, RefusesFaultyRowsWithTheirLine) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"t,x\n0,1\n\n1,oops\n2,3", "f, line 4: 'oops' in column 2 ('x') is text"},
        {"t,x\n0,oops\n1,2", "line 2: 'oops' in column 2"},
        {"t,x\noops,1\n1,2", "line 2: 'oops' in column 1"},
        {"start,0\n0.1,0.006\n0.2,0.024", "line 1: 'start' in column 1"},
        {"mass\t5\nrate\t2\nt\tx\n0\t1\t2\n1\t2\t3", "line 4: the table has 2 columns"},
        {"t,x\n0,1\nt,x\n1,2", "line 3: 't'"},
        {"time,x\n10:00:00,oops\n10:00:01,1\n10:00:02,2", "line 2: 'oops' in column 2"},
        {"t,x\n0,1\n1,1e999", "line 3: '1e999'"},
        {"t,x\n0,5,1,5\n1,0,2,5", "line 2: the table has 2 columns, but this row has 4"},
        {"t x v\n0 1 2\n1 2\n2 3 4", "line 3: the table has 3 columns"},
        {"t;x\n0,5;1\n1.5;2", "line 3: '1.5' in column 1 ('t') has a decimal point"},
        {"t,x\n", "no rows of numbers"}};
    for (const auto& [text, cause] : cases) EXPECT_THAT(table_refusal(text), HasSubstr(cause)) << text;
}

TEST(TableReader, NamesWhatIsNoTable) {
    EXPECT_THAT(table_refusal(""), HasSubstr("empty"));
    EXPECT_THAT(table_refusal("\xef\xbb\xbf \r\n"), HasSubstr("empty"));
    EXPECT_THAT(table_refusal("\x89PNG\r\n\x1a\n"), HasSubstr("picture"));
    for (const std::string& bytes :
         {"PK\3\4 opendocument.spreadsheet"s, "PK\3\4 Index/Document.iwa"s, "\xd0\xcf\x11\xe0"s})
        EXPECT_THAT(table_refusal(bytes, "data.csv"), HasSubstr("Save the sheet as CSV"));
    EXPECT_THAT(table_refusal("<?xml?>\n<object class=\"org.opensourcephysics\">"), HasSubstr("project file"));
    EXPECT_THAT(table_refusal("PK\3\4", "ramp.cap"), HasSubstr("project file"));
    EXPECT_EQ(table_refusal("t\tx\n0\t1", "text.xls"), "it was read");
}

TEST(TableReader, RefusesPastItsLimits) {
    std::string wide = "1";
    for (std::size_t i = 1; i < most_table_columns; ++i) wide += ";1";
    EXPECT_EQ(parse_table(wide, "f").columns.size(), most_table_columns);
    EXPECT_THAT(table_refusal(wide + ";;;1"), HasSubstr("limit of 1000 columns"));
    for (std::size_t i = 0; i < most_table_cells / most_table_columns; ++i) wide += "\n1;2";
    EXPECT_THAT(table_refusal(wide), HasSubstr("limit of 20000000 cells"));
}

TEST(TableReader, DamagedFilesGiveAWholeTableOrAnInputError) {
    Random random(1);
    const std::string letters = "\n\n\"\",;\t #.()-1e:\0\xff"s;
    for (const auto& entry : std::filesystem::directory_iterator(source_path("tests/data/lab"))) {
        const std::string whole = read_file(entry.path());
        for (int trial = 0; trial < 200; ++trial) {
            std::string bytes = whole.substr(0, 1 + random.below(whole.size()));
            for (int i = 0; i < 3; ++i) bytes[random.below(bytes.size())] = letters[random.below(letters.size())];
            if (table_refusal(bytes) != "it was read") continue;
            const Table table = parse_table(bytes, "f");
            ASSERT_GT(table.rows(), 0);
            for (const TableColumn& column : table.columns) ASSERT_EQ(column.values.size(), table.rows());
        }
    }
}

}  // namespace
}  // namespace spinlab::test
