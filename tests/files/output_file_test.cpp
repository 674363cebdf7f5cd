#include "app/files/output_file.hpp"

#include <gmock/gmock.h>

#include "tests/support/over_an_old_file.hpp"

namespace spinlab::test {
namespace {
using testing::ElementsAre;

TEST_F(OverAnOldFile, NewBytesAppearOnlyOnCommit) {
    OutputFile file(path);
    file.write("new");
    file.flush();
    EXPECT_EQ(read_file(path), "old");
    file.commit();
    EXPECT_EQ(read_file(path), "new");
    EXPECT_THAT(folder.names(), ElementsAre("run.csv"));
}

TEST_F(OverAnOldFile, OtherNamesForItAreRecognised) {
    EXPECT_TRUE(same_file(path, folder / "./run.csv"));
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
