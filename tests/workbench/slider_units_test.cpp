#include <gmock/gmock.h>

#include <numbers>

#include "app/workbench/commands.hpp"
#include "app/workbench/revision.hpp"
#include "tests/support/files.hpp"
#include "tests/support/programs.hpp"
#include "tests/support/runs.hpp"
#include "tests/workbench/designs.hpp"

namespace spinlab::test {
namespace {

using std::numbers::pi;

/// A ball at the height that the formula gives. The slider h stands at 45.
std::string ball_at(const std::string& formula, const std::string& unit) {
    return "ball = { kind = 'point', at = [0, '" + formula + "'], mass = 1 }\n[values]\ncm = 0.01\n" +
           "[sliders]\nh = { value = 45, unit = '" + unit + "' }\n";
}

double height_from(const std::string& formula, const std::string& unit) {
    const Lesson lesson = parse_lesson("format = 2\n[parts]\n" + ball_at(formula, unit), "file");
    return number_at(*run(lesson.settings), "ball_y", 0);
}

TEST(SliderUnits, AFormulaGetsSiUnitsAndDegrees) {
    const std::map<std::string, double> sizes{{"cm", 0.01},      {"mm", 0.001},     {"in", 0.0254},    {"g", 0.001},
                                              {"ms", 0.001},     {"km/h", 1 / 3.6}, {"N/cm", 100},     {"g·cm²", 1e-7},
                                              {"cm/s^2", 0.01},  {"cm s⁻¹", 0.01},  {"ms^-1", 1},      {"Nm", 1},
                                              {"N m/rad", 1},    {"°", 1},          {"rad", 180 / pi}, {"rev", 360},
                                              {"°/s", pi / 180}, {"rpm", pi / 30},  {"apples", 1},     {"", 1}};
    for (const auto& [unit, size] : sizes) EXPECT_NEAR(height_from("h", unit) / size, 45, 1e-9) << unit;
}

TEST(SliderUnits, AFormulaThatConvertsGivesWhatItGave) {
    for (const char* formula :
         {"h / 100", "h * 0.01", "1e-2*H", "h * cm", "(h + 5) / 100 - 0.05", "h * (1 / 100)", "2 * h / 100 / 2",
          "h * 10^-2", "sqrt(h^2 / 10000)", "max(h, 1) / 100", "45 * h / (100 * 45)"})
        EXPECT_NEAR(height_from(formula, "cm"), 0.45, 1e-12) << formula;
    EXPECT_NEAR(height_from("h * 2 * pi / 60", "rpm"), 1.5 * std::numbers::pi, 1e-12);
    EXPECT_NEAR(height_from("h / 3.6", "km/h"), 12.5, 1e-12);
}

TEST(SliderUnits, TheSameNumberElsewhereIsNoConversion) {
    EXPECT_NEAR(height_from("h + 0.01", "cm"), 0.46, 1e-12);
    EXPECT_NEAR(height_from("h + 5 / 100", "cm"), 0.5, 1e-12);
    EXPECT_NEAR(height_from("h / 100 + h", "cm"), 0.9, 1e-12);
    EXPECT_NEAR(height_from("h * 100", "cm"), 45, 1e-12);
}

TEST(SliderUnits, GravityMayHaveAnotherUnit) {
    const auto draft = draft_of(ball_at("h", "m") + "g = { value = 1200, unit = 'cm/s²' }");
    EXPECT_NEAR(number_at(*run_of(draft), "ball_y", 1), 45 - 6, 1e-9);
}

TEST(SliderUnits, TheWorkbenchKeepsTheirMeaning) {
    const auto draft = draft_of(ball_at("h / 100 + h", "cm"));
    EXPECT_THAT(typed(without_slider(draft, "h"), "ball"), testing::HasSubstr("45 / 100 + 0.45"));
    workbench::Revision revision(draft);
    Field measure{.type = Field::Type::text, .text = "h"};
    revision.set_measure(measure, 0.6);
    EXPECT_NEAR(revision.design().moved.at("h"), 60, 1e-12);
}

TEST(FormulaCommas, OneThatMayBeADecimalSignIsRefused) {
    for (const char* formula : {"min(h, 0,5)", "min(0,5,h)", "max(1, min(h,0,5))"}) {
        EXPECT_THAT([&] { return height_from(formula, "m"); },
                    testing::ThrowsMessage<InputError>(testing::HasSubstr("'0,5' in the formula")));
    }
    for (const char* formula : {"max(0,5)", "min(h, 7, 5)", "min(h,7.5,5)", "min(h, max(0,5))"})
        EXPECT_EQ(height_from(formula, "m"), 5) << formula;
}

TEST(CliDescribe, AFileCannotSteerTheTerminal) {
    const TemporaryFolder folder;
    write_file(folder / "a.spinlab",
               "format = 2\n[parts]\n" + ball_at("h", "m") + R"(k = { value = 1, label = "a\u001b[2Jb\u009bc\r ω" })");
    EXPECT_THAT(run_cli({"describe", folder / "a.spinlab"}).out, testing::HasSubstr("a?[2Jb?c? ω"));
}

}  // namespace
}  // namespace spinlab::test
