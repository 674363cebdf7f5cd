// What holds for the output of every command.

#include <gmock/gmock.h>
#include <unistd.h>

#include <csignal>

#include "app/files/output_file.hpp"
#include "tests/support/files.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/programs.hpp"

namespace spinlab::test {
namespace {
namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;

/// The script finds spinlab-cli in $0, and the arguments in "$@".
Finished in_shell(const std::string& script, const fs::path& folder, std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(),
                     {"-c", "cd \"$1\" && shift || exit\n" + script, program_path("spinlab-cli"), folder});
    return run_program("/bin/sh", arguments);
}

/// Each call's inputs are files in a folder whose name, like theirs, has spaces and accents.
class EveryCommand : public testing::TestWithParam<std::string> {
protected:
    void SetUp() override {
        fs::create_directory(folder);
        const std::map<std::string, std::string> files{
            {"LESSON", "format = 1\nscene = \"incline\"\n[settings]\nangle = 10\n"},
            {"DATA", "t (s),x (m)\n0,0\n0.1,0.006\n0.2,0.024\n0.3,0.055\n0.4,0.097\n0.5,0.152\n"},
            {"CENTRAL", "x,y,z,radius\n0,0,0,1\n"},
            {"TRACER", "x,y,z,radius\n0,0,0,0.5\n"}};
        for (std::string word : words_of(GetParam())) {
            if (const auto file = files.find(word); file != files.end()) {
                word = folder / ("é " + word + (word == "LESSON" ? ".spinlab" : ".csv"));
                write_file(word, file->second);
                inputs.push_back(word);
            }
            call.push_back(word);
        }
        write_file(old, "old");
    }
    [[nodiscard]] Finished run_to(const fs::path& out) const {
        return in_shell(R"(exec "$0" "$@")", folder, call_to(out));
    }
    [[nodiscard]] std::vector<std::string> call_to(const fs::path& out) const {
        std::vector<std::string> words = call;
        words.insert(words.end(), {"--out", out});
        return words;
    }

    TemporaryFolder outer;
    fs::path folder = outer / "Übung für Zoë";
    fs::path old = folder / "alte Größe.csv";
    std::vector<std::string> call;
    std::vector<std::string> inputs;
};

TEST_P(EveryCommand, WritesTheSameThroughALinkAndAPipe) {
    fs::create_symlink(old.filename(), folder / "link");
    const Finished linked = run_to("link");
    ASSERT_EQ(linked.status, 0) << linked.err;
    EXPECT_TRUE(fs::is_symlink(folder / "link"));
    EXPECT_FALSE(parse_csv(read_file(old)).empty());

    const Finished piped =
        in_shell(R"(mkfifo pipe; "$0" "$@" >/dev/null & timeout 100 cat pipe; wait $!)", folder, call_to("pipe"));
    EXPECT_EQ(piped.status, 0) << piped.err;
    EXPECT_EQ(piped.out, read_file(old));
    EXPECT_TRUE(fs::is_fifo(folder / "pipe"));
}

TEST_P(EveryCommand, KeepsTheOldFileOnAFullDisk) {
    // Messages go through a pipe, which has no size.
    const Finished full = in_shell(R"({ ulimit -f 0; "$0" "$@" 2>&1; echo "status $?"; } | cat)", folder, call_to(old));
    EXPECT_THAT(full.out, testing::AllOf(HasSubstr("cannot write '" + old.string()), HasSubstr("status 1\n")));
    EXPECT_EQ(read_file(old), "old");
    EXPECT_EQ(std::distance(fs::directory_iterator(folder), {}), std::ssize(inputs) + 1);
}

TEST_P(EveryCommand, NeverWritesOverAnInput) {
    for (const std::string& input : inputs) {
        const std::string before = read_file(input);
        fs::create_symlink(input, input + " link");
        for (const fs::path& name : {fs::path(input).filename(), fs::path(input + " link")}) {
            const Finished refused = run_to(name);
            EXPECT_EQ(refused.status, 2);
            EXPECT_THAT(refused.err, HasSubstr("is an input"));
            EXPECT_EQ(read_file(input), before);
        }
    }
}

TEST_P(EveryCommand, AppendsToALogThatTheShellHasOpened) {
    ASSERT_EQ(run_to("table").status, 0);
    fs::create_symlink("/dev/fd/5", folder / "link");
    for (const auto& [name, descriptor] : std::map<std::string, std::string>{
             {"/dev/stdout", "1"}, {"/dev/fd/1", "1"}, {"/dev/stderr", "2"}, {"/proc/self/fd/5", "5"}, {"link", "5"}}) {
        write_file(folder / "log", "before\n");
        EXPECT_EQ(in_shell(R"("$0" "$@" )" + descriptor + ">>log", folder, call_to(name)).status, 0) << name;
        EXPECT_THAT(read_file(folder / "log"), testing::StartsWith("before\n" + read_file(folder / "table"))) << name;
    }
}

TEST_P(EveryCommand, NeverAppendsToAnInput) {
    for (const std::string& input : inputs) {
        const std::string before = read_file(input);
        EXPECT_EQ(in_shell(R"("$0" "$@" >>')" + input + "'", folder, call).status, 2);
        EXPECT_EQ(read_file(input), before);
    }
}

TEST_P(EveryCommand, TakesNoFlagForTheNameOfAFile) {
    for (const std::string flags :
         {"--out --dialect=semicolon", "--out= --dialect=semicolon", "--out -h", "--out --"}) {
        const Finished refused = in_shell(R"("$0" "$@" )" + flags, folder, call);
        EXPECT_EQ(refused.status, 2) << flags;
        EXPECT_THAT(refused.err, HasSubstr("--out needs a value"));
    }
    EXPECT_EQ(std::distance(fs::directory_iterator(folder), {}), std::ssize(inputs) + 1);
    EXPECT_EQ(in_shell(R"("$0" "$@" --out=--meant)", folder, call).status, 0);
    EXPECT_TRUE(fs::exists(folder / "--meant"));
}

INSTANTIATE_TEST_SUITE_P(Cli, EveryCommand,
                         testing::Values("run LESSON --duration 0.1", "sweep LESSON --vary mu=0:1:2", "read DATA",
                                         "fit LESSON --data DATA --match custom_s=x --free beta", "clump --bumps 4",
                                         "probe CENTRAL TRACER --overlap 0.01 --points 4"),
                         [](const auto& named) { return words_of(named.param).front(); });

TEST(CliOutput, ATableMayNotReplaceTheFileThatAnotherIsRedirectedTo) {
    const TemporaryFolder folder;
    write_file(folder / "grain.csv", "x,y,radius\n0,0,1\n");
    for (const std::string call : {"run sphere --events so.csv >>so.csv", "run sphere --out so.csv --events - >>so.csv",
                                   "run sphere --out so.csv --events /dev/fd/4 4>>so.csv",
                                   "probe grain.csv grain.csv --overlap 0.01 --summary so.csv >>so.csv"}) {
        write_file(folder / "so.csv", "old");
        const Finished refused = in_shell(R"("$0" )" + call, folder.path(), {});
        EXPECT_EQ(refused.status, 2) << call;
        EXPECT_THAT(refused.err, HasSubstr("two tables would both be written"));
        EXPECT_EQ(read_file(folder / "so.csv"), "old");
    }
}

TEST(CliOutput, TwoTablesMayFollowEachOtherInALog) {
    const TemporaryFolder folder;
    const Finished done = in_shell(R"("$0" run atwood --out a.csv --events e.csv >a.csv && echo before >log &&
                                      "$0" run atwood --events /dev/stderr >>log 2>&1)",
                                   folder.path(), {});
    EXPECT_EQ(done.status, 0) << done.err;
    EXPECT_EQ(read_file(folder / "log"), "before\n" + read_file(folder / "a.csv") + read_file(folder / "e.csv"));
}

