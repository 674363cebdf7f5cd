// Steps that have a scene or a mechanism of their own.

#include <gmock/gmock.h>

#include <boost/algorithm/string/replace.hpp>

#include "app/lessons/lesson.hpp"
#include "scenes/language/input_error.hpp"
#include "tests/support/files.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/programs.hpp"
#include "tests/support/runs.hpp"

namespace spinlab::test {
namespace {
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

class LessonAcrossScenes : public testing::Test {
protected:
    static Lesson parsed(std::string_view text) { return parse_lesson(text, "a.spinlab"); }
    /// Saves `lesson` over the text, and checks that the result holds it.
    [[nodiscard]] std::string saved_over(std::string_view text) const {
        std::string saved = revised_lesson_text(text, lesson).value_or("cannot be revised");
        EXPECT_EQ(lesson_text(parsed(saved)), lesson_text(lesson));
        return saved;
    }
    [[nodiscard]] std::string with(const std::string& piece, const std::string& replacement) const {
        return boost::replace_first_copy(typed, piece, replacement);
    }

    std::string path = source_path("tests/data/lessons/across_scenes.spinlab").string();
    std::string typed = read_file(path);
    Lesson lesson = parsed(typed);
};

TEST_F(LessonAcrossScenes, EachStepHasItsOwnSceneOrElseTheLessons) {
    for (const Lesson& read : {lesson, parsed(lesson_text(lesson))}) {
        ASSERT_EQ(read.steps.size(), 4);
        EXPECT_TRUE(read.steps[0].settings == settings_of("incline", "angle=20"));
        EXPECT_TRUE(read.steps[1].settings == settings_of("atwood", "m1=4"));
        EXPECT_TRUE(read.steps[3].settings == settings_of("incline", "angle=20 mu=0"));
        EXPECT_EQ(read.steps[2].settings.topic().title, "Yo-yo");
        const auto motion = run(read.steps[2].settings);
        EXPECT_EQ(motion->end(), 0.5);
        // A disc that unwinds from a hub falls at g / (1 + R² / 2r²).
        EXPECT_NEAR(number_at(*motion, "wheel_ay", 0.2), -9.81 / 13.5, 1e-8);
    }
}

TEST_F(LessonAcrossScenes, KeepsTheChosenBodyThePivotAndThePlotsAbscissa) {
    const std::string plain = "format = 1 # Mine.\nscene = \"incline\"\n";
    lesson = parsed(plain);
    lesson.view.inspection = {"ring", 1, "ring_s"};
    const std::string saved = saved_over(plain);
    EXPECT_THAT(saved, StartsWith("format = 2 # Mine."));
    EXPECT_EQ(parsed(saved).view.inspection, lesson.view.inspection);

    lesson = parsed(with("[steps.sliders]", "body = \"Wheel\"\n[steps.sliders]"));
    EXPECT_EQ(parsed(lesson_text(lesson)).steps.at(2).inspection.body, "wheel");
    const auto refuses = [](const std::string& words) { return testing::ThrowsMessage<InputError>(HasSubstr(words)); };
    EXPECT_EQ(parsed(plain + "[view]\nbody = 'ring'").view.inspection.body, "ring");
    EXPECT_THAT([] { parsed("format = 2\nscene = 'atwood'\n[view]\nbody = 'ring'"); }, refuses("pulley"));
    EXPECT_THAT([] { parsed("format = 2\nscene = 'grain'\n[view]\npivot = 1"); }, refuses("nothing moves"));
}

TEST_F(LessonAcrossScenes, IsReadUnderEitherFormatAndSavedInTheNewestOnceItChanges) {
    const std::string old = with("format = 2", "format = 1");
    lesson = parsed(old);
    EXPECT_EQ(lesson_text(lesson), lesson_text(parsed(typed)));
    EXPECT_EQ(saved_over(old), old);
    lesson.steps.erase(lesson.steps.begin() + 1, lesson.steps.begin() + 3);
    EXPECT_THAT(saved_over(old), testing::AllOf(HasSubstr("\nformat = 2\n"), HasSubstr("# The race again.")));
}

TEST_F(LessonAcrossScenes, StepsKeepTheirCommentsInAnyOrder) {
    EXPECT_EQ(saved_over(typed), typed);
    lesson.steps[2].settings.set("hub", 0.02);
    lesson.steps[1].settings.set("m2", 1);
    const std::vector<Step> steps = lesson.steps;
    std::array<std::size_t, 4> order{0, 1, 2, 3};
    for (bool more = true; more; more = std::next_permutation(order.begin(), order.end())) {
        for (std::size_t i = 0; i < order.size(); ++i) lesson.steps[i] = steps[order.at(i)];
        const std::string saved = saved_over(typed);
        for (const char* kept : {"# The pulley.\n[[steps]]\nscene = \"Atwood\"", "# Heavier.", "hub = 0.01 # Thin.",
                                 "# The yo-yo.\n[[steps]]\nquestion = \"And this?\""})
            EXPECT_THAT(saved, HasSubstr(kept));
    }
}

TEST_F(LessonAcrossScenes, StepsThatRepeatAMechanismShareItsScene) {
    lesson.steps.push_back(lesson.steps[2]);
    lesson.steps.back().settings.set("hub", 0.02);
    lesson.steps.back().settings.duration = 2;
    const Lesson read = parsed(saved_over(typed));
    EXPECT_EQ(&read.steps.at(4).settings.topic(), &read.steps[2].settings.topic());
    EXPECT_EQ(read.steps[2].settings["hub"], 0.01);
    EXPECT_EQ(read.steps[4].settings["hub"], 0.02);
}

TEST_F(LessonAcrossScenes, NeedsNoSceneAtTheTopIfItsFirstStepHasOne) {
    const std::string yoyo =
        typed.substr(typed.find("# The yo-yo."), typed.find("# The race again.") - typed.find("# The yo-yo."));
    const std::string pulley = "[[steps]]\nscene = 'atwood' # Mine.\nsettings.m1 = 4\n\n";
    for (const std::string& steps : {yoyo + pulley, pulley + yoyo}) {
        const std::string text = "format = 2\n\n" + steps;
        lesson = parsed(text);
        EXPECT_EQ(&lesson.settings.topic(), &lesson.steps.at(0).settings.topic());
        EXPECT_EQ(saved_over(text), text);
        std::swap(lesson.steps[0], lesson.steps[1]);
        EXPECT_THAT(saved_over(text), HasSubstr("# The yo-yo."));
    }
}

TEST_F(LessonAcrossScenes, AFaultInAStepIsNamedWithItsLine) {
    const std::vector<std::pair<std::string, std::string>> faults{
        {with("format = 2", "format = 1.5"), "format must be 2"},
        {with("Atwood", "atwod"), "line 16: scene cannot be 'atwod'"},
        {with("m1 = 4", "angle = 4"), "line 19: atwood has no setting 'angle'"},
        {with("compare = true", "title = 'a'"), "line 20: title names a step's own mechanism"},
        {with("title = \"Yo-yo\"", "scene = 'top'"), "parts is for a mechanism"},
        {with("mass = 0.2", "mass = -1"), "line 36: wheel"}};
    for (const auto& fault : faults) {
        EXPECT_THAT([&] { return parsed(fault.first).title; },
                    testing::ThrowsMessage<InputError>(HasSubstr(fault.second)));
    }
}

TEST_F(LessonAcrossScenes, TheCommandsFollowAStep) {
    EXPECT_EQ(run_cli({"run", path, "--step", "2"}).out, run_cli(words_of("run atwood --set m1=4")).out);
    EXPECT_THAT(run_cli({"describe", path, "--step", "3"}).out, StartsWith("mechanism: Yo-yo"));
    EXPECT_THAT(run_cli({"sweep", path, "--step", "3", "--vary", "hub=0.01:0.02:2"}).out, HasSubstr("final_wheel_y"));
}

TEST_F(LessonAcrossScenes, TheSettingsSavedBesideATableGiveThatTableAgain) {
    const TemporaryFolder folder;
    const Finished first = run_cli({"run", path, "--step", "3", "--set", "hub=0.02", "--lesson", folder / "a.spinlab"});
    EXPECT_THAT(first.out, HasSubstr("wheel_y"));
    EXPECT_EQ(run_cli({"run", folder / "a.spinlab"}).out, first.out);
    EXPECT_THAT(run_cli({"run", folder / "a.spinlab", "--lesson", folder / "a.spinlab"}).err, HasSubstr("overwritten"));
}

TEST_F(LessonAcrossScenes, ACopyForStudentsHasTheQuestionsAlone) {
    lesson.step = 2;
    const std::string copy = lesson_text(without_answers(lesson));
    for (const char* answer : {"The block.", "lowly"}) EXPECT_THAT(copy, Not(HasSubstr(answer)));
    EXPECT_EQ(parsed(copy).steps.at(2).question, "And this?");
    EXPECT_FALSE(parsed(copy).step);
}

}  // namespace
}  // namespace spinlab::test
