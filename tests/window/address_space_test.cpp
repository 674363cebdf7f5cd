#include <gtest/gtest.h>

#include <QImage>

#include "tests/support/files.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/programs.hpp"

namespace spinlab::test {
namespace {

TEST(AddressSpace, AGigabyteIsEnoughForAnHourOfTheGyroscope) {
    const auto limited = [](std::vector<std::string> arguments) {
        // Mesa would otherwise start threads for every core, each with a stack, and the C library would reserve
        // 64 MB for the heap of each.
        arguments.insert(arguments.begin(),
                         {"-c", R"(ulimit -v 1000000; LP_NUM_THREADS=2 MALLOC_ARENA_MAX=1 exec "$0" "$@")",
                          program_path("spinlab")});
        return run_program("/bin/sh", std::move(arguments));
    };
    if (limited({"--version"}).err.find("Sanitizer") != std::string::npos)
        GTEST_SKIP() << "a sanitizer reserves terabytes";
    const TemporaryFolder folder;
    const Finished ended =
        limited({"gyroscope", "--duration", "3600", "--panel", "plots", "--screenshot", folder / "hour.png"});
    EXPECT_EQ(ended.status, 0) << ended.err;
    EXPECT_FALSE(QImage(QString::fromStdString(folder / "hour.png")).isNull());
}

}  // namespace
}  // namespace spinlab::test
