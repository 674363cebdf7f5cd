// Input that a reader must refuse before it costs seconds or gigabytes, and what the fuzzers have found.

#include <gmock/gmock.h>

#include "app/core/grain/clump_file.hpp"
#include "app/core/lessons/lesson.hpp"
#include "tests/support/files.hpp"

namespace spinlab::test {
namespace {
using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(ReaderLimits, MillionsOfValuesInALessonAreRefusedUnparsed) {
    // The parser would have had something else to say.
    const std::string text = "ghosts = [" + std::string(2'000'000, ',');
    EXPECT_THAT([&] { return parse_lesson(text, "a.spinlab").title; },
                ThrowsMessage<InputError>(HasSubstr("a.spinlab has too many keys and values")));
}

TEST(ReaderLimits, TooManyKeysInALessonAreRefusedUnparsed) {
    EXPECT_THAT([&] { return parse_lesson(std::string(100'001, '='), "a.spinlab").title; },
                ThrowsMessage<InputError>(HasSubstr("a.spinlab has more than 100000 keys")));
}

TEST(ReaderLimits, ALessonHasNoThousandsOfKeys) {
    std::string text = "format = 1\n";
    for (int i = 0; i < 1000; ++i) text += "k" + std::to_string(i) + " = 1\n";
    EXPECT_THAT([&] { return parse_lesson(text, "a.spinlab").title; },
                ThrowsMessage<InputError>(HasSubstr("at most 1000 keys")));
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
