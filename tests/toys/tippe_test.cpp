#include <gmock/gmock.h>

#include <set>

#include "tests/support/random_settings.hpp"
#include "tests/support/runs.hpp"

namespace spinlab::test {
namespace {
using testing::HasSubstr;
using testing::IsEmpty;

/// From the columns in the room's axes, and not from the scene's own column for it.
double jellett_of(const spinlab::Run& motion, double t) {
    const Settings& settings = motion.settings();
    const Vector3 axis = vector_at(motion, "axis_", t);
    const Vector3 spin = vector_at(motion, "w", t);
    const Vector3 momentum =
        settings["transverse"] * spin + (settings["axial"] - settings["transverse"]) * spin.dot(axis) * axis;
    return momentum.dot(Vector3::UnitZ() - settings["offset"] * axis);
}

TEST(Tippe, KeepsJellettsConstantThroughSlippingRollingAndHops) {
    Random random(1);
    std::set<std::string_view> seen;
    for (int i = 0; i < 60; ++i) {
        const auto motion = run(random_settings(settings_of("tippe").scene(), random));
        for (const Event& event : motion->events()) seen.insert(event.name);
        for (const double share : {0.1, 0.5, 1.0}) {
            EXPECT_NEAR(jellett_of(*motion, share * motion->end()), jellett_of(*motion, 0),
                        1e-9 * 0.25 * std::max(motion->settings()["spin"], 1.0))
                << call_for(motion->settings());
        }
    }
    EXPECT_THAT(seen, testing::IsSupersetOf({"slip", "roll", "hop", "land"}));
}

TEST(Tippe, TurnsOverOnlyWithTheRightMomentsAndOnlyWhileItSlips) {
    const auto stance = [](std::string_view assignments) {
        return outcome_of(*run_of("tippe", assignments), "stance");
    };
    EXPECT_EQ(stance(""), Cell("over"));
    EXPECT_EQ(stance("transverse=0.25"), Cell("upright"));
    EXPECT_EQ(stance("transverse=0.55"), Cell("sideways"));
    EXPECT_EQ(stance("spin=100 tilt=3"), Cell("upright"));
    EXPECT_EQ(stance("mu=0"), Cell("upright"));
}

TEST(Tippe, ExactlyUprightItStaysSo) {
    const auto motion = run_of("tippe", "tilt=0");
    EXPECT_THAT(motion->events(), IsEmpty());
    EXPECT_EQ(number_at(*motion, "tilt", motion->end()), 0);
}

TEST(Tippe, WithNoOffsetAndEqualMomentsItIsTheSphere) {
    const auto top = run_of("tippe", "offset=0 spin=30 tilt=25", 2);
    const auto sphere = run_of("sphere", "v0x=0 v0y=0 spin=30 spin_phi=0 radius=0.025 mass=0.015", 2);
    for (const char* column : {"x", "y", "z", "vx", "wx", "wy", "wz", "slip", "normal", "regime", "rotational", "heat"})
        EXPECT_TRUE(cells_agree(cell_at(*top, column, 2), cell_at(*sphere, column, 2), 1e-10)) << column;
}

TEST(Tippe, RefusesABodyThatCannotExist) {
    EXPECT_THAT(refusal_of("tippe", "offset=1"), HasSubstr("outside the ball"));
    EXPECT_THAT(refusal_of("tippe", "axial=0.6 transverse=0.25"), HasSubstr("no body has these moments"));
}

}  // namespace
}  // namespace spinlab::test
