#include <gmock/gmock.h>

#include <cmath>
#include <numbers>

#include "tests/support/files.hpp"
#include "tests/support/programs.hpp"

namespace spinlab::test {
namespace {

using testing::HasSubstr;

Finished solved(const std::string& call) { return run_cli(words_of("solve " + call)); }

/// Returns what was said on standard error.
std::string expect_answers(const std::string& call, const std::vector<double>& expected) {
    SCOPED_TRACE(call);
    const Finished done = solved(call);
    EXPECT_EQ(done.status, 0) << done.err;
    std::vector<double> answers;
    for (const CsvRow& row : parse_csv(done.out)) answers.push_back(std::stod(row.at("value")));
    EXPECT_THAT(answers, testing::Pointwise(testing::DoubleNear(1e-10 * std::abs(expected.at(0))), expected));
    return done.err;
}

std::string expect_no_answer(const std::string& call) {
    const Finished done = solved(call);
    EXPECT_EQ(done.status, 1) << call;
    EXPECT_EQ(done.out, "") << call;
    return done.err;
}

double tangent_of(double degrees) { return std::tan(degrees * std::numbers::pi / 180); }

TEST(CliSolve, FindsTheMassThatBalancesTheSeesaw) {
    const std::string seesaw = "seesaw --set m1=30 --set d1=1.6 --set d2=0.9 --free m2 --want ";
    EXPECT_EQ(expect_answers(seesaw + "start_alpha=0", {30 * 1.6 / 0.9}), "");
    EXPECT_EQ(expect_answers(seesaw + "side=balanced", {30 * 1.6 / 0.9}), "");
    EXPECT_EQ(solved(seesaw + "start_alpha=0 --set d2=1.2").out, "name,value\nm2,40\n");
}

TEST(CliSolve, SearchesBeyondTheSliderUnlessARangeIsGiven) {
    const std::string seesaw = "seesaw --set m1=30 --set d1=1.6 --set d2=0.007 --want start_alpha=0 --free m2";
    EXPECT_THAT(expect_answers(seesaw, {30 * 1.6 / 0.007}), HasSubstr("widened"));
    EXPECT_THAT(expect_no_answer(seesaw + "=0:100"), HasSubstr("no value of m2 from 0 kg to 100 kg"));
}

TEST(CliSolve, GivesUpWhereRunsOutsideTheSliderHaveNoEnd) {
    // A string of no length would swing infinitely fast.
    EXPECT_THAT(expect_no_answer("pendulum --free L --want final_bob_y=5"), HasSubstr("take too long"));
}

TEST(CliSolve, FindsTheBoundaryOfAWordAndSaysWhereItHolds) {
    const std::string incline = "incline --set beta=2 --set angle=25 --free mu --want custom_regime=";
    EXPECT_THAT(expect_answers(incline + "rolling", {tangent_of(25) / 3}), HasSubstr("and above"));
    EXPECT_THAT(expect_answers(incline + "slipping", {tangent_of(25) / 3}), HasSubstr("and below"));
    expect_answers("ladder --set angle=50 --free mu --want start_regime=holding", {0.5 / tangent_of(50)});
    EXPECT_THAT(expect_no_answer("incline --free mass --want custom_regime=rolling"), HasSubstr("holds for every"));
}

TEST(CliSolve, FindsTheSpoolsCriticalAngle) {
    const double critical = std::acos(0.3) * 180 / std::numbers::pi;
    for (const std::string want : {"acceleration=0", "motion=steady"})
        expect_answers("spool --set hub_ratio=0.3 --set force=1 --free pull_angle --want " + want, {critical});
}

TEST(CliSolve, FindsAtwoodsMassAndTheStretchOnWhichItsAxleSticks) {
    const std::string atwood = "atwood --set m2=2 --set pulley_mass=4 --set pulley_beta=2 --set g=10 --set rope_mu=1 ";
    expect_answers(atwood + "--free m1 --want acceleration=1", {24.0 / 9});
    const std::string sticky = atwood + "--set pulley_radius=0.3 --want acceleration=0 ";
    EXPECT_THAT(expect_answers(sticky + "--set m1=3 --free axle_torque", {3}), HasSubstr("and above"));
    EXPECT_THAT(expect_answers(sticky + "--set axle_torque=1 --free m1", {2 - 1.0 / 3, 2 + 1.0 / 3}),
                HasSubstr("holds for every m1"));
}

TEST(CliSolve, WritesARowForEachOfTwoSolutions) {
    // Either weight may be the one that lands, with a = 2 h / t² = 1 m/s².
    const std::string call =
        "atwood --set m2=2 --set pulley_mass=0 --set g=10 --set drop=0.5 --free m1 --want land_time=1";
    EXPECT_THAT(expect_answers(call, {18.0 / 11, 22.0 / 9}), HasSubstr("more than one"));
}

TEST(CliSolve, FindsATimeThatTheRunOnlyJustReaches) {
    const std::string ball = "sphere --set spin=0 --set v0x=3.5 --set v0y=0 --set beta=2.5 --set g=10 ";
    expect_answers(ball + "--duration 3 --free mu --want roll_time=2.999999", {0.1 / 2.999999});
    expect_answers(ball + "--set mu=0.07 --free duration --want final_regime=rolling", {1 / 0.7});
}

TEST(CliSolve, TheEndOfTheRunIsNoEdgeOfAStretch) {
    // Without friction, a ladder of any length leaves the wall at 2/3 of its height, but a long one does so too late.
    EXPECT_THAT(expect_no_answer("ladder --set mu=0 --free length --want leave_height=2/3"), HasSubstr("for every"));
}

TEST(CliSolve, UnderstandsDegreesAndTellsAJumpFromASolution) {
    const std::string ball = "sphere --set spin=0 --set v0x=-1 --free v0y --want final_heading=";
    for (const std::string angle : {"150deg", "150°", "2.6179938779914944"})
        expect_answers(ball + angle, {tangent_of(30)});
    EXPECT_THAT(expect_no_answer(ball + "0"), HasSubstr("jumps from -3.14"));
}

TEST(CliSolve, GivesTheStretchOnWhichACountHolds) {
    // Of the round bodies only the ring slips, from where the disc rolls to where the ring does.
    expect_answers("incline --set angle=25 --set beta=3 --free mu --want slipping_lanes=1",
                   {tangent_of(25) / 3, tangent_of(25) / 2});
}

TEST(CliSolve, TakesALessonAndWritesAFileOnlyIfThereIsAnAnswer) {
    const TemporaryFolder folder;
    const std::string lesson = folder / "a.spinlab";
    write_file(lesson, "format = 1\nscene = \"seesaw\"\n[settings]\nm1 = 25\nd1 = 1\nd2 = 2\n");
    const std::string call = lesson + " --free M2 --dialect semicolon --want start_alpha=";
    EXPECT_EQ(solved(call + "0 --out " + folder / "m2.csv").status, 0);
    expect_no_answer(call + "999 --out " + folder / "m2.csv");
    EXPECT_EQ(read_file(folder / "m2.csv"), "name;value\nm2;12,5\n");
    EXPECT_EQ(solved(call + "0 --out " + lesson).status, 2);
}

TEST(CliSolve, RefusesBadCalls) {
    for (const auto& [call, cause] : std::vector<std::pair<std::string, std::string>>{
             {"--free mu", "--want"},
             {"--free muu --want ring_time=1", "'mu'"},
             {"--free mu=0:1:9 --want ring_time=1", "NAME=FROM:TO"},
             {"--free mu=-2:-1 --want ring_time=1", "no range"},
             {"--free mu --want ring_time", "OUTCOME=VALUE"},
             {"--free mu --want rings_time=1", "'ring_time'"},
             {"--free mu --want ring_time=1deg", "in s"},
             {"--free mu --want custom_regime=roling", "'rolling'"},
             {"--free mu --want slipping_lanes=1.5", "whole number"},
             {"--free mu --want ring_time=1 --set mass=-1", "mass must be"}}) {
        const Finished done = solved("incline " + call);
        EXPECT_EQ(done.status, 2) << call;
        EXPECT_THAT(done.err, HasSubstr(cause));
    }
    EXPECT_THAT(solved("turntable --free start --want fate=stays").err, HasSubstr("start has no values in between"));
}

}  // namespace
}  // namespace spinlab::test
