// Saving over a typed lesson changes only what has changed.

#include <gmock/gmock.h>

#include <boost/algorithm/string/replace.hpp>

#include "app/lessons/lesson.hpp"
#include "app/lessons/toml/toml_edit.hpp"
#include "tests/support/files.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/random_settings.hpp"

namespace spinlab::test {
namespace {
using boost::replace_all_copy;
using testing::HasSubstr;

/// Each reading of a mechanism makes a scene of its own, and settings of two scenes are never equal.
bool holds_lesson(std::string_view text, const Lesson& lesson) {
    const Lesson read = parse_lesson(text, "revised.spinlab");
    const auto is_of_a_scene = [](const Step& step) { return is_builtin(step.settings.topic()); };
    return std::ranges::all_of(lesson.steps, is_of_a_scene) ? read == lesson : lesson_text(read) == lesson_text(lesson);
}

std::string revised(std::string_view bytes, const std::function<void(Lesson&)>& change) {
    Lesson lesson = parse_lesson(bytes, "a.spinlab");
    change(lesson);
    std::string text = revised_lesson_text(bytes, lesson).value_or("cannot be revised");
    EXPECT_TRUE(holds_lesson(text, lesson)) << text;
    return text;
}

const std::string typed_head = R"(# Für Klasse 10b
Format = 2
SCENE = 'Sphere'

[Settings]
  Spin_Theta = "30°"   # schräg
  MU = "0,3"           # Filz
  Duration = "1,5 s"
)";
const std::string typed_ice = R"(
# Zuerst auf Eis.
[[Steps]]
Question = '''Wie weit?
# Kein Kommentar'''
Settings = {V0X = "5/2", Mu = "0,05"} # glatt
)";
const std::string typed_part = "\n# ---- Zweite Stunde ----\n";
const std::string typed_felt = R"(
[[Steps]]
question = "Und bei μ = 0,3?"
settings.spin = 0
# Erst raten lassen.
)";
const std::string typed_moon = R"(
[[Steps]] # Zugabe
question = "Auf dem Mond?"
[Steps.settings]
g = 1.62
)";
const std::string typed_whole = typed_head + typed_ice + typed_part + typed_felt + typed_moon;

std::vector<std::string> lessons_in_every_form() {
    std::vector<std::string> lessons{typed_whole,
                                     "\ufeff" + replace_all_copy(typed_whole, "\n", "\r\n"),
                                     replace_all_copy(typed_whole, " = ", "\u00a0=\u00a0"),
                                     "format = 1\rscene = 'sphere' # f\xfcr\r",
                                     R"(format = 1
scene = "sphere"
view = { Map.up = "beta", plotted = "Slip", strobe = "yes" }
"settings" . mu = 0.25
ghosts = [{ mu = 0.25, duration = 2 }, {}]
steps = [
  # One.
  { question = "ä", settings.duration = 2 }, # Short.
  { question = "b", settings = { mu = 0.25 } }
])",
                                     R"(format = 1
scene = "sphere"
ghosts.g = 2
[view.map]
across = "beta"
[steps]
question = "Alone?"
[steps.settings]
duration = 2)"};
    for (const char* folder : {"resources/lessons", "resources/samples", "tests/data/lessons"}) {
        for (const auto& file : std::filesystem::directory_iterator(source_path(folder))) {
            if (file.path().extension() == ".spinlab") lessons.push_back(read_file(file.path()));
        }
    }
    return lessons;
}

TEST(LessonRevision, NoChangeGivesTheSameBytes) {
    for (const std::string& bytes : lessons_in_every_form()) EXPECT_EQ(revised(bytes, [](Lesson&) {}), bytes);
}

TEST(LessonRevision, AValueChangesWhereItStands) {
    EXPECT_EQ(revised(typed_head, [](Lesson& lesson) { lesson.settings.set("spin_theta", 7); }),
              replace_all_copy(typed_head, "\"30°\"", "7    "));
    EXPECT_EQ(revised(typed_head, [](Lesson& lesson) { lesson.settings.duration = 2; }),
              replace_all_copy(typed_head, "\"1,5 s\"", "2"));
    EXPECT_EQ(revised(typed_whole, [](Lesson& lesson) { lesson.steps[0].settings.set("mu", 0.1); }),
              replace_all_copy(typed_whole, "\"0,05\"", "0.1"));
    EXPECT_EQ(revised(typed_whole, [](Lesson& lesson) { lesson.steps[1].question = "Neu?"; }),
              replace_all_copy(typed_whole, "Und bei μ = 0,3?", "Neu?"));
}

TEST(LessonRevision, KeysComeAndGoInTheFormOfTheirTable) {
    const auto with_gravity = [](std::size_t step) {
        return revised(typed_whole, [&](Lesson& lesson) { lesson.steps[step].settings.set("g", 3); });
    };
    EXPECT_EQ(with_gravity(0), replace_all_copy(typed_whole, "\"0,05\"}", "\"0,05\", g = 3}"));
    EXPECT_EQ(with_gravity(1), replace_all_copy(typed_whole, "lassen.\n", "lassen.\nsettings.g = 3\n"));
    EXPECT_EQ(revised(typed_whole, [](Lesson& lesson) { lesson.steps[0].settings.reset("v0x"); }),
              replace_all_copy(typed_whole, "V0X = \"5/2\",", ""));
    EXPECT_EQ(
        revised(typed_whole,
                [](Lesson& lesson) {
                    lesson.title = "Billard";
                    lesson.view.strobe = true;
                }),
        replace_all_copy(typed_whole, "'Sphere'\n", "'Sphere'\ntitle = \"Billard\"\n") + "\n[view]\nstrobe = true\n");
}

