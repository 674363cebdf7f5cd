#include "app/workbench/commands.hpp"

#include <gmock/gmock.h>

#include "app/workbench/moving.hpp"
#include "app/workbench/rows.hpp"
#include "tests/support/runs.hpp"
#include "tests/workbench/designs.hpp"

namespace spinlab::test {
namespace {
using namespace workbench;
using testing::HasSubstr;

constexpr std::string_view typed_file = R"toml(format = 2  # by hand

[sliders]
m = 2   # hanging

[parts]
# The table.
table  = { kind = "track", from = [-3, 0], to = [-0.2, 0] }
crate  = { kind = "block", on = "table", along = 0.5, size = [0.4, 0.2], mass = "m + 1" }  # slides
# Without mass.
pulley = { kind = "disc", at = [0, 0], radius = 0.1 }
axle   = { kind = "pin", joins = ["pulley"] }
weight = { kind = "point", at = [0.1, "-m / 4"], mass = "m" }
cord   = { kind = "rope", path = ["crate", { over = "pulley", turn = "clockwise" }, "weight"] }
down   = { kind = "gate", when = "weight_y", reaches = -1.5, ends = true }

[theory]
a = { formula = "m * g / (2 * m + 1)", result = "crate_a" }
)toml";

Draft typed_draft() { return Draft(design_of(parse_lesson(typed_file, "file").settings)); }

std::string saved_over(std::string_view old, const Design& design) {
    return revised_lesson_text(old, Lesson(settings_for(design))).value_or("it could not be saved");
}

TEST(Editing, AFormulaGoesWithItsColumn) {
    const std::string more = std::string(typed_file) + "T = { formula = '1', result = 'cord_tension2' }\n";
    const Design design = without_parts(Draft(design_of(parse_lesson(more, "file").settings)), {"pulley"});
    ASSERT_EQ(design.mechanism.theory.items.size(), 1U);
    EXPECT_EQ(design.mechanism.theory.items.front().key, "a");
}

TEST(Editing, RenamingKeepsTheMotionTheTheoryAndEveryComment) {
    const Draft renamed(with_slider_renamed(
        with_part_renamed(Draft(with_part_renamed(typed_draft(), "crate", "box")), "weight", "load"), "m", "M2"));
    const std::string saved = saved_over(typed_file, renamed.design());
    EXPECT_THAT(
        saved,
        HasSubstr(
            R"(box  = { kind = "block", on = "table", along = 0.5, size = [0.4, 0.2], mass = "M2 + 1" }  # slides)"));
    EXPECT_THAT(saved, HasSubstr("M2 = 2   # hanging"));
    const auto motion = run(parse_lesson(saved, "file").settings);
    EXPECT_NEAR(motion->theory().at(0).simulated.value_or(0), 2 * 9.81 / 5, 1e-10);
    EXPECT_NEAR(motion->end(), std::sqrt(5 / 9.81), 1e-10);
    EXPECT_THROW(std::ignore = with_part_renamed(renamed, "box", "Pulley"), InputError);
    EXPECT_THROW(std::ignore = with_part_renamed(renamed, "box", "my box"), InputError);
}

TEST(Editing, AMoveChangesOnlyTheNumbersThatItMust) {
    std::string expected(typed_file);
    expected.replace(expected.find("\"-m / 4\""), 8, "\"-m / 4 - 0.25\"");
    EXPECT_EQ(saved_over(typed_file, nudged(typed_draft(), {"weight"}, {0, -0.25})), expected);
}

TEST(Editing, APartCanBeDeletedSavedAndBroughtBack) {
    const std::string without = saved_over(typed_file, without_parts(typed_draft(), {"crate"}));
    EXPECT_THAT(without, testing::Not(testing::AnyOf(HasSubstr("crate"), HasSubstr("cord"))));
    const std::string again = saved_over(without, typed_draft().design());
    EXPECT_THAT(again, HasSubstr("# The table."));
    EXPECT_NEAR(run(parse_lesson(again, "file").settings)->theory().at(0).simulated.value_or(0), 2 * 9.81 / 5, 1e-10);
}

TEST(Editing, ABodyStaysWhereItIsWhenItsTrackGoes) {
    const Draft draft(without_parts(typed_draft(), {"table"}));
    EXPECT_THAT(typed(draft.design(), "crate"), HasSubstr("at = [-2.5, 0.1]"));
}

TEST(Editing, CopiesMoveAsTheirOriginalsDo) {
    Names names{"table", "crate", "pulley", "weight"};
    const auto motion = run_of(Draft(with_copies(typed_draft(), names, {})));
    EXPECT_THAT(names, testing::ElementsAre("table2", "crate2", "pulley2", "weight2"));
    EXPECT_NEAR(number_at(*motion, "crate2_a", 0.1), 2 * 9.81 / 5, 1e-10);
    EXPECT_GT(number_at(*motion, "crate2_x", 0), 0.3);
}

TEST(Editing, TheInspectorTakesNumbersAsPeopleTypeThem) {
    const Address mass{"parts", "pulley", "mass"};
    for (const auto& [text, saved] :
         std::map<std::string, std::string>{{"1,5", "1.5"}, {" 2 kg", "2"}, {"1/3", "\"1/3\""}, {"m / 2", "\"m / 2\""}})
        EXPECT_THAT(typed(with_entered(typed_draft(), mass, text).design(), "pulley"),
                    HasSubstr("mass = " + saved + " }"));
    for (const std::string_view bad : {"-1", "mm", "2 *", "1e99"})
        EXPECT_THROW(std::ignore = with_entered(typed_draft(), mass, bad), InputError) << bad;
    const Draft driven = with_entered(typed_draft(), {"parts", "axle", "motion"}, "steady");
    EXPECT_THAT(typed(with_entered(driven, {"parts", "axle", "motor", "speed"}, "3").design(), "axle"),
                HasSubstr("motor = { speed = 3 }"));
    EXPECT_THAT(typed(with_entered(typed_draft(), {"parts", "weight", "velocity", "1"}, "-1").design(), "weight"),
                HasSubstr("velocity = [0, -1]"));
}

TEST(Editing, TheInspectorOffersEveryKeyThatIsGiven) {
    const Draft draft = typed_draft();
    for (const Field& part : draft.parts()) {
        Names offered{"kind"};
        for (const Row& row : rows_of_part(draft, part)) offered.push_back(row.fields.front().address.at(2));
        for (const Field& entry : part.items) EXPECT_TRUE(has_name(offered, entry.key)) << part.key << "." << entry.key;
    }
}

TEST(Editing, ANumberBecomesASliderAndBack) {
    const Draft with(with_entered(typed_draft(), {"parts", "table", "mu"}, "slider"));
    Settings rough = settings_for(with.design());
    rough.set("mu", 0.5);
    EXPECT_NEAR(number_at(*run(rough), "crate_a", 0), 9.81 * (2 - 0.5 * 3) / 5, 1e-10);
    EXPECT_THAT(typed(without_slider(Draft(design_of(rough)), "mu"), "table"), HasSubstr("mu = 0.5"));
}

constexpr std::string_view two_blocks = R"(floor = { kind = "track", from = [-3, 0], to = [3, 0], mu = 0.4 }
a = { kind = "block", at = [0, 0.1], size = [0.4, 0.2], mass = 1, velocity = [2, 0] }
b = { kind = "block", at = [2, 0.1], size = [0.4, 0.2], mass = 1, mu = 0.1 }
pair = { kind = "contact", between = ["b", "floor"] })";

