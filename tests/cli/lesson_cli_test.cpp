#include <gmock/gmock.h>

#include "tests/support/files.hpp"
#include "tests/support/programs.hpp"

namespace spinlab::test {
namespace {

class LessonCli : public testing::Test {
protected:
    static constexpr std::string_view text =
        "format = 1\nscene = 'sphere'\nduration = 1\n[settings]\nmu = 0.2\n[[steps]]\n[[steps]]\nsettings.v0x = 2\n";

    LessonCli() { write_file(path(), text); }

    [[nodiscard]] std::string path() const { return folder_ / "my lesson.spinlab"; }
    [[nodiscard]] std::string other_spelling() const { return folder_ / "./my lesson.spinlab"; }

    static std::string table_from(const std::vector<std::string>& call) {
        const Finished done = run_cli(call);
        EXPECT_EQ(done.status, 0) << done.err;
        return done.out;
    }

    static void expect_refused(const std::vector<std::string>& call, const std::string& cause) {
        const Finished done = run_cli(call);
        EXPECT_EQ(done.status, 2);
        EXPECT_EQ(done.out, "");
        EXPECT_THAT(done.err, testing::HasSubstr(cause));
    }

private:
    TemporaryFolder folder_;
};

TEST_F(LessonCli, RunsALessonAsItsSettingsWould) {
    EXPECT_EQ(table_from({"run", path()}), table_from(words_of("run sphere --set mu=0.2 --duration 1")));
    EXPECT_EQ(table_from({"run", path(), "--step", "2", "--set", "g=5", "--duration", "2"}),
              table_from(words_of("run sphere --set mu=0.2 --set v0x=2 --set g=5 --duration 2")));
}

TEST_F(LessonCli, RefusesAStepOrPresetThatCannotBeMeant) {
    for (const char* step : {"0", "3", "1.5", "first"}) expect_refused({"run", path(), "--step", step}, "from 1 to 2");
    expect_refused({"run", "sphere", "--step", "1"}, "needs a lesson file");
    expect_refused({"run", path(), "--preset", "bowling"}, "one or the other");
    expect_refused({"run", path() + "x"}, "No such file");
}

TEST_F(LessonCli, NeverWritesOverTheLesson) {
    for (const char* flag : {"--out", "--events"}) {
        expect_refused({"run", path(), flag, other_spelling()}, "would be overwritten");
    }
    EXPECT_EQ(read_file(path()), text);
}

}  // namespace
}  // namespace spinlab::test
