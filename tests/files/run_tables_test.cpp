#include <gmock/gmock.h>

#include "app/files/run_tables.hpp"
#include "scenes/language/input_error.hpp"
#include "tests/support/files.hpp"
#include "tests/support/random.hpp"
#include "tests/support/runs.hpp"

namespace spinlab::test {
namespace {
using testing::ElementsAre;

std::vector<double> times_of(double end, double interval) {
    const RowTimes times(end, interval);
    std::vector<double> all(times.size());
    for (std::int64_t row = 0; row < times.size(); ++row) all[row] = times[row];
    return all;
}

std::string row_of(const std::vector<Cell>& cells, Dialect dialect = Dialect::comma) {
    CsvText table(dialect);
    table.add_cells(cells);
    table.end_row();
    return table.text();
}

TEST(RowTimes, AreTheDecimalsThatPeopleExpectAndThenTheEnd) {
    EXPECT_THAT(times_of(0.45, 0.1), ElementsAre(0, 0.1, 0.2, 0.3, 0.4, 0.45));
    EXPECT_THAT(times_of(0.7, 50), ElementsAre(0, 0.7));
    EXPECT_THAT(times_of(0, 0.1), ElementsAre(0));
}

TEST(RowTimes, EndThatFallsOnARowIsWrittenOnce) {
    for (int rows = 1; rows < 2000; ++rows) {
        EXPECT_EQ(RowTimes(rows / 100.0, 0.01).size(), rows + 1);
        EXPECT_EQ(RowTimes(rows / 3.0, 1.0 / 3).size(), rows + 1);
    }
}

TEST(RowTimes, RefuseAnIntervalThatIsNotPositiveOrGivesTooManyRows) {
    for (const double interval : {0.0, -0.1, std::nan(""), 4e-9, 5e-324})
        EXPECT_THROW(RowTimes(4, interval), InputError);
}

TEST(RowTimes, TakeTheIntervalThatTheirRefusalOffers) {
    for (const double end : {4.0, 1.0 / 3, 3599.9999999}) {
        std::string offer;
        try {
            RowTimes(end, 1e-12);
        } catch (const InputError& error) {
            offer = words_of(error.what()).rbegin()[1];
        }
        EXPECT_NO_THROW(RowTimes(end, std::stod(offer))) << offer;
    }
}

TEST(Csv, DialectsDifferInSeparatorAndDecimalMark) {
    const std::vector<Cell> cells{Cell(), 0.25, -0.0, 100000.0, -1.5e-20, "rolling", Cell()};
    EXPECT_EQ(row_of(cells), ",0.25,0,100000,-1.5e-20,rolling,\n");
    EXPECT_EQ(row_of(cells, Dialect::semicolon), ";0,25;0;100000;-1,5e-20;rolling;\n");
}

TEST(Csv, NumbersReadBackAsTheSameDouble) {
    Random random(8);
    for (int trial = 0; trial < 2000; ++trial) {
        const double number = random.magnitude(1e-40, 1e40) * random.between(-1, 1);
        ASSERT_EQ(std::stod(row_of({number})), number);
    }
}

TEST(Csv, TextIsQuotedAndNeverAFormula) { EXPECT_EQ(row_of({"a,\"b\"", "=1+1"}), "\"a,\"\"b\"\"\",'=1+1\n"); }

TEST(Csv, UnitsInHeadingsAreAscii) {
    EXPECT_EQ(heading("a", "m/s²"), "a (m/s^2)");
    EXPECT_EQ(heading("tilt", "°"), "tilt (deg)");
    EXPECT_EQ(heading("regime", ""), "regime");
}

TEST(TrajectoryTable, CancelledHalfwayLeavesNoFile) {
    const TemporaryFolder folder;
    const auto export_and_cancel = [&] {
        OutputFile file(folder / "run.csv");
        write_trajectory(*run_of("sphere"), RowTimes(4, 1e-3), Dialect::comma, file.sink(),
                         [](double) { throw Cancelled(); });
    };
    EXPECT_THROW(export_and_cancel(), Cancelled);
    EXPECT_TRUE(folder.names().empty());
}

}  // namespace
}  // namespace spinlab::test
