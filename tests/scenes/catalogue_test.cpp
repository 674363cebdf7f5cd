// What holds for every preset of every scene.

#include <gtest/gtest.h>

#include "tests/support/runs.hpp"

namespace spinlab::test {
namespace {

void for_each_preset(const std::function<void(const Run&)>& check) {
    for (const Scene& scene : catalogue()) {
        ASSERT_FALSE(scene.presets.empty()) << scene.name;
        for (const Preset& preset : scene.presets) {
            SCOPED_TRACE(std::string(scene.name) + " " + std::string(preset.name));
            check(*run(scene.settings_for(preset)));
        }
    }
}

TEST(EveryPreset, RunsToItsEndAndFillsItsColumns) {
    for_each_preset([](const auto& motion) {
        EXPECT_EQ(motion.early_stop(), "");
        EXPECT_EQ(motion.row(motion.end()).size(), motion.scene().all_columns().size());
        EXPECT_EQ(motion.outcomes().size(), motion.scene().outcomes.size());
    });
}

TEST(EveryPreset, BalancesItsEnergy) {
    for_each_preset([](const auto& motion) {
        const Energy first = motion.read(0).energy;
        for (const double share : {0.13, 0.5, 1.0}) {
            const Energy now = motion.read(share * motion.end()).energy;
            const double size = now.kinetic + now.rotational + std::abs(now.potential) + now.heat + std::abs(now.work);
            EXPECT_NEAR(now.total(), first.total(), 1e-10 * size);
        }
    });
}

/// Central differences along the motion: a gap changes at its row's rate, and that rate by the row's bias.
void expect_rows_follow_from_gaps(const Trajectory& part, double t) {
    constexpr double h = 1e-6;
    const State state = part.state_at(t);
    Equations now;
    Equations ahead;
    Equations behind;
    part.model->evaluate(state, now);
    part.model->evaluate({state.q + h * now.position_rate, state.u}, ahead);
    part.model->evaluate({state.q - h * now.position_rate, state.u}, behind);
    const auto rate = [&](const Equations& at, int row) { return at.rows.row(row).dot(state.u) + at.carried[row]; };
    const double slack = 1e-7 * (1 + state.u.squaredNorm());
    for (const Constraint& constraint : part.structure.constraints) {
        const int row = constraint.row;
        EXPECT_NEAR((ahead.gap[row] - behind.gap[row]) / (2 * h), rate(now, row), slack) << row;
    }
    for (int row = 0; row < capacity; ++row) {
        EXPECT_NEAR((rate(ahead, row) - rate(behind, row)) / (2 * h), now.bias[row], slack) << row;
    }
}

TEST(EveryPreset, StatesRowsThatAreTheDerivativesOfItsGaps) {
    for_each_preset([](const auto& motion) {
        for (const Trajectory& part : motion.parts()) {
            for (const double share : {0.13, 0.5, 0.9}) expect_rows_follow_from_gaps(part, share * part.end);
        }
    });
}

}  // namespace
}  // namespace spinlab::test
