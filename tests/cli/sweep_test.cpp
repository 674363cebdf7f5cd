#include <gmock/gmock.h>

#include <cmath>
#include <numbers>

#include "tests/support/files.hpp"
#include "tests/support/programs.hpp"

namespace spinlab::test {
namespace {

Finished swept(const std::string& call) { return run_cli(words_of("sweep " + call)); }

TEST(CliSweep, TimeToRollFollowsTheClosedForm) {
    const Finished done = swept("sphere --preset bowling --duration 9 --set g=10 --vary mu=0,1:0,5:5 --vary v0x=1:3:3");
    ASSERT_EQ(done.status, 0);
    EXPECT_EQ(done.err, "");
    EXPECT_THAT(done.out, testing::StartsWith("mu,v0x (m/s),roll_time (s),"));
    const std::vector<CsvRow> rows = parse_csv(done.out);
    ASSERT_EQ(rows.size(), 15);
    EXPECT_EQ(rows[7].at("mu") + " " + rows[7].at("v0x"), "0.3 2");
    for (const CsvRow& row : rows) {
        EXPECT_NEAR(std::stod(row.at("roll_time")), std::stod(row.at("v0x")) / (35 * std::stod(row.at("mu"))), 1e-12);
        EXPECT_EQ(row.at("status"), "ok");
    }
}

TEST(CliSweep, ABodyRollsDownASlopeWhereFrictionSuffices) {
    const auto rows = parse_csv(swept("incline --set beta=2 --vary angle=5:65:7 --vary mu=0.05:0.85:9").out);
    ASSERT_EQ(rows.size(), 63);
    for (const CsvRow& row : rows) {
        const double needed = std::tan(std::stod(row.at("angle")) * std::numbers::pi / 180) / 3;
        EXPECT_EQ(row.at("custom_regime"), std::stod(row.at("mu")) > needed ? "rolling" : "slipping");
    }
}

TEST(CliSweep, BytesDoNotDependOnTheThreads) {
    const TemporaryFolder folder;
    const std::string call = "sphere --vary spin=0:80:41 --vary duration=0.5:3:26 --dialect semicolon --threads ";
    const std::string alone = swept(call + "1").out;
    EXPECT_THAT(alone, testing::HasSubstr("\n2;0,7;"));
    EXPECT_EQ(swept(call + "2").out, alone);
    EXPECT_EQ(swept(call + "13 --out " + folder / "map.csv").out, "");
    EXPECT_EQ(read_file(folder / "map.csv"), alone);
}

TEST(CliSweep, MarksPointsThatAreImpossibleOrStoppedAndGoesOn) {
    const Finished done = swept("top --set ix=3 --set iy=2 --vary iz=6:4:2 --vary lz=1000:1:2 --duration 3600");
    EXPECT_EQ(done.status, 0);
    std::vector<std::string> statuses;
    for (const CsvRow& row : parse_csv(done.out)) {
        statuses.push_back(row.at("status"));
        EXPECT_EQ(row.at("flips").empty(), row.at("status") != "ok");
    }
    EXPECT_THAT(statuses, testing::ElementsAre("impossible", "impossible", "stopped", "ok"));
    EXPECT_THAT(done.err, testing::HasSubstr("2 of 4 points marked impossible"));
    EXPECT_THAT(done.err, testing::HasSubstr("on line 4: The run stops"));
}

TEST(CliSweep, RefusesBadCallsAndWritesNothing) {
    const TemporaryFolder folder;
    for (const auto& [call, cause] : std::vector<std::pair<std::string, std::string>>{
             {"", "--vary"},
             {"--vary mu=0:1", "NAME=FROM:TO:COUNT"},
             {"--vary mu", "NAME=FROM:TO:COUNT"},
             {"--vary spinn=0:1:2", "'spin'"},
             {"--vary mu=0:much:2", "'much'"},
             {"--vary mu=0:1:0.1", "whole number"},
             {"--vary mu=0:1:1e30", "10000000"},
             {"--vary mu=0:1:9999999 --vary g=1:2:9999999 --vary spin=1:2:9999999", "10000000"},
             {"--vary mu=0:1:2 --vary MU=0:1:2", "twice"},
             {"--vary mu=0:1:2 --set mass=-1", "mass must be"},
             {"--vary mu=0:1:2 --duration 0", "duration must be"},
             {"--vary mu=0:1:2 --threads 0", "threads must be"}}) {
        const Finished done = swept("sphere --out " + folder / "map.csv" + " " + call);
        EXPECT_EQ(done.status, 2) << call;
        EXPECT_THAT(done.err, testing::HasSubstr(cause));
    }
    EXPECT_THAT(folder.names(), testing::IsEmpty());
}

}  // namespace
}  // namespace spinlab::test
