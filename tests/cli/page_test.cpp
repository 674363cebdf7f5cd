#include <gmock/gmock.h>

#include "tests/support/files.hpp"
#include "tests/support/programs.hpp"

namespace spinlab::test {
namespace {

// tests/web has the tests that need the player.

TEST(PageCommand, RefusesWhatNoPageCanBeWithItsCauseAndWritesNothing) {
    const TemporaryFolder folder;
    for (const auto& [words, cause] : {std::pair("sphere --language fr", "en, de"),
                                       {"sphere --set mu=-1", "mu"},
                                       {"sphere --step 2", "lesson file"},
                                       {"grain", "stays on the desktop"}}) {
        std::vector<std::string> arguments = words_of(std::string("page ") + words);
        arguments.insert(arguments.end(), {"--out", folder / "a.html"});
        const Finished finished = run_cli(arguments);
        EXPECT_EQ(finished.status, 2) << words;
        EXPECT_THAT(finished.err, testing::HasSubstr(cause));
    }
    EXPECT_THAT(run_cli({"page", "sphere", "--out", folder / "a.spinlab"}).err, testing::HasSubstr(".html"));
    EXPECT_TRUE(folder.names().empty());
}

#ifndef _WIN32
TEST(PageCommand, SaysHowToGetAMissingPlayer) {
    const TemporaryFolder folder;
    std::filesystem::create_directory(folder / "bin");
    std::filesystem::copy(program_path("spinlab-cli"), folder / "bin/spinlab-cli");
    const Finished finished = run_program(folder / "bin/spinlab-cli", {"page", "sphere", "--out", folder / "a.html"});
    EXPECT_EQ(finished.status, 1);
    EXPECT_THAT(finished.err, testing::AllOf(testing::HasSubstr("scripts/web"), testing::HasSubstr("Emscripten")));
    EXPECT_THAT(folder.names(), testing::ElementsAre("bin"));
}
#endif

}  // namespace
}  // namespace spinlab::test
