// How the program starts when it cannot do as it is told.

#include <gmock/gmock.h>

#include "tests/support/files.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/programs.hpp"

namespace spinlab::test {
namespace {
using testing::HasSubstr;

class Starting : public testing::Test {
protected:
    Starting() { write_file(faulty, "format = 1\nscene = 'top'\n[settings]\nmew = 1\n"); }

    /// A program that waits is ended, and gives the status 124.
    Finished start(const std::string& environment, std::vector<std::string> arguments) const {
        arguments.insert(arguments.begin(), {"-c", "cd \"$0\" && env " + environment + " timeout 100 \"$@\"",
                                             folder.path(), program_path("spinlab")});
        return run_program("/bin/sh", arguments);
    }

    TemporaryFolder folder;
    std::string faulty = folder / "faulty.spinlab";
};

TEST_F(Starting, AFaultyLessonIsNamedInAMessageOverTheWindow) {
    const std::string wait_for_two_windows = R"sh(
        XDG_DATA_HOME="$2" "$0" "$1" &
        for try in $(seq 1000); do
            shown=$(xdotool search --all --onlyvisible --pid $! --name '^Spinlab$' | wc -l)
            [ "$shown" -lt 2 ] && kill -0 $! || break
            sleep 0.1
        done
        kill $! && [ "$shown" = 2 ])sh";
    const Finished seen =
        run_program("/bin/sh", {"-c", wait_for_two_windows, program_path("spinlab"), faulty, folder.path()});
    EXPECT_EQ(seen.status, 0) << seen.err;
    EXPECT_THAT(seen.err, HasSubstr("faulty.spinlab, line 4"));
}

TEST_F(Starting, AFaultyLessonGivesNoScreenshot) {
    const Finished refused = start("", {faulty, "--screenshot", "a.png"});
    EXPECT_EQ(refused.status, 2);
    EXPECT_THAT(refused.err, HasSubstr("faulty.spinlab, line 4"));
    EXPECT_EQ(folder.names().size(), 1);
}

TEST_F(Starting, AMechanismThatCannotRunGivesAScreenshotOnlyOfTheWorkbench) {
    const std::string draft = folder / "draft.spinlab";
    write_file(draft, "format = 2\n[parts]\nball = { kind = 'disc', at = [0, 0], radus = 1, mass = 1 }\n");
    const Finished refused = start("", {draft, "--screenshot", "a.png"});
    EXPECT_EQ(refused.status, 2);
    EXPECT_THAT(refused.err, HasSubstr("line 3"));
    EXPECT_EQ(start("", {draft, "--workbench", "--screenshot", "a.png"}).status, 0);
}

TEST_F(Starting, WrongFlagsOpenNoWindow) {
    EXPECT_EQ(start("", {faulty, "--drak"}).status, 2);
    EXPECT_EQ(start("", {source_path("resources/lessons/top.spinlab"), "--set", "mew=1"}).status, 2);
    EXPECT_THAT(start("", {"--screenshot", "--dark"}).err, HasSubstr("--screenshot needs a value"));
    EXPECT_EQ(folder.names().size(), 1);
}

TEST_F(Starting, WithoutADisplayOnlyAScreenshotIsPossible) {
    for (const std::string platform : {"", "xcb"}) {
        const std::string environment = "-u DISPLAY -u WAYLAND_DISPLAY QT_QPA_PLATFORM=" + platform;
        const Finished refused = start(environment, {"sphere"});
        EXPECT_EQ(refused.status, 1);
        EXPECT_THAT(refused.err, HasSubstr("there is no display"));
        EXPECT_EQ(start(environment, {faulty}).status, 2);
        EXPECT_EQ(start(environment, {"sphere", "--screenshot", "a.png"}).status, 0);
    }
}

}  // namespace
}  // namespace spinlab::test