TEST(LessonRevision, StepsTakeTheirCommentsAlong) {
    EXPECT_EQ(revised(typed_whole, [](Lesson& lesson) { std::swap(lesson.steps[1], lesson.steps[2]); }),
              typed_head + typed_ice + typed_moon + typed_part + typed_felt);
    EXPECT_EQ(revised(typed_whole,
                      [](Lesson& lesson) {
                          std::rotate(lesson.steps.begin(), lesson.steps.begin() + 1, lesson.steps.end());
                      }),
              typed_head + typed_part + typed_felt + typed_moon + typed_ice);
    EXPECT_EQ(revised(typed_whole, [](Lesson& lesson) { lesson.steps.erase(lesson.steps.begin() + 1); }),
              typed_head + typed_ice + typed_part + typed_moon);
    EXPECT_EQ(revised(typed_whole,
                      [](Lesson& lesson) {
                          lesson.steps.insert(lesson.steps.begin() + 1, {"Neu?", "Ja.", lesson.settings});
                      }),
              typed_head + typed_ice + "\n[[Steps]]\nquestion = \"Neu?\"\nanswer = \"Ja.\"\n" + typed_part +
                  typed_felt + typed_moon);
    EXPECT_THAT(revised(typed_whole,
                        [](Lesson& lesson) {
                            lesson.steps[0].answer = "Sehr weit.";
                            std::swap(lesson.steps[0], lesson.steps[2]);
                        }),
                HasSubstr(typed_ice + "answer = \"Sehr weit.\"\n"));
}

TEST(LessonRevision, KeepsLineEndsAndTheByteOrderMark) {
    const auto change = [](Lesson& lesson) { lesson.steps[1].answer = "Two\nlines"; };
    for (const char* end : {"\r\n", "\r"}) {
        EXPECT_EQ(revised("\ufeff" + replace_all_copy(typed_whole, "\n", end), change),
                  "\ufeff" + replace_all_copy(revised(typed_whole, change), "\n", end));
    }
}

void change_at_random(Lesson& lesson, Random& random) {
    const Scene& scene = lesson.settings.scene();
    const auto any_step = [&] { return lesson.steps.begin() + static_cast<long>(random.below(lesson.steps.size())); };
    const auto any_settings = [&] { return random.below(2) == 0 ? lesson.settings : random_settings(scene, random); };
    const auto matches = [&]() -> auto& { return lesson.recording->matches; };
    const std::vector<std::pair<bool, std::function<void()>>> changes{
        {true, [&] { lesson.title = lesson.title.empty() ? "Ü\n# \"x\"" : ""; }},
        {true, [&] { lesson.settings = any_settings(); }},
        {true, [&] { lesson.settings.duration = random.between(1, 5); }},
        {true, [&] { lesson.view.strobe = !lesson.view.strobe; }},
        {true, [&] { lesson.camera = lesson.camera ? std::nullopt : std::optional(Camera()); }},
        {true,
         [&] {
             lesson.steps.insert(lesson.steps.begin(), {"First?", "", any_settings()});
         }},
        {true,
         [&] {
             lesson.steps.push_back({"Last?", "a\nb", any_settings(), true});
         }},
        {true, [&] { std::swap(lesson.view.map.across, lesson.view.map.up); }},
        {true, [&] { lesson.ghosts.resize(random.below(most_ghosts + 1), any_settings()); }},
        {true, [&] { lesson.view.plotted.assign(scene.plotted.begin() + random.below(2), scene.plotted.end()); }},
        {lesson.steps.size() > 2, [&] { lesson.steps.erase(any_step()); }},
        {!lesson.step, [&] { lesson.steps.clear(); }},
        {!lesson.steps.empty(), [&] { std::iter_swap(any_step(), any_step()); }},
        {!lesson.steps.empty(), [&] { any_step()->settings = any_settings(); }},
        {!lesson.steps.empty(), [&] { any_step()->answer += "!"; }},
        {lesson.recording.has_value(), [&] { lesson.recording.reset(); }},
        {lesson.recording.has_value(), [&] { lesson.recording->time_zero += 0.5; }},
        {lesson.recording && !matches().empty(), [&] { matches().resize(random.below(3), Match(matches().front())); }},
        {scene.name == "incline",
         [&] { lesson.recording = read_lesson(source_path("resources/samples/simulated-ramp.spinlab")).recording; }}};
    if (const auto& [possible, change] = changes[random.below(changes.size())]; possible) change();
}

