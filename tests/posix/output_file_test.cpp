#include "app/core/files/output_file.hpp"

#include <gmock/gmock.h>

#include "tests/support/over_an_old_file.hpp"
#include "tests/support/posix/file_size_limit.hpp"
#include "tests/support/programs.hpp"

namespace spinlab::test {
namespace {
namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;

TEST_F(OverAnOldFile, FullDiskLeavesItAsItWas) {
    // The short text fails only when it is flushed, the long one already when it is written.
    for (const std::size_t size : {200, 200'000}) {
        const auto write = [&] {
            const FileSizeLimit limit(100);
            write_whole_file(path, std::string(size, 'x'));
        };
        EXPECT_THROW(write(), std::runtime_error);
        EXPECT_EQ(read_file(path), "old");
        EXPECT_THAT(folder.names(), ElementsAre("run.csv"));
    }
}

TEST_F(OverAnOldFile, PermissionsAndLinksAreKept) {
    const fs::perms private_file = fs::perms::owner_read | fs::perms::owner_write;
    fs::permissions(path, private_file);
    fs::create_symlink("run.csv", folder / "latest.csv");
    EXPECT_TRUE(same_file(path, folder / "latest.csv"));
    write_whole_file(folder / "latest.csv", "new");
    EXPECT_EQ(read_file(path), "new");
    EXPECT_TRUE(fs::is_symlink(folder / "latest.csv"));
    EXPECT_EQ(fs::status(path).permissions(), private_file);
}

TEST(Cli, FullDiskHasStatusOneAndKeepsTheOldFile) {
    const TemporaryFolder folder;
    write_file(folder / "run.csv", "old");
    const auto run_on_full_disk = [](const std::vector<std::string>& call) {
        const FileSizeLimit limit(4096);
        return run_cli(call);
    };
    EXPECT_EQ(run_on_full_disk({"run", "sphere", "--out", folder / "run.csv", "--events", folder / "e.csv"}).status, 1);
    EXPECT_EQ(read_file(folder / "run.csv"), "old");
    EXPECT_THAT(folder.names(), ElementsAre("run.csv"));
    EXPECT_THAT(run_on_full_disk({"run", "sphere"}).err, HasSubstr("cannot write standard output"));
}

}  // namespace
}  // namespace spinlab::test
