#include <gtest/gtest.h>

#include <QImage>

#include "tests/support/files.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/programs.hpp"

namespace spinlab::test {
namespace {

TEST(Preferences, DamageDoesNotStopTheStart) {
    std::string garbage;
    for (int i = 0; i < 4000; ++i) garbage += static_cast<char>(i * i / 7);
    const std::string wrong_types =
        "[General]\ndark=@Rect(1 2 3 4)\nrecent=@Variant(\\0\\0\\0\\x7f\\xff)\nfolder=1, 2\nsemicolons=@Size(\n";
    for (const std::string& damaged : {garbage, wrong_types}) {
        const TemporaryFolder folder;
        std::filesystem::create_directory(folder / "spinlab");
        write_file(folder / "spinlab/spinlab.conf", damaged);
        const std::string picture = folder / "schönes Bild.png";
        const Finished started = run_program("/usr/bin/env", {"XDG_CONFIG_HOME=" + folder.path().string(),
                                                              program_path("spinlab"), "--screenshot", picture});
        EXPECT_EQ(started.status, 0) << started.err;
        EXPECT_FALSE(QImage(QString::fromStdString(picture)).isNull());
    }
}

}  // namespace
}  // namespace spinlab::test