TEST(CliOutput, ADescriptorThatWasNotHandedOverIsRefused) {
    const TemporaryFolder folder;
    // The trajectory's own file gets this number.
    const Finished refused = in_shell(R"("$0" run atwood --out a.csv --events /dev/fd/3 3>&-)", folder.path(), {});
    EXPECT_EQ(refused.status, 1);
    EXPECT_THAT(refused.err, HasSubstr("cannot write '/dev/fd/3'"));
    EXPECT_TRUE(folder.names().empty());
}

TEST(CliOutput, AKillDuringAWriteKeepsTheOldFile) {
    for (const int signal : {SIGTERM, SIGKILL}) {
        const TemporaryFolder folder;
        write_file(folder / "old.csv", "old");
        const Finished killed = in_shell(
            R"("$0" run incline --duration 9 --interval 1e-6 --out old.csv &
               until [ -s .spinlab-*.part ] || ! kill -0 $!; do sleep 0.01; done; kill -$1 $!; wait $!)",
            folder.path(), {std::to_string(signal)});
        EXPECT_EQ(killed.status, 128 + signal) << killed.err;
        EXPECT_EQ(read_file(folder / "old.csv"), "old");
        // No program can tidy up after SIGKILL.
        EXPECT_EQ(folder.names().size(), signal == SIGKILL ? 2 : 1);
    }
}

TEST(CliOutput, AClosedPipeEndsTheRunQuietlyAndKeepsTheOtherTablesOldFile) {
    const TemporaryFolder folder;
    write_file(folder / "old.csv", "old");
    const Finished cut =
        in_shell(R"("$0" run incline --interval 1e-5 --events old.csv | head -n 1)", folder.path(), {});
    EXPECT_THAT(cut.out, testing::StartsWith("t (s),"));
    EXPECT_EQ(cut.err, "");
    EXPECT_EQ(read_file(folder / "old.csv"), "old");
    EXPECT_THAT(folder.names(), ElementsAre("old.csv"));
}

TEST(CliOutput, AReadOnlyFolderIsNamedAndKeepsTheOldFile) {
    const TemporaryFolder folder;
    write_file(folder / "old.csv", "old");
    fs::permissions(folder / "old.csv", static_cast<fs::perms>(0666));
    fs::permissions(folder.path(), static_cast<fs::perms>(0555));
    // Root may write anywhere, so it stands in for an ordinary user.
    const uid_t user = geteuid();
    ASSERT_EQ(seteuid(user == 0 ? 65534 : user), 0);
    EXPECT_THAT(
        [&] { write_whole_file(folder / "old.csv", "new"); },
        testing::ThrowsMessage<std::runtime_error>(HasSubstr("in the folder '" + folder.path().string() + "'")));
    ASSERT_EQ(seteuid(user), 0);
    fs::permissions(folder.path(), fs::perms::owner_all);
    EXPECT_EQ(read_file(folder / "old.csv"), "old");
}

}  // namespace
}  // namespace spinlab::test
