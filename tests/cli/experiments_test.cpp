// Each file of tests/data/experiments, with the call that a student would make and the value that it was made with.

#include <gmock/gmock.h>

#include "tests/support/files.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/programs.hpp"

namespace spinlab::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

std::string experiment(const std::string& name) { return source_path("tests/data/experiments/" + name).string(); }

struct LabSetup {
    LabSetup(const std::string& words, const std::string& file) {
        const TemporaryFolder folder;
        std::vector<std::string> arguments = words_of("fit " + words);
        arguments.insert(arguments.end(), {"--data", experiment(file), "--report", folder / "report.csv"});
        const Finished finished = run_cli(arguments);
        said = finished.err;
        if (finished.status != 0) throw std::runtime_error(said);
        for (const CsvRow& row : parse_csv(read_file(folder / "report.csv"))) rows[row.at("name")] = row;
    }

    /// The error must be small, and must cover the truth.
    void expect(const std::string& name, double truth, double share = 0.02) const {
        const double error = std::stod(rows.at(name).at("standard_error"));
        EXPECT_NEAR(std::stod(rows.at(name).at("value")), truth, 3 * error) << said;
        EXPECT_LT(error, share * std::abs(truth)) << said;
        EXPECT_THAT(said, Not(HasSubstr("warning")));
    }

    std::string said;
    std::map<std::string, CsvRow> rows;
};

TEST(Experiments, TablesAreReadAsTheyWereMeant) {
    const auto read = [](const std::string& name) { return run_cli({"read", experiment(name)}); };
    EXPECT_EQ(read("unit-in-cells.csv").out, "t (s),x\n0,0\n0.1,0.008\n0.2,0.025\n0.3,0.054\n");
    EXPECT_THAT(read("unit-in-cells-2.csv").out,
                StartsWith("Time (s),Position (m),Velocity (m/s),Note\n0,0,0,ok\n0.1,0.008,0.12,ok\n"));
    EXPECT_EQ(read("percent-comments.txt").out,
              "Time (s),Spin (rad/s)\n0,0\n0.25,0.712\n0.5,1.425\n0.75,2.137\n1,2.85\n");
    const std::vector<CsvRow> remarks = parse_csv(read("remark-column.txt").out);
    ASSERT_EQ(remarks.size(), 11);
    EXPECT_EQ(remarks[5], (CsvRow{{"t", "0.5"}, {"x", "0.1525"}, {"remark", "2"}}));
    EXPECT_EQ(read("infinity.csv").out, "Time (s),Velocity (m/s)\n0,1\n0.1,\n0.2,\n0.3,2\n");
    EXPECT_THAT(read("infinity.csv").err, AllOf(HasSubstr("∞"), HasSubstr("line 3")));
    EXPECT_THAT(read("units-twice.csv").out, StartsWith("t (s),x (cm)\n0,0\n0.1,0.8\n"));
}

TEST(Experiments, OneRampGivesOneBallHoweverItsTimeIsKept) {
    for (const char* file : {"serial-monitor.txt", "clock-time.csv", "epoch-ms.csv", "no-header.txt", "ramp10.csv"})
        LabSetup("incline --set angle=10 --free beta", file).expect("beta", 2.5);
    LabSetup("incline --set angle=10 --free beta --time 2", "no-header.txt").expect("beta", 2.5);
}

TEST(Experiments, EachOfTwoRunsIsNamed) {
    const LabSetup ball("incline --set angle=10 --free beta", "tracker-multi.csv");
    ball.expect("beta", 2.5);
    EXPECT_THAT(ball.said, HasSubstr("runs ball, ring. This is 'ball'"));
    LabSetup("incline --set angle=10 --free beta --run ring", "tracker-multi.csv").expect("beta", 1);
}

TEST(Experiments, ALevelVelocityIsLeftOutAndTheSlopeComesFromXAndY) {
    const LabSetup given("incline --set angle=25 --free beta", "tracker-vx.txt");
    given.expect("beta", 2.5);
    EXPECT_THAT(given.said, Not(HasSubstr("custom_v")));
    const LabSetup filmed("incline --free beta", "tracker-multi.csv");
    filmed.expect("angle", 10);
    filmed.expect("beta", 2.5, 0.03);
    EXPECT_THAT(LabSetup("incline --set angle=14 --free beta", "tracker-multi.csv").said,
                HasSubstr("lie on a slope of 9.9"));
}

