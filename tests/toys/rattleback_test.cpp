#include <gmock/gmock.h>

#include "tests/support/runs.hpp"

namespace spinlab::test {
namespace {
using testing::HasSubstr;

TEST(Rattleback, TurnsBackOnlyWhenSkewedAndSpunTheWrongWay) {
    const auto course = [](std::string_view assignments) {
        return outcome_of(*run_of("rattleback", assignments), "course");
    };
    EXPECT_EQ(course(""), Cell("turns_back"));
    EXPECT_EQ(course("spin=3"), Cell("keeps_on"));
    EXPECT_EQ(course("skew=0"), Cell("keeps_on"));
}

TEST(Rattleback, ItsMirrorImagePrefersTheOtherWay) {
    const auto one = run_of("rattleback", "spin=-3 skew=6");
    const auto other = run_of("rattleback", "spin=3 skew=-6");
    for (const double t : {0.5, 3.0}) {
        EXPECT_NEAR(number_at(*one, "wz", t), -number_at(*other, "wz", t), 1e-9);
        EXPECT_NEAR(number_at(*one, "x", t), -number_at(*other, "x", t), 1e-10);
        EXPECT_NEAR(number_at(*one, "y", t), number_at(*other, "y", t), 1e-10);
    }
}

TEST(Rattleback, OnIceKeepsItsAngularMomentumAboutTheVertical) {
    const auto motion = run_of("rattleback", "mu=0 tilt=12");
    const auto momentum = [&](double t) {
        const RigidBody body = motion->picture(t, 0).bodies.front();
        return (body.inertia * body.spin).z();
    };
    EXPECT_NEAR(momentum(4) / momentum(0), 1, 1e-10);
}

TEST(Rattleback, RefusesABodyThatCannotExist) {
    EXPECT_THAT(refusal_of("rattleback", "drop=0.03"), HasSubstr("outside the body"));
    EXPECT_THAT(refusal_of("rattleback", "iz=0.001"), HasSubstr("no body has these moments"));
}

}  // namespace
}  // namespace spinlab::test