TEST(Editing, AFrictionThatIsLeftOutIsNeitherShownNorWrittenAsZero) {
    const Draft draft = draft_of(std::string(two_blocks));
    const auto shown_for_mu = [&](std::string_view part) {
        const std::vector<Row> rows = rows_of_part(draft, *draft.part(part));
        return std::ranges::find(rows, "mu", [](const Row& row) { return row.key.name; })->fields.front().placeholder;
    };
    EXPECT_EQ(shown_for_mu("a"), "not given");
    EXPECT_EQ(shown_for_mu("pair"), "0.1");
    EXPECT_THAT(typed(with_entered(draft, {"parts", "a", "mu"}, "0").design(), "a"), HasSubstr("mu = 0"));
    EXPECT_THAT(typed(with_entered(draft, {"parts", "b", "mu"}, "").design(), "b"), testing::Not(HasSubstr("mu")));
    EXPECT_NEAR(number_at(*run_of(with_entered(draft, {"parts", "a", "mu"}, "slider")), "a_ax", 0), -0.4 * 9.81, 1e-10);
}

TEST(Editing, ANewContactLeavesTheBodiesOwnFrictionInForce) {
    const Draft draft = with_placed(draft_of(std::string(two_blocks)), "contact", {{0, 0.1}, {2, 0.1}});
    ASSERT_EQ(draft.assembly().contacts.size(), 2U);
    EXPECT_EQ(draft.assembly().surface_of({draft.body("a")->solid, draft.body("b")->solid}).mu.steady, 0.1);
}

