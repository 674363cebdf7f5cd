#include <gmock/gmock.h>

#include "tests/support/files.hpp"
#include "tests/support/programs.hpp"

namespace spinlab::test {
namespace {
using testing::HasSubstr;
using testing::IsEmpty;

/// The rows and the events of a run that must fail for this reason.
std::pair<std::vector<CsvRow>, std::vector<CsvRow>> written_before(const std::string& reason, const std::string& call) {
    const TemporaryFolder folder;
    std::vector<std::string> arguments = words_of(call);
    arguments.insert(arguments.end(), {"--out", folder / "run.csv", "--events", folder / "events.csv"});
    const Finished done = run_cli(arguments);
    EXPECT_EQ(done.status, 1);
    EXPECT_THAT(done.err, HasSubstr(reason));
    return {parse_csv(read_file(folder / "run.csv")), parse_csv(read_file(folder / "events.csv"))};
}

TEST(Limits, TooManyBouncesStopTheRunAndThoseBeforeAreWritten) {
    const auto [rows, events] = written_before(
        "limit of 50000 events", "run sphere --set restitution=1 --set height=1e-6 --duration 100 --interval 1");
    const double period = 2 * std::sqrt(2e-6 / 9.81);
    ASSERT_EQ(events.size(), 50'000U);
    EXPECT_NEAR(std::stod(events.back().at("t")) / period, 49'999.5, 1e-3);
    ASSERT_FALSE(rows.empty());
    EXPECT_EQ(rows.back().at("t"), events.back().at("t"));
}

TEST(Limits, TooManyStepsStopTheRunAndTheMotionBeforeIsWritten) {
    const auto [rows, events] = written_before(
        "limit of 200000 steps", "run gyroscope --set spin=5000 --set tilt=60 --duration 3600 --interval 1");
    EXPECT_THAT(events, IsEmpty());
    ASSERT_GT(rows.size(), 5U);
    EXPECT_NEAR(std::stod(rows.back().at("lz")) / std::stod(rows.front().at("lz")), 1, 1e-8);
}

}  // namespace
}  // namespace spinlab::test