TEST(Experiments, TheDefaultFrictionDoesNotLetARingSlip) {
    const LabSetup ring("incline --set angle=35 --free beta", "steep-ring.csv");
    ring.expect("beta", 1);
    EXPECT_THAT(ring.said, HasSubstr("default mu of 0.3 would have let it slip"));
    EXPECT_THAT(LabSetup("incline --set angle=35 --set mu=0.3 --free beta", "steep-ring.csv").said,
                HasSubstr("cannot determine beta"));
}

TEST(Experiments, AWrongSlopeGivesNoOrdinaryBodyAndIsListed) {
    for (const std::string angle : {"8", "20"}) {
        EXPECT_THAT(LabSetup("incline --set angle=" + angle + " --free beta", "ramp10.csv").said,
                    AllOf(HasSubstr("No ordinary body"), HasSubstr("fixed: angle = " + angle + "°")));
    }
}

TEST(Experiments, FlywheelsInDegreesAndWithALongDrop) {
    LabSetup("flywheel --set mass=0.05 --set wheel_radius=0.1 --set drum_ratio=1 --set drop=3 --free wheel_mass",
             "tracker-degrees.txt")
        .expect("wheel_mass", 1.5, 0.002);
    const std::string call = "flywheel --set mass=0.05 --set wheel_radius=0.048 --free wheel_mass";
    for (const char* file : {"flywheel-long-drop.csv", "flywheel-long-drop-angle.csv"}) {
        const LabSetup wheel(call, file);
        wheel.expect("wheel_mass", 0.12, 0.005);
        wheel.expect("wheel_inertia", 0.12 * 0.048 * 0.048 / 2, 0.005);
        EXPECT_THAT(LabSetup(call + " --set drop=1", file).said, HasSubstr("weight lands"));
    }
}

TEST(Experiments, ATossedPhoneTakesItsStartFromTheData) {
    for (const char* call : {"top --free iy iz lx ly lz", "top --free iy iz"}) {
        const LabSetup phone(call, "tossed-phone.csv");
        phone.expect("iy", 0.81);
        phone.expect("iz", 3.75);
    }
}

TEST(Experiments, AVideosYIsTheHeightOfABouncingBall) {
    const LabSetup ball("sphere --set radius=0.02 --free height restitution", "bounce-y.csv");
    ball.expect("height", 1, 0.002);
    ball.expect("restitution", 0.8, 0.002);
}

TEST(Experiments, TheUsualLabsHaveModels) {
    const LabSetup wheel("spin_down --set I=0.2 --free tau", "spin-down.csv");
    wheel.expect("tau", 0.2);
    wheel.expect("alpha", -1);
    LabSetup("rolling_wheel --set angle=5 --set r=0.2 --free beta", "wheel-angle.csv").expect("beta", 2);
    LabSetup("rough_block --set angle=30 --free mu", "sliding-block.csv").expect("mu", 0.25);
    EXPECT_THAT(LabSetup("flywheel --free axle_torque", "spin-down.csv").said, HasSubstr("“spin_down” may suit"));
    EXPECT_THAT(run_cli({"fit", "incline", "--free", "beta", "--data", experiment("wheel-angle.csv")}).err,
                HasSubstr("rolling_wheel"));
}

TEST(Experiments, TheAccelerationNeedsNoModel) {
    const CsvRow row = parse_csv(run_cli({"acceleration", experiment("tracker-multi.csv"), "--run", "ring"}).out).at(0);
    EXPECT_NEAR(std::stod(row.at("value")), 9.81 * 0.173648 / 2, 3 * std::stod(row.at("standard_error")));
    EXPECT_LT(std::stod(row.at("standard_error")), 0.02);
    const Finished bounce = run_cli({"acceleration", experiment("bounce-y.csv")});
    EXPECT_EQ(bounce.status, 2);
    EXPECT_THAT(bounce.err, HasSubstr("no steady acceleration"));
    EXPECT_NEAR(
        std::stod(
            parse_csv(run_cli({"acceleration", experiment("bounce-y.csv"), "--to", "0.44"}).out).at(0).at("value")),
        -9.81, 0.1);
}

}  // namespace
}  // namespace spinlab::test
