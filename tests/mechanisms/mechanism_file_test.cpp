#include <gmock/gmock.h>

#include "app/lessons/lesson.hpp"
#include "scenes/language/input_error.hpp"
#include "scenes/mechanisms/mechanism_scene.hpp"
#include "tests/support/faults.hpp"
#include "tests/support/files.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/runs.hpp"

namespace spinlab::test {
namespace {

/// The message for these parts. They start on line 4, after a ball of radius 0.1 at (0, 1).
std::string complaint_about(const std::string& parts) {
    try {
        std::ignore = parse_lesson(
            "format = 2\n[parts]\nball = { kind = 'disc', at = [0, 1], radius = 0.1, mass = 1 }\n" + parts, "file");
    } catch (const InputError& error) {
        return error.what();
    }
    return {};
}

const Mechanism& mechanism_of(const Lesson& lesson) {
    return dynamic_cast<const MechanismScene&>(lesson.settings.scene()).mechanism();
}

TEST(MechanismFile, AFaultIsNamedWithItsLineAndPart) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"it = { kind = 'disk' }", "disc"},
        {"it = { kind = 'point', at = [1, 1], mas = 1 }", "mass"},
        {"it = { kind = 'pin', joins = ['bal'], at = [0, 1] }", "ball"},
        {"it = { kind = 'point', at = [1, 1], mass = '2 *' }", "2 *"},
        {"it = { kind = 'point', at = [1, 1], mass = 'sqrt(-1)' }", "sqrt(-1)"},
        {"it = { kind = 'disc', at = [0.1, 1], radius = 0.1, mass = 1 }", "overlaps ball"},
        {"it = { kind = 'plate', corners = [[2, 0], [4, 0], [3, 0.1], [3, 2]], mass = 1 }", "convex"},
        {"it = { kind = 'rope', path = [[0, 1.05], { over = 'ball', turn = 'clockwise' }] }", "entry 1 of its path"},
        {"it = { kind = 'point', at = [1, 1], mass = 0 }", "nothing determines"},
        {"it = { kind = 'block', on = 'floor', along = 3, size = [1, 1] }\n"
         "floor = { kind = 'track', from = [0, 0], to = [9, 0], mu = 1 }",
         "nothing determines"},
        {"it = { kind = 'disc', at = [2, 2], radius = 0.1, velocity = [-1, 0] }\n"
         "arm = { kind = 'weld', joins = ['it', 'ball'] }\n"
         "nail = { kind = 'pin', joins = ['ball'] }\n"
         "loose = { kind = 'rod', from = [0, 1], to = [-1, 3] }\n"
         "hinge = { kind = 'pin', joins = ['loose', 'ball'], at = [0, 1] }",
         "velocit"},
        {"it = { kind = 'point', at = [1, 1], mass = 1, velocity = [1, 0] }\n"
         "nail = { kind = 'pin', joins = ['it'], at = [1, 1] }",
         "velocit"}};
    for (const auto& [parts, cause] : cases) {
        EXPECT_THAT(complaint_about(parts), testing::AllOf(testing::HasSubstr("line 4"), testing::HasSubstr("it: "),
                                                           testing::HasSubstr(cause)));
    }
}

TEST(MechanismFile, ANumberMayCarryItsUnit) {
    const auto motion =
        run(parse_lesson("format = 2\n[sliders]\nm = 3\n[parts]\n"
                         "it = { kind = 'rod', from = [0, 0], length = '2 * m', angle = '-30°', mass = '2.5 kg' }",
                         "file")
                .settings);
    EXPECT_NEAR(number_at(*motion, "it_y", 0), -1.5, 1e-12);
    EXPECT_NEAR(number_at(*motion, "py", 1), -2.5 * 9.81, 1e-9);
}

TEST(MechanismFile, MoreBodiesThanTheLimitAreRefused) {
    std::string parts;
    const auto add = [&](int i) {
        parts += "p" + std::to_string(i) + " = { kind = 'point', mass = 1, at = [" + std::to_string(i) + ", 0] }\n";
    };
    for (int i = 1; i < 100; ++i) add(i);
    EXPECT_EQ(complaint_about(parts), "");
    add(100);
    EXPECT_THAT(complaint_about(parts), testing::HasSubstr("at most 100 bodies"));
}

TEST(MechanismFile, MorePartsThanTheLimitAreRefused) {
    std::string parts;
    const auto add = [&](int i) { parts += "t" + std::to_string(i) + " = { kind = 'trace', at = 'ball' }\n"; };
    for (int i = 1; i < 500; ++i) add(i);
    EXPECT_EQ(complaint_about(parts), "");
    add(500);
    EXPECT_THAT(complaint_about(parts), testing::HasSubstr("at most 500 parts"));
}

TEST(MechanismFile, EveryReferenceFileIsSavedWholeAndDrawn) {
    int count = 0;
    for (const auto& file : std::filesystem::recursive_directory_iterator(source_path("tests/data/reference"))) {
        if (file.path().extension() != ".spinlab") continue;
        SCOPED_TRACE(file.path().string());
        ++count;
        Lesson lesson = read_lesson(file.path());
        EXPECT_TRUE(mechanism_of(parse_lesson(lesson_text(lesson), "saved")).parts == mechanism_of(lesson).parts);
        lesson.settings.duration = 0.5;
        EXPECT_TRUE(revised_lesson_text(read_file(file.path()), lesson));
        const auto motion = run(lesson.settings);
        EXPECT_THAT(table_faults(*motion), testing::IsEmpty());
        EXPECT_THAT(picture_faults(*motion), testing::IsEmpty());
    }
    EXPECT_GT(count, 50);
}

TEST(MechanismFile, ForcesThatStaticsLeavesOpenAreRemarkedOn) {
    const auto remark_on = [](const std::string& name) {
        return run(read_lesson(source_path("tests/data/reference/mechanisms/" + name + ".spinlab")).settings)->remark();
    };
    EXPECT_THAT(remark_on("rough-ladder"), testing::HasSubstr("foot, top"));
    EXPECT_EQ(remark_on("table-pulley"), "");
}

}  // namespace
}  // namespace spinlab::test
