#include <gmock/gmock.h>

#include <numbers>

#include "app/lessons/lesson.hpp"
#include "app/lessons/typed/typed_settings.hpp"
#include "tests/support/files.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/programs.hpp"
#include "tests/support/recordings.hpp"

namespace spinlab::test {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pointwise;
using testing::ThrowsMessage;

std::string lab_fixture(const std::string& name) { return read_file(source_path("tests/data/lab/" + name)); }

/// Such as "custom_s=x custom_v=-v", with a minus for one that is reversed.
std::string proposal_for(const std::string& file, std::string_view scene) {
    const Recording recording = recording_of(file, typed_settings(scene));
    std::string text;
    for (const Match& match : recording.matches)
        text += (text.empty() ? "" : " ") + match.column + (match.reversed ? "=-" : "=") +
                name_of(*recording.table, match.data);
    return text;
}

TEST(Proposal, MatchesByNameAndUnit) {
    for (const auto& [file, scene, expected] : std::vector<std::array<std::string, 3>>{
             {"capstone.csv", "incline", "custom_s=Position custom_v=Velocity"},
             {"graphical_analysis.csv", "atwood", "s=Position"},
             {"logger_pro.csv", "flywheel", "angle=Angle omega=Velocity"},
             {"logger_pro.csv", "incline", "custom_omega=Velocity"},
             {"logger_pro_text.txt", "spool", "x=Position v=Geschwindigkeit"},
             {"phyphox_tabs.csv", "atwood", "omega=Gyroscope x"},
             {"phyphox_tabs.csv", "top", "body_wx=Gyroscope x"},
             {"spreadsheet.csv", "incline", "custom_s=-position custom_v=-velocity"},
             {"spreadsheet.csv", "atwood m1=1", "s=position v=velocity"},
             {"tracker_tabs.txt", "incline", "custom_s=distance along x and y"},
             {"tracker_masses.csv", "sphere", "x=x y=y"},
             {"tracker_velocity.txt", "incline", "custom_s=x custom_v=v"}}) {
        EXPECT_EQ(proposal_for(lab_fixture(file), scene), expected) << file;
    }
    EXPECT_EQ(proposal_for("Weg;Zeit\n0;0\n1;1\n4;2", "incline"), "custom_s=Weg");
    EXPECT_EQ(proposal_for("0 0\n1 1\n2 4", "incline"), "custom_s=column 2");
    EXPECT_EQ(proposal_for("t,Gyroscope x,Gyroscope z,Absolute (rad/s)\n0,0,0,0\n1,1,-9,9.1", "incline"),
              "custom_omega=-Gyroscope z");
}

TEST(Proposal, OurOwnExportsLieExactlyOnTheirRun) {
    for (const Scene& scene : catalogue()) {
        const Settings settings = scene.settings_for(scene.presets[1]);
        const std::string file = run_cli({"run", std::string(scene.name), "--preset",
                                          std::string(scene.presets[1].name), "--interval", "0.1"})
                                     .out;
        const Recording recording = recording_of(file, Settings(scene));
        EXPECT_THAT(recording.matches.size(), testing::AllOf(testing::Ge(1), testing::Le(4))) << scene.name;
        EXPECT_THAT(assumptions_in(recording), testing::IsEmpty());
        const auto motion = run(settings);
        for (const Series& series : series_of(recording, scene)) {
            for (std::size_t i = 0; i < series.times.size(); ++i)
                ASSERT_EQ(Cell(series.values[i]), motion->row(series.times[i])[series.column]) << scene.name;
        }
    }
}

TEST(Proposal, StatesWhatItAssumes) {
    const Settings incline = typed_settings("incline");
    EXPECT_THAT(assumptions_in(recording_of("t (s),x\n0,0\n1,1", incline)), ElementsAre(HasSubstr("no unit for 'x'")));
    EXPECT_THAT(assumptions_in(recording_of("t (s),x (px)\n0,0\n1,1", incline)),
                ElementsAre(HasSubstr("need a scale")));
    EXPECT_THAT(assumptions_in(recording_of("t (s),x (yd)\n0,0\n1,1", incline)), ElementsAre(HasSubstr("'yd'")));
    EXPECT_THAT([&] { std::ignore = recording_of("t\n1\n2", incline); },
                ThrowsMessage<InputError>(HasSubstr("two columns")));
}

TEST(Proposal, ClocksAndTimestampsBecomeSeconds) {
    const Settings incline = typed_settings("incline");
    for (const char* file :
         {"time,x\n23:59:59.5,0\n00:00:00,1\n00:00:01.25,4", "time;x\n00:00,0;0\n00:00,5;1\n00:01,75;4",
          "when,x\n2024-05-01T10:00:00Z,0\n2024-05-01T10:00:00.5Z,1\n2024-05-01T10:00:01.75Z,4",
          "when,x\n5/1/2024 11:59:59.5 AM,0\n5/1/2024 12:00:00 PM,1\n5/1/2024 12:00:01.25 PM,4",
          "10:00:00.000 -> 0\n10:00:00.500 -> 1\n10:00:01.750 -> 4",
          "stamp,x\n1700000000000000,0\n1700000000500000,1\n1700000001750000,4"}) {
        const Series series = series_of(recording_of(file, incline), incline.scene()).at(0);
        EXPECT_THAT(series.times, Pointwise(DoubleNear(1e-9), {0.0, 0.5, 1.75})) << file;
        EXPECT_THAT(series.values, ElementsAre(0, 1, 4)) << file;
    }
    EXPECT_THAT([&] { std::ignore = recording_of("time,x\n10:00:00,0\n10:00:01,1\n10:00:02,4\nTotal,5", incline); },
                ThrowsMessage<InputError>(HasSubstr("line 5: 'Total'")));
    EXPECT_TRUE(recording_of("t,x,ratio\n0,0,1:100\n1,1,1:200", incline).table->columns[2].holds_words());
}

TEST(Proposal, PixelsTakeTheirScaleFromOneKnownLength) {
    const Settings incline = typed_settings("incline");
    Recording recording = recording_of("t (s),x (pixels)\n0,700\n1,600\n2,300", incline);
    recording.choose_scale({400, 0.5});
    EXPECT_THAT(series_of(recording, incline.scene())[0].values, ElementsAre(0, 0.125, 0.5));
    EXPECT_THROW(recording.choose_scale({0, 0.5}), InputError);
    EXPECT_THROW(recording.choose_scale({400, -0.5}), InputError);
}

TEST(LessonData, KeepsPixelsAScaleLeftOutRowsAndErrors) {
    Lesson plain(typed_settings("incline"));
    const Recording first = plain.recording.emplace(recording_of("t (s),x\n0,700\n1,600\n2,300", plain.settings));
    for (const auto& choose : std::vector<std::function<void(Recording&)>>{
             [](Recording& each) { each.matches[0].choose_unit("px"); },
             [](Recording& each) {
                 each.choose_scale({400, 0.5, 0.002});
             },
             [](Recording& each) { each.set_left_out(1, true); },
             [&](Recording& each) { each.choose_error(setting_named(plain.settings.topic(), "angle"), 0.5); }}) {
        Lesson lesson = plain;
        choose(lesson.recording.emplace(first));
        EXPECT_TRUE(parse_lesson(lesson_text(lesson), "a") == lesson && lesson != plain);
    }
}

TEST(RecordedSeries, AreInTheScenesFrameWithoutBlanks) {
    const Settings incline = typed_settings("incline");
    Recording recording = recording_of("t (ms),x (cm),y (cm)\n5000,10,0\n5100,,1\n5200,7,-4\n5300,1,-12", incline);
    recording.stretch.low = 5200;
    const Series series = series_of(recording, incline.scene()).front();
    EXPECT_THAT(series.times, Pointwise(DoubleNear(1e-12), {0.0, 0.2, 0.3}));
    EXPECT_THAT(series.values, Pointwise(DoubleNear(1e-12), {0.0, 0.05, 0.15}));
    EXPECT_EQ(series.begin, 1);
    EXPECT_EQ(series.end, 3);
    EXPECT_DOUBLE_EQ(60 * size_of_unit("rpm"), 360 * size_of_unit("°/s"));
}

TEST(RecordedSeries, TimeThatRunsBackwardIsNamedWithItsLine) {
    const Settings incline = typed_settings("incline");
    const Recording recording = recording_of("t,x\n0,0\n2,1\n\n1,2", incline);
    EXPECT_THAT([&] { std::ignore = series_of(recording, incline.scene()); },
                ThrowsMessage<InputError>(HasSubstr("made.csv, line 5: time runs backward")));
}

TEST(LessonData, EveryKeyIsRead) {
    const Lesson lesson = read_lesson(source_path("tests/data/lessons/every_data_key.spinlab"));
    const Recording recording = lesson.recording.value_or(Recording());
    ASSERT_TRUE(recording.table);
    const Recording expected{
        "Rampe.txt", recording.table, 1, 2, "ms", 100, {150, 400}, {{"custom_s", {3, 4}, "cm", 5, true}}};
    EXPECT_TRUE(recording == expected);
    EXPECT_THAT(recording.table->runs, ElementsAre("A", "B"));
    EXPECT_THAT(recording.table->lines, ElementsAre(4, 6, 7));
    EXPECT_EQ(recording.table->columns[0].word(2), "=stop");
    EXPECT_EQ(recording.table->columns[2].heading, "B: t (ms)");
    EXPECT_THAT(series_of(recording, lesson.settings.scene())[0].values,
                Pointwise(DoubleNear(1e-12), {0.05, 0.0, -0.05}));
}

TEST(LessonData, EveryLayoutComesBackExactly) {
    std::vector<std::string> files{run_cli({"run", "incline"}).out,
                                   "t,\"=a'''\"\"<b>\\\"\n1e-300,inf\n\n0.30000000000000004,-0"};
    for (const auto& entry : std::filesystem::directory_iterator(source_path("tests/data/lab"))) {
        if (entry.path().has_extension()) files.push_back(read_file(entry));
    }
    for (const std::string& file : files) {
        Lesson lesson(typed_settings("incline"));
        const Recording saved = lesson.recording.emplace(recording_of(file, lesson.settings));
        const Lesson again = parse_lesson(lesson_text(lesson), "a.spinlab");
        ASSERT_TRUE(again == lesson) << file.substr(0, 80);
        EXPECT_EQ(again.recording.value_or(saved).table->lines, saved.table->lines);
    }
}

TEST(LessonData, FaultsAreNamedWithTheirLine) {
    const std::string good = read_file(source_path("tests/data/lessons/every_data_key.spinlab"));
    for (const auto& [from, to, message] :
         std::vector<std::array<std::string, 3>>{{"time = 3", "time = 6", "line 8: time must be from 1 to 5"},
                                                 {"run = 2", "run = 3", "line 7: run must be from 1 to 2"},
                                                 {"custom_s", "custom_regime", "line 15: column cannot be"},
                                                 {"\"cm\"", "\"kg\"", "line 18: unit cannot be"},
                                                 {"0 1 nan", "0 1", "line 26: this column has 2 rows"},
                                                 {"0 1 nan", "0 1 x", "line 29: values"},
                                                 {"incline", "grain", "takes no data"}}) {
        const std::string text = std::string(good).replace(good.find(from), from.size(), to);
        EXPECT_THAT([&] { std::ignore = parse_lesson(text, "a"); }, ThrowsMessage<InputError>(HasSubstr(message)));
    }
}

TEST(LessonData, WhatCouldNotBeOpenedAgainIsNotSaved) {
    Lesson lesson(typed_settings("incline"));
    Table table{.columns = {{.name = "t", .values = std::vector(most_lesson_bytes / 24, -1.2345678901234567e-100)}},
                .lines = {1}};
    lesson.recording = Recording{.table = std::make_shared<const Table>(std::move(table))};
    EXPECT_THAT([&] { std::ignore = lesson_text(lesson); }, ThrowsMessage<InputError>(HasSubstr("at most 64 MB")));
}

TEST(LabSample, FollowsItsRecipeAndIsTheLessonsData) {
    const std::string file = read_file(source_path("resources/samples/simulated-ramp.csv"));
    EXPECT_THAT(file, testing::StartsWith("# SIMULATED"));
    const Table table = parse_table(file, "sample");
    const double slope = 12 * std::numbers::pi / 180;
    double squares = 0;
    for (std::size_t row = 0; row < table.rows(); ++row) {
        const double t = static_cast<double>(row) / 30;
        EXPECT_NEAR(table.columns[0].values[row], t, 5e-5);
        const double s = std::min(981 * std::sin(slope) * 1.5 / 2.5 * std::pow(std::max(t - 0.35, 0.0), 2) / 2, 120.0);
        squares += std::pow(table.columns[1].values[row] + 58 - s * std::cos(slope), 2) +
                   std::pow(table.columns[2].values[row] - 31 + s * std::sin(slope), 2);
    }
    EXPECT_NEAR(std::sqrt(squares / 2 / static_cast<double>(table.rows())), 0.15, 0.03);

    const Recording kept =
        read_lesson(source_path("resources/samples/simulated-ramp.spinlab")).recording.value_or(Recording());
    Recording with_file = kept;
    with_file.table = std::make_shared<const Table>(table);
    EXPECT_TRUE(with_file == kept);
}

}  // namespace
}  // namespace spinlab::test
