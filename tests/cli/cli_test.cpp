#include <gmock/gmock.h>

#include <algorithm>

#include "app/lessons/gallery/gallery.hpp"
#include "tests/support/files.hpp"
#include "tests/support/programs.hpp"

namespace spinlab::test {
namespace {
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

std::string output_of(std::string_view call) {
    const Finished done = run_cli(words_of(call));
    EXPECT_EQ(done.status, 0) << call;
    EXPECT_EQ(done.err, "") << call;
    return done.out;
}

TEST(Cli, ListsOneSceneALineAndDescribesEach) {
    const std::vector<std::string> lines = split(output_of("list"), '\n');
    ASSERT_EQ(lines.size(), catalogue().size() + gallery_files().size() + 1);
    for (std::size_t i = 0; const Scene& scene : catalogue()) {
        EXPECT_EQ(words_of(lines[i++]).at(0), scene.name);
        const std::string description = output_of("describe " + std::string(scene.name));
        const auto expect_entry = [&](std::string_view name) {
            EXPECT_THAT(description, HasSubstr("\n  " + std::string(name) + " "));
        };
        for (const Setting& setting : scene.settings) expect_entry(setting.name);
        for (const Preset& preset : scene.presets) expect_entry(preset.name);
        for (const Column& column : scene.all_columns()) expect_entry(column.name);
        for (const EventKind& event : scene.events) expect_entry(event.word.name);
    }
}

TEST(Cli, HelpAndVersionGoToStandardOutput) {
    EXPECT_THAT(output_of("run --help"), HasSubstr("--interval"));
    EXPECT_THAT(output_of("--version"), StartsWith("spinlab-cli "));
}

TEST(Cli, FileHoldsWhatStandardOutputWouldAndEventsAreATableOfTheirOwn) {
    const TemporaryFolder folder;
    const Finished done = run_cli({"run", "sphere", "--out", folder / "µ run.csv", "--events", folder / "events.csv"});
    ASSERT_EQ(done.status, 0);
    EXPECT_EQ(done.out, "");
    EXPECT_EQ(read_file(folder / "µ run.csv"), output_of("run sphere"));
    EXPECT_THAT(read_file(folder / "µ run.csv"), StartsWith("t (s),x (m),"));
    EXPECT_THAT(read_file(folder / "events.csv"), StartsWith("t (s),event,part\n0,slip,ball\n"));
}

TEST(Cli, IntervalChangesNothingButWhichRowsAreWritten) {
    for (const Preset& preset : catalogue().front().presets) {
        const std::string call = "run sphere --duration 2.45 --preset " + std::string(preset.name) + " --interval ";
        const auto fine = parse_csv(output_of(call + "0.01"));
        const auto coarse = parse_csv(output_of(call + "0.3"));
        ASSERT_EQ(fine.size(), 246U);
        ASSERT_EQ(coarse.size(), 10U);
        for (std::size_t i = 0; i < coarse.size(); ++i) EXPECT_EQ(coarse[i], fine[std::min(30 * i, fine.size() - 1)]);
        EXPECT_EQ(coarse[3].at("t"), "0.9");
    }
}

TEST(Cli, SemicolonDialectHasTheSameDigits) {
    std::string table = output_of("run sphere --set mu=0,3 --dialect semicolon");
    std::ranges::replace(table, ',', '.');
    std::ranges::replace(table, ';', ',');
    EXPECT_EQ(table, output_of("run sphere --set mu=0.3"));
}

TEST(Cli, NoFrictionNoMotionAndRollingAlreadyAreOrdinary) {
    const auto last_regime = [](const std::string& settings) {
        const std::string table = output_of("run sphere --set v0y=0 " + settings);
        EXPECT_EQ(table.find("nan"), std::string::npos);
        return parse_csv(table).back().at("regime");
    };
    EXPECT_EQ(last_regime("--set mu=0"), "slipping");
    EXPECT_EQ(last_regime("--set spin=0 --set v0x=0"), "rolling");
    EXPECT_EQ(last_regime("--set mu=0 --set spin=4 --set spin_theta=90 --set spin_phi=90 --set v0x=0.6"), "rolling");
}

TEST(Cli, BadInputIsNamedWithStatusTwoAndNothingIsWritten) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"sphere --set radius=-0.1", "radius must be from"},
        {"sphere --set mass=0", "mass must be from"},
        {"sphere --set mu=nan", "mu must be a number"},
        {"sphere --set spin=inf", "spin must be a number"},
        {"sphere --set mu=", "mu must be a number"},
        {"sphere --set mu", "NAME=VALUE"},
        {"sphere --set mu=0.3 --set mu_s=0.2", "mu_s (0.2) may not be smaller than mu (0.3)"},
        {"sphere --set radious=2", "Did you mean 'radius'?"},
        {"sphere --interval 0", "interval must be above 0"},
        {"sphere --interval -1", "interval must be above 0"},
        {"sphere --duration 1000 --interval 1e-6", "rows, and the limit is"},
        {"sphere --duration 0", "duration must be from"},
        {"sphere --duration nan", "duration must be a number"},
        {"sphere --dialect semikolon", "Did you mean 'semicolon'?"},
        {"sphere --preset bowlin", "Did you mean 'bowling'?"},
        {"sphere --intervall 1", "Did you mean '--interval'?"},
        {"shpere", "Did you mean 'sphere'?"},
        {"", "SCENE is required"},
    };
    for (const auto& [arguments, message] : cases) {
        SCOPED_TRACE(arguments);
        const TemporaryFolder folder;
        std::vector<std::string> call = words_of("run " + arguments);
        call.insert(call.end(), {"--out", folder / "run.csv", "--events", folder / "events.csv"});
        const Finished done = run_cli(call);
        EXPECT_EQ(done.status, 2);
        EXPECT_THAT(done.err, HasSubstr(message));
        EXPECT_EQ(done.out, "");
        EXPECT_TRUE(folder.names().empty());
    }
}

TEST(Cli, WrongCallHasStatusTwo) {
    for (const char* call : {"", "rnu sphere", "describe", "describe ball", "list sphere", "run sphere --set"}) {
        const Finished done = run_cli(words_of(call));
        EXPECT_EQ(done.status, 2) << call;
        EXPECT_NE(done.err, "") << call;
    }
}

TEST(Cli, TwoTablesMayNotShareAFile) {
    const TemporaryFolder folder;
    EXPECT_EQ(run_cli({"run", "sphere", "--out", folder / "a.csv", "--events", folder / "./a.csv"}).status, 2);
    EXPECT_TRUE(folder.names().empty());
}

TEST(Cli, FileMayBeNamedAfterItsScene) {
    const TemporaryFolder folder;
    const std::filesystem::path before = std::filesystem::current_path();
    std::filesystem::current_path(folder.path());
    const Finished done = run_cli({"run", "sphere", "--out", "sphere"});
    std::filesystem::current_path(before);
    EXPECT_EQ(done.err, "");
    EXPECT_THAT(folder.names(), ElementsAre("sphere"));
}

TEST(Cli, MissingFolderForOneTableHasStatusOneAndWritesNeither) {
    const TemporaryFolder folder;
    const Finished done = run_cli({"run", "sphere", "--out", folder / "run.csv", "--events", folder / "no/events.csv"});
    EXPECT_EQ(done.status, 1);
    EXPECT_THAT(done.err, HasSubstr("cannot write '" + folder / "no/events.csv"));
    EXPECT_TRUE(folder.names().empty());
}

}  // namespace
}  // namespace spinlab::test
