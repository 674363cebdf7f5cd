#include <gmock/gmock.h>

#include <set>

#include "app/figure/text/markup.hpp"
#include "app/presenter/homework/exercise.hpp"
#include "app/presenter/homework/variants.hpp"
#include "app/presenter/steps.hpp"
#include "app/workbench/commands.hpp"
#include "scenes/language/input_error.hpp"

namespace spinlab::test {
namespace {
using presenter::Variants;
using testing::ElementsAre;
using testing::HasSubstr;

/// An ideal Atwood machine, for which a = g (m1 - m2) / (m1 + m2).
Lesson atwood_homework(const std::string& steps) {
    return parse_lesson("format = 2\nscene = 'atwood'\nsettings = { m1 = 3, m2 = 2, pulley_mass = 0 }\n" + steps,
                        "a.spinlab");
}

std::string quoted_in_atwood(const std::string& text) {
    const Lesson lesson = atwood_homework("[[steps]]\nsettings = { m1 = 8 }\n[[steps]]\nquestion = '" + text + "'");
    return presenter::exercise_of(lesson.steps, 1, presenter::remembering_runs()).question;
}

TEST(Quotations, NameSettingsOutcomesAndColumns) {
    EXPECT_EQ(quoted_in_atwood("{m1}, { M2 }, {acceleration}"), "3 kg, 2 kg, 1.96 m/s²");
    EXPECT_EQ(quoted_in_atwood("{v@0.5}, {v@0,25 s}, {-v@0.5}"), "0.981 m/s, 0.491 m/s, −0.981 m/s");
    EXPECT_EQ(quoted_in_atwood("{before.acceleration}"), "5.89 m/s²");
    EXPECT_EQ(quoted_in_atwood("{t@land}"), quoted_in_atwood("{land_time}"));
    EXPECT_EQ(quoted_in_atwood("{v@1000}"), "–");
}

TEST(Quotations, OtherBracesStayAsTyped) {
    for (const char* text : {"{} {nobody} {1, 2} {v} {v@never} {m1", R"(T_{m1} x^{g} \frac{m1}{m2} \sqrt{g})"})
        EXPECT_EQ(quoted_in_atwood(text), text);
    EXPECT_EQ(quoted_in_atwood(R"(\frac{{m1}}{g} {m2})"), R"(\frac{3 kg}{g} 2 kg)");
}

TEST(Quotations, FollowTheSliders) {
    const Lesson lesson = atwood_homework("[[steps]]\nquestion = '{m1}?'\nanswer = '{a@0}'\nvary = { m1 = '3:9:7' }");
    const presenter::Progression explained{.steps = lesson.steps, .is_explained = true};
    Settings moved = lesson.steps[0].settings;
    moved.set("m1", 8);
    const presenter::StepText text = explained.text(moved, presenter::remembering_runs());
    EXPECT_THAT((std::array{text.question, text.answer, text.caution}), ElementsAre("8 kg?", "5.89 m/s²", ""));
    moved.set("m2", 1);
    EXPECT_THAT(explained.text(moved, presenter::remembering_runs()).caution, HasSubstr("other settings"));
}

TEST(Quotations, FollowARenamedSlider) {
    const Lesson lesson = parse_lesson(R"(format = 2
        sliders.h = { value = 1, range = [0, 5] }
        parts.stone = { kind = 'point', at = [0, 'h'], mass = 1 }
        steps = [{ question = 'From {h}?', vary = { h = '1:2:3' }, asks = 'h' }])",
                                       "a.spinlab");
    const Settings after =
        workbench::settings_for(workbench::with_slider_renamed(workbench::design_of(lesson.settings), "h", "top"));
    const Step step = workbench::carried_over(lesson, lesson.settings.scene(), after.scene()).steps.at(0);
    EXPECT_EQ(step.question, "From {top}?");
    EXPECT_EQ(step.task, (Task{{{"top", "1:2:3"}}, "top"}));
}

TEST(Markup, HasPowersFractionsAndGreekLetters) {
    EXPECT_EQ(figure::html_of(R"(\frac{2}{5} m r^2, 10^-3)"),
              "<sup>2</sup>/<sub>5</sub> m r<sup>2</sup>, 10<sup>-3</sup>");
    EXPECT_EQ(figure::html_of(R"(\mu_s \Omega \sigma \pi C:\music)"), R"(μ<sub>s</sub> Ω σ π C:\music)");
    EXPECT_EQ(figure::plain_text(R"(\frac{a - b}{a + b} g, \sqrt{\frac{g}{L}}, \frac{v}{2 g})"),
              "((a - b)/(a + b)) g, √(g/L), v/(2 g)");
}

TEST(Markup, SurvivesDoubleQuotes) {
    const Lesson lesson = atwood_homework(R"(steps = [{ question = "\frac{m1}{g} of \beta \times \tan \theta" }])");
    EXPECT_EQ(figure::plain_text(presenter::exercise_of(lesson.steps, 0, {}).question), "m1/g of β × tan θ");
    EXPECT_THAT([] { std::ignore = atwood_homework(R"(title = "\mu")"); },
                testing::ThrowsMessage<InputError>(HasSubstr("single quotes")));
}

TEST(Variants, TellOfANameThatSeemsMisspelt) {
    EXPECT_THAT(Variants(atwood_homework("steps = [{ question = '{m_1} {1, 2} {m2}' }]").steps).remarks(),
                ElementsAre(HasSubstr("{m_1}")));
}

TEST(Variants, AreAllDifferentWhileOthersAreLeftAndDoNotDependOnHowManyThereAre) {
    const Lesson lesson = atwood_homework(
        "[[steps]]\nvary = { m1 = '3:6:4' }\n[[steps]]\n[[steps]]\nvary = { m1 = '3:4:2', m2 = '1:2:3' }");
    Variants all(lesson.steps);
    std::set<std::array<double, 3>> seen;
    std::set<double> first_masses;
    for (std::size_t number = 1; number <= 24; ++number) {
        const std::vector<Step> steps = all.steps(number);
        EXPECT_EQ(steps, Variants(lesson.steps).steps(number));
        seen.insert({steps[0].settings["m1"], steps[2].settings["m1"], steps[2].settings["m2"]});
        if (number <= 4) first_masses.insert(steps[0].settings["m1"]);
    }
    EXPECT_EQ(seen.size(), 24);
    EXPECT_THAT(first_masses, ElementsAre(3, 4, 5, 6));
    EXPECT_THAT(all.remarks(), testing::IsEmpty());
    EXPECT_EQ(all.steps(25), all.steps(1));
    EXPECT_THAT(all.remarks(), ElementsAre(HasSubstr("from number 25")));
}

TEST(Variants, PassOverWhatIsImpossibleOrHasNoValue) {
    // No mass is negative, and equal weights never land.
    Variants variants(atwood_homework("[[steps]]\nvary = { m1 = '-2:6:5' }\nasks = 'land_time'").steps);
    std::set<double> masses;
    for (std::size_t number = 1; number <= 5; ++number) masses.insert(variants.steps(number)[0].settings["m1"]);
    EXPECT_THAT(masses, ElementsAre(0, 4, 6));
    EXPECT_THAT(variants.remarks().at(0), HasSubstr("2 of the 5"));
    Variants hopeless(atwood_homework("[[steps]]\nvary = { m1 = '-9:-1:100000' }").steps);
    EXPECT_THAT([&] { std::ignore = hopeless.steps(1); }, testing::ThrowsMessage<InputError>(HasSubstr("step 1")));
}

TEST(Tasks, AreSavedAndAFaultNamesItsLine) {
    const Lesson lesson =
        atwood_homework("[[steps]]\nvary = { M1 = '3:9:7' }\nasks = 'a@0'\nchoices = ['up', 'down']\nright = 2");
    EXPECT_EQ(parse_lesson(lesson_text(lesson), "b").steps, lesson.steps);
    EXPECT_THAT(lesson_text(without_answers(lesson)), testing::Not(HasSubstr("right =")));
    for (const std::string line : {"vary = { m3 = '1:2:3' }", "vary = { m1 = '1:2' }", "asks = 'b@0'", "asks = 'a'",
                                   "asks = 'a@never'", "right = 1"}) {
        EXPECT_THAT([&] { std::ignore = atwood_homework("[[steps]]\n" + line); },
                    testing::ThrowsMessage<InputError>(HasSubstr("line 5")))
            << line;
    }
}

TEST(Tasks, ASettingThatIsAskedForIsNotGiven) {
    const Step step = atwood_homework("[[steps]]\nasks = 'm1'").steps.at(0);
    EXPECT_THAT(presenter::given_values(step), testing::Contains(testing::EndsWith("= 2 kg")));
    EXPECT_THAT(presenter::given_values(step), testing::Not(testing::Contains(testing::EndsWith("= 3 kg"))));
}

TEST(Tasks, AGuessMayBeTwoPerCentOffButZeroIsExact) {
    EXPECT_TRUE(presenter::is_near_enough(-1.02, -1));
    EXPECT_FALSE(presenter::is_near_enough(1.021, 1));
    EXPECT_TRUE(presenter::is_near_enough(0, 0));
    EXPECT_FALSE(presenter::is_near_enough(1e-9, 0));
}

}  // namespace
}  // namespace spinlab::test