TEST(Drafts, OneThatCannotRunIsSavedAndReadAsItIsButNeverRunInSilence) {
    const Design broken = with_entered(typed_draft(), {"parts", "crate", "along"}, "9").design();
    const std::string saved = saved_over(typed_file, broken);
    EXPECT_THROW(std::ignore = parse_lesson(saved, "file"), InputError);
    const Lesson reopened = parse_unfinished_lesson(saved, "file");
    EXPECT_EQ(design_of(reopened.settings), broken);
    const auto motion = run(reopened.settings);
    EXPECT_THAT(motion->early_stop(), HasSubstr("crate: “distance along” is 9 m"));
    EXPECT_EQ(cell_at(*motion, "weight_y", 0), Cell());
    EXPECT_THROW(std::ignore = parse_unfinished_lesson("format = 2\n[parts]\nit = { kind = 'disk' }", "file"),
                 InputError);
}

TEST(Drafts, AColumnIsOfItsOwnPartWhateverOtherPartsAreCalled) {
    const workbench::Draft draft = draft_of(
        "wheel = { kind = 'disc', at = [0, 1], radius = 0.1, mass = 2 }\n"
        "wheel_spin = { kind = 'point', at = [1, 1], mass = 3 }\n");
    EXPECT_EQ(draft.owner_of("wheel_spin_momentum"), "wheel");
    EXPECT_EQ(draft.owner_of("final_wheel_spin_x"), "wheel_spin");
    EXPECT_EQ(draft.owner_of("kinetic"), "");
}

TEST(Drafts, TheSixPlanarScenesKeepTheirMotionInEveryPreset) {
    const std::vector<std::tuple<std::string, std::string, std::string, double>> cases{
        {"incline", "custom_v", "wheel_v", 1},
        {"atwood", "tension1", "cord_tension1", 1},
        {"flywheel", "omega", "wheel_omega", -1},
        {"seesaw", "omega", "plank_omega", 1},
        {"spool", "x", "spool_x", 1},
        {"ladder", "omega", "ladder_omega", -1}};
    for (const auto& [name, of_scene, of_copy, sign] : cases) {
        const Topic& scene = settings_of(name).topic();
        for (const Preset& preset : scene.presets) {
            const auto original = run(scene.settings_for(preset));
            const auto copy = run(editable_copy(original->settings()));
            const double t = 0.95 * std::min(original->end(), copy->end());
            ASSERT_GT(t, 0.2) << name << " " << preset.name << " " << copy->early_stop();
            const bool says_it_differs = name == "atwood" && word_at(*original, "regime", 0) == "slipping";
            if (says_it_differs)
                EXPECT_THAT(copy->scene().summary, HasSubstr("never slips"));
            else
                EXPECT_TRUE(cells_agree(sign * number_at(*copy, of_copy, t), cell_at(*original, of_scene, t), 1e-9))
                    << name << " " << preset.name;
        }
    }
}

}  // namespace
}  // namespace spinlab::test
