// A built-in scene and the file that restates it have different coordinates and rows, so each checks the other.

#include "app/workbench/design.hpp"
#include "tests/support/random_settings.hpp"
#include "tests/support/runs.hpp"

namespace spinlab::test {
namespace {

struct SameColumn {
    std::string_view of_scene;
    std::string_view of_file;
    double sign = 1;
};

/// The file's run ends at a landing or at the finishing line, so the two are compared before any such event.
double common_end(const Run& scene_run) {
    return std::min(
        {scene_run.end(), scene_run.time_of("land").value_or(1.5), scene_run.time_of("finish").value_or(1.5)});
}

/// `is_restated` tells the runs that the file can express.
void expect_agreement(const std::string& name, std::initializer_list<SameColumn> columns,
                      const std::function<bool(const Run&)>& is_restated = {}) {
    const Settings defaults = settings_of(name);
    Random random(13);
    int compared = 0;
    for (int i = 0; i < 200; ++i) {
        const Settings chosen = random_settings(defaults.scene(), random);
        const auto expected = run(chosen);
        if (is_restated && !is_restated(*expected)) continue;
        SCOPED_TRACE(call_for(chosen));
        Settings same = workbench::editable_copy(chosen);
        same.duration = common_end(*expected);
        ASSERT_FALSE(same.refusal()) << same.refusal().value_or(Refusal()).reason;
        const auto got = run(same);
        ++compared;
        for (const double t : {0.3 * same.duration, 0.9 * same.duration}) {
            ASSERT_GE(got->end(), t) << got->early_stop();
            for (const auto& [of_scene, of_file, sign] : columns) {
                ASSERT_TRUE(cells_agree(sign * number_at(*got, of_file, t), cell_at(*expected, of_scene, t), 1e-9))
                    << of_scene << " at t = " << t;
            }
        }
    }
    EXPECT_GT(compared, 50);
}

TEST(Restated, Incline) { expect_agreement("incline", {{"custom_v", "wheel_v"}, {"custom_omega", "wheel_omega", -1}}); }

// A mechanism's rope never slips on its pulley.
TEST(Restated, Atwood) {
    expect_agreement("atwood", {{"v", "left_vy", -1}, {"tension1", "cord_tension1"}, {"tension2", "cord_tension2"}},
                     [](const auto& motion) { return word_at(motion, "regime", 0) == "holding"; });
}

TEST(Restated, Flywheel) {
    expect_agreement("flywheel", {{"v", "weight_vy", -1}, {"omega", "wheel_omega", -1}, {"tension", "cord_tension1"}});
}

TEST(Restated, Seesaw) {
    expect_agreement("seesaw", {{"angle", "plank_angle"}, {"omega", "plank_omega"}, {"pivot_force", "pivot_force"}});
}

TEST(Restated, Spool) {
    expect_agreement("spool",
                     {{"x", "spool_x"}, {"z", "spool_y"}, {"omega", "spool_omega", -1}, {"normal", "spool_normal"}});
}

TEST(Restated, Ladder) {
    expect_agreement("ladder", {{"omega", "ladder_omega", -1}, {"wall_force", "top_normal"}, {"normal", "foot_normal"}},
                     [](const auto& motion) { return motion.settings()["angle"] < 90; });
}

}  // namespace
}  // namespace spinlab::test
