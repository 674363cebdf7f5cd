#include "app/files/output_file.hpp"

#include <gmock/gmock.h>
#include <windows.h>

#include "app/files/input_file.hpp"
#include "app/files/system.hpp"
#include "tests/support/over_an_old_file.hpp"
#include "tests/support/programs.hpp"

namespace spinlab::test {
namespace {
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

/// Excel lets others only read a file that it has open.
std::unique_ptr<void, decltype(&CloseHandle)> open_as_excel_does(const std::filesystem::path& path) {
    return {
        CreateFileW(path.c_str(), GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ, nullptr, OPEN_EXISTING, 0, nullptr),
        CloseHandle};
}

TEST_F(OverAnOldFile, OneThatExcelHoldsIsNamedAtOnceAndCanStillBeRead) {
    const auto held = open_as_excel_does(path);
    const Finished refused = run_cli({"run", "sphere", "--out", path});
    EXPECT_EQ(refused.status, 1);
    EXPECT_THAT(refused.err, HasSubstr("run.csv': another program, such as Excel, has it open"));
    EXPECT_EQ(read_whole_file(path, megabyte), "old");
    EXPECT_THAT(folder.names(), ElementsAre("run.csv"));
}

TEST_F(OverAnOldFile, OneThatExcelOpensDuringTheWriteIsKept) {
    {
        OutputFile file(path);
        file.write("new");
        const auto held = open_as_excel_does(path);
        EXPECT_THAT([&] { file.commit(); }, ThrowsMessage<std::runtime_error>(HasSubstr("such as Excel")));
    }
    EXPECT_EQ(read_file(path), "old");
    EXPECT_THAT(folder.names(), ElementsAre("run.csv"));
}

TEST_F(OverAnOldFile, LetterCaseMakesNoOtherFile) {
    EXPECT_TRUE(same_file(path, folder / "RUN.CSV"));
    EXPECT_TRUE(same_file(folder / "übung.csv", folder / "Übung.csv"));
}

TEST(OnWindows, APathMayHaveMoreThan260Characters) {
    const TemporaryFolder folder;
    const std::string path = folder / (std::string(250, 'a') + ".csv");
    for (const char* bytes : {"new", "newer"}) {
        write_whole_file(path, bytes);
        EXPECT_EQ(read_whole_file(path, megabyte), bytes);
    }
    system::remove_draft(path);
}

TEST(OnWindows, NulIsADeviceAndLinesEndAsOnLinux) {
    const Finished done = run_cli({"run", "atwood", "--out", "NUL", "--events", "-"});
    EXPECT_EQ(done.status, 0) << done.err;
    EXPECT_THAT(done.out, testing::StartsWith("t (s),event,part\n"));
}

}  // namespace
}  // namespace spinlab::test
