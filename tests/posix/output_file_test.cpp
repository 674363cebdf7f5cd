#include "app/files/output_file.hpp"

#include <gmock/gmock.h>
#include <sys/stat.h>
#include <unistd.h>
#ifdef __linux__
#include <linux/posix_acl.h>
#include <linux/posix_acl_xattr.h>
#include <sys/xattr.h>
#endif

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

/// One that this user may give a file to, and that her new files do not get.
std::optional<gid_t> another_group() {
    if (geteuid() == 0) return getegid() + 1;
    std::vector<gid_t> groups(static_cast<std::size_t>(getgroups(0, nullptr)));
    getgroups(static_cast<int>(groups.size()), groups.data());
    std::erase(groups, getegid());
    return groups.empty() ? std::nullopt : std::optional(groups.front());
}

TEST_F(OverAnOldFile, ItsGroupIsKept) {
    const gid_t group = another_group().value_or(getegid());
    if (group == getegid()) GTEST_SKIP() << "This user is in only one group.";
    ASSERT_EQ(chown(path.c_str(), geteuid(), group), 0);
    write_whole_file(path, "new");
    struct stat written {};
    ASSERT_EQ(stat(path.c_str(), &written), 0);
    EXPECT_EQ(written.st_gid, group);
}

#ifdef __linux__
/// The file's group may read it, and one more user may write to it.
bool give_access_list(const std::string& path, const char* kind) {
    constexpr auto nobody = static_cast<std::uint32_t>(ACL_UNDEFINED_ID);
    constexpr std::uint16_t both = ACL_READ | ACL_WRITE;
    const struct {
        posix_acl_xattr_header header{POSIX_ACL_XATTR_VERSION};
        std::array<posix_acl_xattr_entry, 5> entries{{{ACL_USER_OBJ, both, nobody},
                                                      {ACL_USER, both, 1234},
                                                      {ACL_GROUP_OBJ, ACL_READ, nobody},
                                                      {ACL_MASK, both, nobody},
                                                      {ACL_OTHER, 0, nobody}}};
    } list;
    return setxattr(path.c_str(), kind, &list, sizeof list, 0) == 0;
}

std::string access_list_of(const std::string& path) {
    std::string list(1000, '\0');
    list.resize(std::max<ssize_t>(0, getxattr(path.c_str(), "system.posix_acl_access", list.data(), list.size())));
    return list;
}

TEST_F(OverAnOldFile, ItsAccessListIsKept) {
    if (!give_access_list(path, "system.posix_acl_access")) GTEST_SKIP() << "This file system has no access lists.";
    const std::string before = access_list_of(path);
    ASSERT_NE(before, "");
    write_whole_file(path, "new");
    EXPECT_EQ(access_list_of(path), before);
}

TEST_F(OverAnOldFile, ItGainsNoAccessListFromItsFolder) {
    if (!give_access_list(folder / ".", "system.posix_acl_default"))
        GTEST_SKIP() << "This file system has no access lists.";
    write_whole_file(path, "new");
    write_whole_file(folder / "fresh.csv", "new");
    EXPECT_EQ(access_list_of(path), "");
    EXPECT_NE(access_list_of(folder / "fresh.csv"), "");
}
#endif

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
