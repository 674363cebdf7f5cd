#include <gmock/gmock.h>

#include "tests/support/faults.hpp"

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

TEST(Rattleback, BreaksAwayJustWhereStaticFrictionRunsOut) {
    const auto motion = run_of("rattleback",
                               "spin=3964.621562296342 skew=-90 tilt=-2.7440213015606945e-05 mu=0 "
                               "mu_s=0.3027257646945527 semi_x=0.17480382255113192 semi_y=0.0027244607809128354 "
                               "semi_z=0.015 drop=0.005 ix=9.75040657559667e-05 iy=4e-04 iz=0.0004734959294202662 "
                               "mass=0.1 g=1",
                               0.004096);
    EXPECT_EQ(motion->events().front().name, "slip");
    EXPECT_THAT(contact_faults(*motion), testing::IsEmpty());
}

TEST(Rattleback, ALoadThatGrowsWithoutBoundIsCalledPainlevesParadox) {
    const auto motion = run_of("rattleback",
                               "spin=4.255293933871059 skew=0 tilt=87.44576481861819 mu=1 semi_x=0.08 semi_y=0.02 "
                               "semi_z=0.011250951417372956 drop=0.005 ix=4.440653289353443e-05 iy=4e-04 iz=4e-04 "
                               "mass=665.5936989612766",
                               0.262144);
    EXPECT_THAT(motion->early_stop(), testing::HasSubstr("Painlevé"));
    EXPECT_THAT(energy_faults(*motion), testing::IsEmpty());
}

}  // namespace
}  // namespace spinlab::test
