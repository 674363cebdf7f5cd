#include "scenes/mechanisms/motion/touches.hpp"

#include <gmock/gmock.h>

#include <numeric>

#include "app/lessons/lesson.hpp"
#include "scenes/mechanisms/mechanism_scene.hpp"

namespace spinlab::test {
namespace {

/// Where the parts touch each other and a floor at the start, from left to right. Only the x of each place is given.
std::vector<double> touching_places(const std::string& parts) {
    using namespace mechanism;
    const Settings settings =
        parse_lesson("format = 2\n[parts]\nfloor = { kind = 'track', from = [-3, 0], to = [3, 0] }\n" + parts, "file")
            .settings;
    const Assembly assembly = as_mechanism(settings.topic())->assemble(settings);
    std::vector<int> bodies(assembly.bodies.size() - 1);
    std::iota(bodies.begin(), bodies.end(), 1);
    Situation situation = first_situation(assembly, bodies);
    situation.take(find_pairs(assembly, situation));
    find_touches(assembly, situation);

    std::vector<double> places;
    for (const Touch& touch : situation.touches) {
        const Meeting meeting(assembly, touch.site);
        const Proximity near = meeting.in(situation.frame);
        places.push_back((near.centre - meeting.vertex.radius * near.normal).x());
    }
    std::ranges::sort(places);
    return places;
}

auto are_at(const std::vector<double>& places) { return testing::Pointwise(testing::DoubleNear(1e-12), places); }

TEST(Touches, AWheelHasOneBelowItsCentreAndNoneInTheAir) {
    EXPECT_THAT(touching_places("a = { kind = 'disc', at = [0.7, 0.2], radius = 0.2, mass = 2 }"), are_at({0.7}));
    EXPECT_THAT(touching_places("a = { kind = 'disc', at = [0.7, 0.201], radius = 0.2, mass = 2 }"), are_at({}));
}

TEST(Touches, ABlockStandsOnItsTwoCorners) {
    EXPECT_THAT(touching_places("a = { kind = 'block', at = [1, 0.1], size = [0.6, 0.2], mass = 2 }"),
                are_at({0.7, 1.3}));
}

TEST(Touches, ABlockThatOverhangsStandsOnOneCornerAndOnTheEdgeOfTheFloor) {
    EXPECT_THAT(touching_places("a = { kind = 'block', at = [2.9, 0.1], size = [0.6, 0.2], mass = 2 }"),
                are_at({2.6, 3}));
}

TEST(Touches, WheelsSideBySideTouchEachOtherUnlessTheyAreInDifferentLanes) {
    const std::string pair =
        "a = { kind = 'disc', at = [0, 0.2], radius = 0.2, mass = 2 }\n"
        "b = { kind = 'disc', at = [0.4, 0.2], radius = 0.2, mass = 3";
    EXPECT_THAT(touching_places(pair + " }"), are_at({0, 0.2, 0.4}));
    EXPECT_THAT(touching_places(pair + ", lane = 2 }"), are_at({0, 0.4}));
}

}  // namespace
}  // namespace spinlab::test