TEST(LessonRevision, AnyChangeCanBeWorkedIntoAnyForm) {
    Random random(11);
    for (const std::string& bytes : lessons_in_every_form()) {
        if (!as_scene(parse_lesson(bytes, "a.spinlab").settings.topic())) continue;
        for (int trial = 0; trial < 60; ++trial) {
            std::string text = bytes;
            for (int save = 0; save < 3; ++save) {
                Lesson lesson = parse_lesson(text, "a.spinlab");
                for (auto count = random.below(4); count < 4; ++count) change_at_random(lesson, random);
                const std::optional<std::string> next = revised_lesson_text(text, lesson);
                ASSERT_TRUE(next) << text << "\ncannot become\n" << lesson_text(lesson);
                ASSERT_TRUE(holds_lesson(*next, lesson)) << *next;
                text = *next;
            }
        }
    }
}

TEST(LessonRevision, ASphereOfAClumpChangesOnItsOwnLine) {
    const std::string head = "format = 2\nscene = 'grain'\n[clumps]\ncentral = [\n  [0, 0, 1.0], # Core.\n";
    EXPECT_EQ(revised(head + "  [1, 0, '1/4']\n]\n",
                      [](Lesson& lesson) {
                          auto& spheres = lesson.clumps.central->spheres;
                          spheres.push_back(spheres.back());
                          spheres.back().radius = 0.5;
                      }),
              head + "  [1, 0, '1/4'],\n  [1, 0, 0.5],\n]\n");
}

TEST(LessonRevision, CommentsWithinAListFollowTheirItems) {
    const std::string head = "format = 2\nscene = 'sphere'\n[view]\n";
    const std::string typed = head + "plotted = ['speed',  # First.\n  # Then:\n  'heat']   # After.\n";
    const auto with_plots = [&](const std::vector<std::string>& plotted) {
        return revised(typed, [&](Lesson& lesson) { lesson.view.plotted = plotted; });
    };
    EXPECT_EQ(with_plots({"speed", "heat", "x"}),
              head + "plotted = ['speed',  # First.\n  # Then:\n  'heat',\n  \"x\"]   # After.\n");
    EXPECT_EQ(with_plots({"heat", "speed"}),
              head + "plotted = [\n  # Then:\n  'heat',\n  'speed'  # First.\n]   # After.\n");
    EXPECT_EQ(with_plots({"heat"}), head + "plotted = [\n  # First.\n  # Then:\n  'heat']   # After.\n");
}

TEST(TomlEdit, KeepsTheCommentsOfAListWithinBraces) {
    EXPECT_EQ(
        edited_toml("a = { path = [{ line = 1 }, # Bench.\n  { arc = '#2' }, # Rail.\n  { line = 3 }], mu = 1 }\n",
                    "a = { path = [{ line = 1 }, { arc = '#2' }, { line = 3 }], mu = 1 }\n",
                    "a = { path = [{ line = 1 }, { arc = '#2' }, { loop = 1 }, { line = 3 }], mu = 1 }\n"),
        "a = { path = [{ line = 1 }, # Bench.\n  { arc = '#2' }, # Rail.\n  { loop = 1 },\n  { line = 3 }], "
        "mu = 1 }\n");
}

TEST(TomlEdit, CommentsOutlastAListThatIsWrittenAnew) {
    EXPECT_EQ(edited_toml("a = [1, # One.\n [2, # Two.\n 3]]\n", "a = [1, [2, 3]]\n", "a = 4\n"),
              "# One.\n# Two.\na = 4\n");
    EXPECT_EQ(edited_toml("a = [ # None yet.\n]\n", "a = []\n", "a = [1]\n"), "# None yet.\na = [1]\n");
    EXPECT_THAT(edited_toml("a = [ # None yet.\n]\n", "a = []\n", "[[a]]\nb = 1\n"),
                testing::AllOf(HasSubstr("# None yet.\n"), HasSubstr("[[a]]\nb = 1\n")));
}

TEST(LessonForStudents, HasNoDrawingThatNoStepShows) {
    const Lesson lesson = parse_lesson(
        "format = 2\ntitle = 'Race'\n[parts]\nscratch = { kind = 'disc', at = [0, 0], radius = 0.1, mass = 1 }\n"
        "[[steps]]\nquestion = 'Who?'\nscene = 'incline'\nsettings = { angle = 17 }\n",
        "a.spinlab");
    const Lesson copy = parse_lesson(lesson_text(without_answers(lesson)), "copy.spinlab");
    EXPECT_EQ(copy.settings.topic().name, "incline");
    EXPECT_EQ(copy.title, "Race");
    EXPECT_TRUE(copy.steps == lesson.steps);
}

TEST(TomlEdit, KnowsNothingOfLessons) {
    EXPECT_EQ(edited_toml("[parts]\nBob = {mass='2 * m',x=1} # Heavy.\nrod = {}\n",
                          "[parts]\nbob = { mass = \"2*m\", x = 1 }\nrod = { x = 0 }\n",
                          "[parts]\nbob = { mass = \"2*m\", x = 3 }\npin = { x = 0 }\n"),
              "[parts]\nBob = {mass='2 * m',x=3} # Heavy.\npin = { x = 0 }\n");
}

}  // namespace
}  // namespace spinlab::test
