#include <gmock/gmock.h>

#include "tests/support/files.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/programs.hpp"

namespace spinlab::test {
namespace {

using testing::HasSubstr;

Finished fit_call(const std::string& words, const std::string& data) {
    std::vector<std::string> arguments = words_of("fit " + words);
    arguments.insert(arguments.end(), {"--data", data});
    return run_cli(arguments);
}

double fitted_value(const Finished& finished, std::size_t row = 0) {
    EXPECT_EQ(finished.status, 0) << finished.err;
    return std::stod(parse_csv(finished.out).at(row).at("value"));
}

TEST(CliFit, TheManualsLabFindsAHollowBall) {
    const Finished typed = fit_call(
        "incline --set angle=12 --set length=1.2 --match custom_s=x,y --unit custom_s=cm --to 1.7 "
        "--free beta time_zero zeros",
        source_path("resources/samples/simulated-ramp.csv").string());
    EXPECT_THAT(typed.out, testing::StartsWith("name,value,standard_error\nbeta,"));
    EXPECT_NEAR(fitted_value(typed), 1.5, 0.02);
    EXPECT_NEAR(fitted_value(typed, 1), 0.35, 0.005);
    EXPECT_THAT(typed.err, testing::AllOf(HasSubstr("rms residual"), testing::Not(HasSubstr("warning"))));

    const Finished own =
        run_cli({"fit", source_path("resources/samples/simulated-ramp.spinlab").string(), "--free", "beta,mass"});
    EXPECT_NEAR(fitted_value(own), 1.5, 0.02);
    EXPECT_THAT(own.out, testing::EndsWith("mass,1,\n"));
    EXPECT_THAT(own.err, HasSubstr("warning: The data cannot determine mass"));
}

TEST(CliFit, EveryChoiceHasAFlag) {
    const TemporaryFolder folder;
    // From 1000 ms on, B falls from 50 cm as 100 cm/s² t², which the block does with g = 4 at 30°.
    write_file(folder / "a.csv",
               "A;;B\nclock;=p;clock;=p\n0;0;900;7\n1;1;1100;49\n2;2;1200;46\n3;3;1300;41\n4;4;1400;3\n");
    const Finished finished = fit_call(
        "incline --set angle=30 --free g --run B --time clock --time-unit ms --time-zero 1000 "
        "--from 1050 --to 1350 --match block_s==p --unit block_s=cm --zero block_s=50 "
        "--direction block_s=reversed --decimal comma --separator semicolon",
        folder / "a.csv");
    EXPECT_NEAR(fitted_value(finished), 4, 1e-6);
    EXPECT_THAT(finished.out, testing::Not(HasSubstr("=")));
}

TEST(CliFit, AMatchedHeadingChoosesItsRun) {
    const TemporaryFolder folder;
    write_file(folder / "a.csv", "A: t (s),A: x (m),B: t (s),B: x (m)\n0,0,0,0\n0.5,0.125,0.5,0.25\n1,0.5,1,1\n");
    const Finished finished = run_cli({"fit", "incline", "--set", "angle=30", "--data", folder / "a.csv", "--match",
                                       "block_s=B: x (m)", "--free", "g"});
    EXPECT_NEAR(fitted_value(finished), 4, 1e-6);
}

TEST(CliFit, AWrongCallNamesItsCauseAndWritesNothing) {
    const std::string data = source_path("tests/data/lab/spreadsheet.csv").string();
    for (const auto& [words, cause] : std::vector<std::array<std::string, 2>>{
             {"incline --free bta", "beta"},
             {"incline --free beta --match custom_s=positon", "position"},
             {"incline --free beta --match custom_x=position", "incline has no column"},
             {"incline --free beta --unit custom_s=kg", "the unit cannot be"},
             {"incline --free beta --zero ring_s=1", "no matched column"},
             {"incline --free beta --run 2", "no separate runs"},
             {"incline --free beta --time velocity", "line 3: time runs backward"},
             {"incline --free beta v0 --to 0", "too few points"},
             {"top --free ix", "Give --match"}}) {
        const Finished finished = fit_call(words, data);
        EXPECT_EQ(finished.status, 2) << words;
        EXPECT_EQ(finished.out, "") << words;
        EXPECT_THAT(finished.err, HasSubstr(cause)) << words;
    }
    EXPECT_THAT(run_cli(words_of("fit incline --free beta")).err, HasSubstr("--data"));
}

}  // namespace
}  // namespace spinlab::test
