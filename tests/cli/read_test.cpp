#include <gmock/gmock.h>

#include "tests/support/files.hpp"
#include "tests/support/programs.hpp"

namespace spinlab::test {
namespace {

TEST(CliRead, OurOwnExportsGiveTheSameBytesAgain) {
    const TemporaryFolder folder;
    const std::string file = folder / "own.csv";
    for (std::string call : {"run sphere", "run incline", "run top --duration 1", "sweep incline --vary angle=0:60:7",
                             "run sphere --events - --out"}) {
        if (call.ends_with("--out")) call += " " + folder / "aside.csv";
        const std::string commas = run_cli(words_of(call)).out;
        const std::string semicolons = run_cli(words_of(call + " --dialect semicolon")).out;
        ASSERT_NE(commas, semicolons) << call;
        for (const std::string& bytes : {commas, semicolons}) {
            write_file(file, bytes);
            EXPECT_TRUE(run_cli({"read", file}).out == commas) << call;
            EXPECT_TRUE(run_cli({"read", file, "--dialect", "semicolon"}).out == semicolons) << call;
        }
    }
}

TEST(CliRead, ExcelIsToldOfUtf8OnRequest) {
    const TemporaryFolder folder;
    const std::string file = folder / "Übung μ ω 回転.txt";
    const std::string out = folder / "θ.csv";
    write_file(file, "t\tθ\n1\t2\n");
    EXPECT_THAT(run_cli({"read", file, "--out", out}).err, testing::HasSubstr("--bom"));
    EXPECT_EQ(read_file(out), "t,θ\n1,2\n");
    EXPECT_EQ(run_cli({"read", file, "--out", out, "--bom"}).err, "");
    EXPECT_EQ(read_file(out), "\ufefft,θ\n1,2\n");
    EXPECT_EQ(run_cli({"read", out}).out, "t,θ\n1,2\n");
}

TEST(CliRead, AFlagSettlesADoubtAndARefusalWritesNothing) {
    const TemporaryFolder folder;
    const std::string file = folder / "in.txt";
    write_file(file, "t\tx\n1\t1,234\n");
    const Finished asked = run_cli({"read", file, "--out", folder / "out.csv"});
    EXPECT_EQ(asked.status, 2);
    EXPECT_THAT(asked.err, testing::HasSubstr("--decimal"));
    EXPECT_THAT(folder.names(), testing::ElementsAre("in.txt"));

    EXPECT_EQ(run_cli({"read", file, "--decimal", "comma", "--separator", "tab", "--out", folder / "out.csv"}).status,
              0);
    EXPECT_EQ(read_file(folder / "out.csv"), "t,x\n1,1.234\n");
    EXPECT_THAT(run_cli({"read", file, "--decimal", "comma", "--out", file}).err, testing::HasSubstr("overwritten"));
    EXPECT_THAT(run_cli({"read", folder.path().string()}).err, testing::HasSubstr("folder"));
}

}  // namespace
}  // namespace spinlab::test
