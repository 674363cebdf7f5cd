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

TEST(CliFit, SeveralFilesOrRunsAreTrials) {
    const TemporaryFolder folder;
    // The accelerations are 2 and 4, which the block has with g = 4 and 8 at 30°.
    write_file(folder / "a.csv", "t (s),block_s (m)\n0,0\n0.1,0.01\n0.2,0.04\n0.3,0.09\n0.4,0.16\n0.5,0.25");
    write_file(folder / "b.csv", "t (s),block_s (m)\n0,0\n0.1,0.02\n0.2,0.08\n0.3,0.18\n0.4,0.32\n0.5,0.5");
    write_file(folder / "runs.csv",
               "A,,B,\nt (s),block_s (m),t (s),block_s (m)\n0,0,0,0\n0.1,0.01,0.1,0.02\n0.2,0.04,0.2,0.08\n"
               "0.3,0.09,0.3,0.18\n0.4,0.16,0.4,0.32\n0.5,0.25,0.5,0.5");
    const auto expect_mean = [](const Finished& finished, double mean) {
        EXPECT_NEAR(fitted_value(finished), mean, 1e-5);
        const auto row = parse_csv(finished.out).at(0);
        EXPECT_NEAR(std::stod(row.at("standard_error")), mean / 3, 1e-5);
        EXPECT_NEAR(std::stod(row.at("spread")), mean / 3 * std::sqrt(2), 1e-5);
        EXPECT_EQ(row.at("trials"), "2");
    };
    expect_mean(run_cli({"acceleration", folder / "a.csv", folder / "b.csv"}), 3);
    expect_mean(run_cli({"acceleration", folder / "runs.csv", "--run", "all"}), 3);
    expect_mean(
        run_cli({"fit", "incline", "--set", "angle=30", "--data", folder / "a.csv", folder / "b.csv", "--free", "g"}),
        6);
    expect_mean(fit_call("incline --set angle=30 --free g --run all", folder / "runs.csv"), 6);
}

TEST(CliFit, AsksWhetherASwingWithNoNameIsAnAngle) {
    const TemporaryFolder folder;
    std::string file;
    for (int i = 0; i < 100; ++i)
        file += std::to_string(i / 20.0) + " " + std::to_string(0.1 * std::cos(i / 4.0)) + "\n";
    write_file(folder / "bare.txt", file);
    EXPECT_THAT(fit_call("pendulum --free L b", folder / "bare.txt").err, HasSubstr("--unit string_angle=rad"));
    EXPECT_NEAR(fitted_value(fit_call("pendulum --free L b --unit string_angle=rad", folder / "bare.txt")), 9.81 / 25,
                0.001);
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

TEST(CliFit, PixelsAnOutlierAnErrorAndTheResiduals) {
    const TemporaryFolder folder;
    // With 200 px to 50 cm, this is 1 m/s² t², which the block does with g = 4 at 30°.
    write_file(folder / "a.csv", "t (s),x (px)\n0,0\n0.1,4\n0.2,16\n0.3,0\n0.4,64\n0.5,100\n0.6,144\n0.7,196\n");
    const std::string call = "incline --set angle=30 --match block_s=x --free g";
    EXPECT_THAT(fit_call(call, folder / "a.csv").err, HasSubstr("need a scale"));
    const Finished finished = run_cli({"fit", "incline", "--set", "angle=30", "--match", "block_s=x", "--free", "g",
                                       "--data", folder / "a.csv", "--scale", "200px=50cm", "--error", "scale=0.005",
                                       "--leave-out", "5", "--residuals", folder / "r.csv"});
    EXPECT_NEAR(fitted_value(finished), 4, 1e-6);
    EXPECT_NEAR(std::stod(parse_csv(finished.out).at(0).at("standard_error")), 0.04, 1e-4);
    const std::vector<CsvRow> rows = parse_csv(read_file(folder / "r.csv"));
    ASSERT_EQ(rows.size(), 7);
    EXPECT_EQ(rows[3].at("line"), "6");
    EXPECT_NEAR(std::stod(rows[3].at("block_s_model")), 0.16, 1e-7);
    EXPECT_NEAR(std::stod(rows[3].at("block_s_residual")), 0, 1e-7);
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
             {"incline --free beta --match custom_s=time", "is the time"},
             {"incline --free beta --leave-out 99", "no row of data on line 99"},
             {"incline --free beta --error beta=1", "is free"},
             {"incline --free beta --error angle=-1", "negative"},
             {"incline --free beta --scale 0=1", "above 0"},
             {"incline --free beta --sheet 1", "no sheets"},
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
