#include "app/lessons/lesson.hpp"

#include <gmock/gmock.h>

#include "app/files/text_encoding.hpp"
#include "scenes/language/input_error.hpp"
#include "tests/support/files.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/random_settings.hpp"
#include "tests/support/runs.hpp"

namespace spinlab::test {
namespace {
using namespace std::string_literals;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;
using testing::ThrowsMessage;

/// What follows it starts on line 3.
std::string sphere_lesson(std::string_view rest) { return "format = 1\nscene = \"sphere\"\n" + std::string(rest); }

Lesson lesson_from(std::string_view bytes) { return parse_lesson(bytes, "a.spinlab"); }

std::string lesson_fault(std::string_view bytes) {
    try {
        std::ignore = lesson_from(bytes);
    } catch (const InputError& error) {
        return error.what();
    }
    return "no fault";
}

std::string utf16_bytes(std::u16string_view text, bool big_endian) {
    std::string bytes;
    for (const char16_t unit : text) {
        bytes += static_cast<char>(big_endian ? unit >> 8 : unit);
        bytes += static_cast<char>(big_endian ? unit : unit >> 8);
    }
    return bytes;
}

TEST(LessonFile, ReadsEveryKeyOfFormatOne) {
    Lesson expected(settings_of(
        "sphere", "mu=0.2 beta=1.5 spin=12 spin_theta=45 spin_phi=80 v0x=2 v0y=-0.5 radius=0.03 mass=0.17 g=9.8", 2.5));
    expected.title = "Billard für Anfänger";
    expected.panel = Panel::map;
    expected.view.plotted = {"slip", "heat"};
    expected.view.map = {"mu", "beta", "final_speed"};
    expected.view.viewpoint = 2;
    expected.view.free_body = expected.view.strobe = expected.view.concealed = true;
    expected.time = 0.75;
    expected.step = 1;
    expected.camera = Camera{-60, 25, 3.5, {1, -0.25, 0.03}};
    expected.ghosts.assign(2, expected.settings);
    expected.ghosts[0].set("mu", 0.05);
    expected.ghosts[0].duration = 4;
    expected.ghosts[1].set("mu_s", 0.4);
    expected.steps = {{"Does it curve?", "Yes, while it slips.\nThen it \"rolls\".", expected.settings},
                      {"And on ice, with μ = 0?", "No.", expected.settings, true, Panel::energy, 1, false}};
    expected.steps[1].settings.set("mu", 0);
    expected.steps[1].settings.set("v0y", 0);
    expected.steps[1].settings.duration = 1;

    const Lesson lesson = read_lesson(source_path("tests/data/lessons/every_key.spinlab"));
    EXPECT_TRUE(lesson == expected) << lesson_text(lesson);
    EXPECT_TRUE(lesson_from(lesson_text(lesson)) == expected) << lesson_text(lesson);
}

TEST(LessonFile, SavesEverySettingAndReadsItBackExactly) {
    Random random(4);
    for (const Scene& scene : catalogue()) {
        for (int trial = 0; trial < 20; ++trial) {
            Lesson lesson(random_settings(scene, random));
            lesson.ghosts = {random_settings(scene, random), lesson.settings};
            lesson.steps = {{.settings = random_settings(scene, random), .viewpoint = 0},
                            {.settings = Settings(scene)}};
            lesson.camera = Camera{1.2345678901234568e20, -90, 1e-7, {0.1 + 0.2, -1e-300, 1e12}};
            if (trial == 0) lesson.view.plotted.clear();
            const std::string text = lesson_text(lesson);
            EXPECT_TRUE(lesson_from(text) == lesson) << text;
            for (const Setting& setting : scene.settings) {
                EXPECT_THAT(text.substr(0, text.find("[view]")), HasSubstr('\n' + std::string(setting.name) + " = "));
            }
        }
    }
}

TEST(LessonFile, KeepsAnyText) {
    const std::vector<std::string> pieces{"",       " ",   "\n",   "\r", "\t",          "\"",     R"(""")", "'''",
                                          "\\",     "\\n", "#",    "%1", "\u0085",      "\u00a0", "\u2028", "\u3000",
                                          "\ufeff", "\0"s, "\x7f", "ω🎱", "[[steps]]\n", "<b>{}",  "\x1a"};
    Lesson lesson(settings_of("sphere"));
    for (const std::string& first : pieces) {
        for (const std::string& second : pieces) {
            lesson.title = first + second;
            lesson.steps = {{'\n' + lesson.title, lesson.title + "a\n" + lesson.title, lesson.settings}};
            EXPECT_TRUE(lesson_from(lesson_text(lesson)) == lesson) << lesson_text(lesson);
        }
    }
}

TEST(LessonFile, OpensAsNotepadSavesIt) {
    const Lesson plain = lesson_from(sphere_lesson("title = '''30° – für\n5 €'''\n"));
    EXPECT_EQ(plain.title, "30° – für\n5 €");
    const std::u16string_view wide = u"\ufeffformat = 1\r\nscene = 'sphere'\r\ntitle = '''30° – für\r\n5 €'''";
    for (const std::string& bytes :
         {"\ufeffformat = 1\r\nscene = 'sphere'\r\ntitle = '''30° – für\r\n5 €'''"s,
          "format = 1\rscene = 'sphere'\rtitle = '''30\xb0 \x96 f\xfcr\r5 \x80'''\r\x1a"s, utf16_bytes(wide, false),
          utf16_bytes(wide, true), utf16_bytes(wide.substr(1), false), utf16_bytes(wide.substr(1), true)}) {
        EXPECT_TRUE(lesson_from(bytes) == plain) << bytes;
    }
    EXPECT_EQ(decoded_text(utf16_bytes(u"\ufeff🎱", false)), "🎱");
    EXPECT_EQ(decoded_text(utf16_bytes(u"\ufeff🎱", false).substr(0, 4)), std::nullopt);
}

TEST(LessonFile, LongTextIsDecodedWholeAndAnUndefinedByteIsShown) {
    std::string windows;
    std::u16string wide;
    std::string expected;
    for (int i = 0; i < 5000; ++i) {
        windows += "a\x80\x81\xfc";
        wide += u"a€\ufffdü";
        expected += "a€\ufffdü";
    }
    EXPECT_EQ(decoded_text(windows), expected);
    EXPECT_EQ(decoded_text(utf16_bytes(wide, true)), expected);
    EXPECT_EQ(decoded_text(utf16_bytes(wide, false) + 'a'), std::nullopt);
}

TEST(LessonFile, OpensAsPeopleTypeIt) {
    const Lesson lesson = lesson_from(R"(
        Format = 1.0
        SCENE = "Sphere"
        [Settings]
        MU = "0,3"
        v0x = 2
        Spin_Theta = "30°"
        Duration = "1,5 s"
        [View]
        Panel = "Plots"
        plotted = "Slip"
        strobe = "yes"
        [[Steps]]
        Question = "Why?"
        [Steps.Settings]
        v0y = "−1/2 m/s")");
    EXPECT_TRUE(lesson.settings == settings_of("sphere", "mu=0.3 v0x=2 spin_theta=30", 1.5));
    EXPECT_EQ(lesson.panel, Panel::plots);
    EXPECT_THAT(lesson.view.plotted, ElementsAre("slip"));
    EXPECT_TRUE(lesson.view.strobe);
    EXPECT_TRUE(lesson.steps.at(0).settings == settings_of("sphere", "mu=0.3 v0x=2 spin_theta=30 v0y=-0.5", 1.5));
}

TEST(LessonFile, OpensWhenCopiedFromAWebPage) {
    EXPECT_EQ(lesson_from("format\u00a0= 1\nscene =\u00a0'sphere'\n\u00a0settings.mu = 0.3\u00a0\n").settings["mu"],
              0.3);
    for (const char* text : {"settings.mu =\u00a00.3", "settings.mu = 0.3\u00a0# rough", "\u00a0settings.mu = 0.3"}) {
        EXPECT_EQ(lesson_fault(sphere_lesson(text)), "no fault");
    }
}

TEST(LessonFile, NamesTheLineAndTheCauseOfAFault) {
    // The fault is on the last line of each.
    const std::vector<std::pair<std::string, std::string>> faults{
        {"[settings]\nmu = 0,3 # rough", "Write mu = 0.3"},
        {"[settings]\nmu = .3", "Write mu = 0.3"},
        {"[settings]\nspin_phi = 30°", "Write spin_phi = \"30°\""},
        {"[settings]\nmu =", "mu has no value"},
        {"[settings]\nmu 0.3", "cannot read 'mu 0.3'"},
        {"[[steps]]\nsettings = { v0x = 1, mu = 0,3, g = 2 }", "Write mu = 0.3"},
        {"[[steps]]\nsettings = { mu = 1 } rough", "cannot read 'settings"},
        {"[view]\npanel = plots", "Write panel = \"plots\""},
        {"title = the ball", "Write title = \"the ball\""},
        {"title = “Ball”", "straight quotes"},
        {R"(title = "The "pads" view")", "needs a backslash"},
        {"[view]\nstrobe = False", "write strobe = false"},
        {"[settings]\nmu = 1\nmu = 2", "redefine"},
        {"[settings]\nmu = 1\nMu = 2", "mu is given twice"},
        {"duration = 1\n[settings]\nduration = 2", "duration is given twice"},
        {"title = 'a'\nTitle = 'b'", "title is given twice"},
        {"titel = 'a'", "Did you mean 'title'?"},
        {"\n[setings]", "Did you mean 'settings'?"},
        {"[settings]\nradios = 1", "Did you mean 'radius'?"},
        {"[[steps]]\nanswr = 'a'", "Did you mean 'answer'?"},
        {"mu = 0.3", "belongs under [settings]"},
        {"[[steps]]\nmu = 0.3", "belongs under [steps.settings]"},
        {"[settings]\nmu = true", "mu must be a number"},
        {"[settings]\nmu = nan", "finite"},
        {"[settings]\nradius = '3 cm'", "radius must be a number in m"},
        {"[settings]\nv0x = 1\nmu = -1", "mu must be from 0 to 100"},
        {"[settings]\nmu_s = 0.2\n[[steps]]\n[steps.settings]\nmu = 0.5", "may not be smaller"},
        {"[[ghosts]]\nmass = 0", "mass must be from"},
        {"duration = 0", "duration must be from"},
        {"settings = 3", "must be a table"},
        {"[[steps]]\nquestion = 5", "must be text"},
        {"[[steps]]\ncompare = 'perhaps'", "must be true or false"},
        {"[view]\nplotted = ['slip', 'sped']", "Did you mean 'speed'?"},
        {"[view]\nviewpoint = 1", "room, slip, pads"},
        {"[view]\nmap = { across = 'mu', up = 'mu' }", "both across and up"},
        {"[view]\ntime = -1", "time must be from 0"},
        {"[view]\nstep = 1", "has no [[steps]]"},
        {"[[steps]]\n[view]\nstep = 2", "step must be from 1 to 1"},
        {"[camera]\ndistance = 0", "distance must be from"},
        {"[camera]\ntarget = [1, 2]", "three numbers"}};
    for (const auto& [text, cause] : faults) {
        const std::string place = "a.spinlab, line " + std::to_string(2 + split(text, '\n').size()) + ": ";
        EXPECT_THAT(lesson_fault(sphere_lesson(text + "\n")), AllOf(StartsWith(place), HasSubstr(cause))) << text;
    }
    EXPECT_THAT(lesson_fault("new = 1\r\nformat = 3"), HasSubstr("line 2: format 3 needs a newer Spinlab"));
    EXPECT_THAT(lesson_fault("scene = 'top'"), HasSubstr("line 1: the format is missing"));
    EXPECT_THAT(lesson_fault("format = 1"), HasSubstr("line 1: the scene is missing"));
    EXPECT_THAT(lesson_fault("format = 1\nscene = 'spere'"), AllOf(HasSubstr("line 2"), HasSubstr("mean 'sphere'")));
}

TEST(LessonFile, HoldsAsMuchAsItsLimitsAndNoMore) {
    for (const auto& [header, most] : {std::pair("[[steps]]\n", most_steps), std::pair("[[ghosts]]\n", most_ghosts)}) {
        std::string text = sphere_lesson("");
        for (std::size_t i = 0; i < most; ++i) text += header;
        EXPECT_EQ(lesson_fault(text), "no fault");
        EXPECT_THAT(lesson_fault(text + header),
                    AllOf(HasSubstr("line " + std::to_string(most + 3)), HasSubstr("at most " + std::to_string(most))));
        for (int i = 0; i < 10'000; ++i) text += header;
        EXPECT_THAT(lesson_fault(text), HasSubstr("at most " + std::to_string(most)));
    }
}

TEST(LessonFile, AmongManyKeysTheFirstWrongOneIsNamed) {
    std::string text = sphere_lesson("");
    for (int i = 5000; i > 0; --i) text += "key" + std::to_string(i) + " = 1\n";
    EXPECT_THAT(lesson_fault(text), HasSubstr("line 3: there is no key 'key5000'"));
}

TEST(LessonFile, RefusesAKeyThatWouldOverflowTheStack) {
    std::string key;
    for (int i = 0; i < 200'000; ++i) key += "a.";
    for (const std::string& line : {key + "a = 1", '[' + key + "a]"}) {
        EXPECT_THAT(lesson_fault(sphere_lesson(line)), HasSubstr("line 3: a key has more than 16 dots"));
    }
}

TEST(LessonFile, QuotesAndNestingDoNotHideADeepKey) {
    for (const char* part : {R"(",".)", "'='.", R"("\",".)", "'#' . "}) {
        std::string key;
        for (int i = 0; i < 100'000; ++i) key += part;
        for (const char* before : {"", R"(x = {a = """b"""", )", R"(x = {a = 'b\', )"}) {
            EXPECT_THAT(lesson_fault(sphere_lesson(before + key + "a = 1")), HasSubstr("line 3: a key has more than"));
        }
    }
    std::string deepest;
    for (int i = 0; i < 250; ++i) deepest += "a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a = {";
    EXPECT_THAT(lesson_fault(sphere_lesson(deepest + std::string(250, '}'))), HasSubstr("there is no key 'a'"));
}

TEST(LessonFile, DotsInTextAndCommentsAreNoKey) {
    const std::string dots = std::string(2000, '.') + '=';
    for (const std::string quote : {"\"", "'", R"(""")", "'''"}) {
        EXPECT_EQ(lesson_from(sphere_lesson("# it's " + dots + "\ntitle = " + quote + dots + quote)).title, dots);
    }
}

TEST(LessonFile, SaysWhatAFileIsIfItIsNoLesson) {
    const TemporaryFolder folder;
    const auto expect_refusal = [](const std::string& path, const std::string& cause) {
        EXPECT_THAT([&] { return read_lesson(path).title; },
                    ThrowsMessage<InputError>(AllOf(HasSubstr(path), HasSubstr(cause))));
    };
    const std::string path = folder / "a.spinlab";
    expect_refusal(folder.path().string(), "is a folder");
    expect_refusal(path, "No such file");
    write_file(path, "\ufeff\r\n");
    expect_refusal(path, "is empty");
    write_file(path, "PK\3\4\x14\0\0\0"s);
    expect_refusal(path, "not a plain text file");
    std::filesystem::resize_file(path, most_lesson_bytes + 1);
    expect_refusal(path, "limit of 64 MB");
}

}  // namespace
}  // namespace spinlab::test
