#include "app/core/files/output_file.hpp"

#include <gmock/gmock.h>

#include "tests/support/files.hpp"

namespace spinlab::test {
namespace {
namespace fs = std::filesystem;
using testing::ElementsAre;

class OverAnOldFile : public testing::Test {
protected:
    OverAnOldFile() { write_file(path, "old"); }

    TemporaryFolder folder;
    std::string path = folder / "run.csv";
};

TEST_F(OverAnOldFile, NewBytesAppearOnlyOnCommit) {
    OutputFile file(path);
    file.write("new");
    file.flush();
    EXPECT_EQ(read_file(path), "old");
    file.commit();
    EXPECT_EQ(read_file(path), "new");
    EXPECT_THAT(folder.names(), ElementsAre("run.csv"));
}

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
    write_whole_file(folder / "latest.csv", "new");
    EXPECT_EQ(read_file(path), "new");
    EXPECT_TRUE(fs::is_symlink(folder / "latest.csv"));
    EXPECT_EQ(fs::status(path).permissions(), private_file);
}

TEST_F(OverAnOldFile, OtherNamesForItAreRecognised) {
    fs::create_symlink("run.csv", folder / "latest.csv");
    EXPECT_TRUE(same_file(path, folder / "latest.csv"));
    EXPECT_TRUE(same_file(folder / "new.csv", folder / "./new.csv"));
    EXPECT_FALSE(same_file(path, folder / "new.csv"));
}

TEST(OutputFile, MissingFolderOrAFolderItselfIsRefusedAtOnce) {
    const TemporaryFolder folder;
    EXPECT_THROW(OutputFile(folder / "missing/run.csv"), std::runtime_error);
    EXPECT_THROW(OutputFile(folder.path()), std::runtime_error);
    EXPECT_TRUE(folder.names().empty());
}

}  // namespace
}  // namespace spinlab::test
