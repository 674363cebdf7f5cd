#include <gmock/gmock.h>

#include <regex>

#include <algorithm>

#include "app/presenter/homework/exercise.hpp"
#include "tests/support/shipped_lessons.hpp"

namespace spinlab::test {
namespace {

std::filesystem::path shipped_lesson(std::string_view name) {
    if (const EmbeddedFile* file = find_gallery_file(name))
        return source_path("resources/gallery") / file->folder / (std::string(name) + ".spinlab");
    return source_path("resources/lessons/" + std::string(name) + ".spinlab");
}

std::ptrdiff_t letters_in(std::string_view text) {
    return std::ranges::count_if(text, [](char byte) { return (byte & 0xc0) != 0x80; });
}

TEST(ShippedLessons, EverySceneHasOne) {
    for (const Topic* topic : builtin_topics()) {
        const Topic& scene = *topic;
        SCOPED_TRACE(scene.name);
        const Lesson lesson = read_lesson(shipped_lesson(scene.name));
        EXPECT_EQ(&lesson.settings.topic(), &scene);
        EXPECT_NE(lesson.title, "");
        ASSERT_GE(lesson.steps.size(), 3U);
        EXPECT_LE(lesson.steps.size(), 5U);
    }
}

TEST(ShippedLessons, EveryTextFitsAProjectorAndHasItsValues) {
    const presenter::RunOf run_of = presenter::remembering_runs();
    for (const std::string& name : shipped_lesson_names_with_gallery()) {
        const Lesson lesson = read_lesson(shipped_lesson(name));
        EXPECT_FALSE(lesson.steps.at(0).compare);
        for (std::size_t i = 0; i < lesson.steps.size(); ++i) {
            const auto [question, choices, answer, solution] = presenter::exercise_of(lesson.steps, i, run_of);
            EXPECT_THAT(letters_in(question), testing::AllOf(testing::Gt(0), testing::Lt(135))) << question;
            EXPECT_THAT(letters_in(answer), testing::AllOf(testing::Gt(0), testing::Lt(195))) << answer;
            EXPECT_FALSE(std::regex_search(question + answer, std::regex(R"([^_^]\{|–[ .,]|…)"))) << question << answer;
        }
    }
}

TEST(ShippedLessons, NoNumberIsTyped) {
    for (const std::string& name : shipped_lesson_names_with_gallery()) {
        for (const Step& step : read_lesson(shipped_lesson(name)).steps) {
            const std::string words =
                with_braces_replaced(' ' + step.question + ' ' + step.answer, [](auto) { return "it"; });
            EXPECT_FALSE(std::regex_search(words, std::regex("[^_][0-9]"))) << name << ": " << words;
        }
    }
}

}  // namespace
}  // namespace spinlab::test
