// Input that a reader must refuse before it costs seconds or gigabytes, and what the fuzzers have found.

#include <gmock/gmock.h>

#include "app/explore/grain/clump_file.hpp"
#include "app/lessons/lesson.hpp"
#include "tests/support/files.hpp"

namespace spinlab::test {
namespace {
using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(ReaderLimits, FloodsOfKeysOrValuesInALessonAreRefusedUnparsed) {
    // The parser would have had something else to say.
    const auto expect_refusal = [](std::string_view piece, int most, const std::string& what) {
        std::string text;
        for (int i = 0; i <= most; ++i) text += piece;
        EXPECT_THAT([&] { return parse_lesson(text, "a.spinlab").title; },
                    ThrowsMessage<InputError>(HasSubstr("a.spinlab has more than " + std::to_string(most) + what)));
    };
    for (const char* piece : {",", "[", "{"}) expect_refusal(piece, 2'000'000, " values");
    for (const char* piece : {"=", "[a]\n", "[[a]]\n", "a.a.a\n"}) expect_refusal(piece, 100'000, " keys");
}

TEST(ReaderLimits, TheRowsOfTheLargestClumpsDoNotCountAsKeys) {
    std::string rows;
    for (std::size_t i = 0; i < most_spheres; ++i) rows += "[0.5, 0.5, 0.5, 1.5],\n";
    const std::string text =
        "format = 1\nscene = 'grain'\n[clumps]\ncentral = [\n" + rows + "]\ntracer = [" + rows + "]";
    EXPECT_EQ(parse_lesson(text, "a.spinlab").clumps.tracer.value_or(grains::Clump()).spheres.size(), most_spheres);
}

TEST(ReaderLimits, QuotedTextDoesNotCountAsValues) {
    const std::string title(2'000'001, ',');
    EXPECT_EQ(parse_lesson("format = 1\nscene = 'top'\ntitle = '" + title + "'", "a.spinlab").title, title);
}

TEST(ReaderLimits, AnEndlessLineIsNamed) {
    const std::string text = "t,x\n0,1\n" + std::string(10 * megabyte + 1, '1');
    EXPECT_THAT([&] { return parse_table(text, "a.csv").rows(); },
                ThrowsMessage<InputError>(HasSubstr("a.csv, line 3: the line is longer than the limit of 10 MB")));
}

TEST(ReaderLimits, AClumpFileHasASmallerLimitThanATable) {
    const TemporaryFolder folder;
    write_file(folder / "a.csv", "0,0,0,1\n");
    std::filesystem::resize_file(folder / "a.csv", 20 * megabyte + 1);
    EXPECT_THAT([&] { return read_clump(folder / "a.csv").dimension; },
                ThrowsMessage<InputError>(HasSubstr("larger than the limit of 20 MB")));
}

}  // namespace
}  // namespace spinlab::test
