// Clicks are a few pixels off, as a hand's are. A pixel is 5 mm, and the grid 5 cm.

#include <gmock/gmock.h>

#include <numbers>

#include "app/workbench/moving.hpp"
#include "tests/support/runs.hpp"
#include "tests/workbench/designs.hpp"

namespace spinlab::test {
namespace {
using namespace workbench;
using testing::HasSubstr;

Draft block_over_pulley() {
    Draft draft = with_placed(draft_of(""), "track", {{-1.51, 1.01}, {0.49, 0.99}});
    draft = with_placed(draft, "block", {{-0.99, 1.02}});
    draft = with_placed(draft, "pulley", {{0.61, 1.01}});
    draft = with_placed(draft, "point", {{0.71, 0.31}});
    return with_placed(draft, "rope", {{-0.98, 1.11}, {0.6, 1.05}, {0.71, 0.29}});
}

TEST(Drawing, WritesWhatAPersonWouldType) {
    EXPECT_EQ(lesson_text(Lesson(settings_for(block_over_pulley().design()))), R"(format = 2
duration = 3                 # s

[parts]
floor = { kind = "track", from = [-1.5, 1], to = [0.5, 1], mu = 0.3 }
block = { kind = "block", on = "floor", along = 0.5, size = [0.3, 0.2], mass = 1 }
pulley = { kind = "disc", at = [0.6, 1], radius = 0.1, mass = 0, solid = false }
axle = { kind = "pin", joins = ["pulley"] }
weight = { kind = "point", at = [0.7, 0.3], mass = 1 }
rope = { kind = "rope", path = ["block", { over = "pulley", turn = "clockwise" }, "weight"] }
)");
}

TEST(Drawing, APulleyAndAWeightThatArePlacedByEyeLineUp) {
    Draft draft = with_placed(draft_of(""), "track", {{-1.5, 1}, {0.5, 1}});
    draft = with_placed(draft, "block", {{-1, 1.02}});
    draft = with_placed(draft, "pulley", {{0.7, 1.09}});
    draft = with_placed(draft, "point", {{0.88, 0.3}});
    EXPECT_THAT(typed(draft.design(), "pulley"), HasSubstr("at = [0.7, 1]"));
    EXPECT_THAT(typed(draft.design(), "weight"), HasSubstr("at = [0.8, 0.3]"));
}

TEST(Drawing, AWeightDoesNotStandOnAWall) {
    const Draft draft = draft_of(
        "wall = { kind = 'track', from = [0, 2], to = [0, 0] }\n"
        "box = { kind = 'block', at = [0.13, 1.5], size = [0.1, 0.2], mass = 1 }");
    EXPECT_THAT(typed(moved(draft, {"box"}, {0.13, 1.5}, {0.13, 1}, {}).design, "box"),
                testing::Not(HasSubstr("wall")));
}

TEST(Drawing, DraggingABodyStretchesItsSpring) {
    Draft draft = with_placed(with_placed(draft_of(""), "point", {{0, 0}}), "spring", {{0, 1}, {0, 0}});
    draft = Draft(moved(draft, {"weight"}, {0, 0}, {0, -0.5}, {}).design);
    EXPECT_NEAR(number_at(*run_of(draft), "spring_force", 0), 40 * 0.5, 1e-9);
}

TEST(Drawing, TiltingTheTableKeepsTheRopeParallelAndTheWeightPlumb) {
    const Draft draft =
        with_handle_dragged(block_over_pulley(), "floor", {-1.5, 1}, Vector2(0.5, 1) - 2.01 * direction_of(30.4));
    const auto motion = run_of(draft);
    const double expected = 9.81 * (1 - 0.5 - 0.3 * std::sqrt(0.75)) / 2;
    EXPECT_NEAR(number_at(*motion, "block_a", 0.5), expected, 1e-9);
    EXPECT_NEAR(number_at(*motion, "weight_vx", 0.5), 0, 1e-9);
}

TEST(Drawing, AWeightFollowsItsPulleyAsThatGrowsOrMoves) {
    Draft draft = with_handle_dragged(block_over_pulley(), "pulley", {0.53, 1.07}, {0.6, 1.2});
    draft = Draft(moved(draft, {"pulley"}, {0.6, 0.9}, {1.01, 0.91}, {}).design);
    EXPECT_THAT(typed(draft.design(), "pulley"), HasSubstr("at = [1, 0.9], radius = 0.2"));
    EXPECT_NEAR(draft.body("weight")->start.x(), 1.2, 1e-12);
}

TEST(Drawing, WhatIsAttachedFollowsATypedNumberToo) {
    Draft draft = with_entered(block_over_pulley(), {"parts", "floor", "heading"}, "30");
    draft = with_entered(draft, {"parts", "pulley", "radius"}, "0.37");
    const auto motion = run_of(draft);
    EXPECT_NEAR(number_at(*motion, "block_a", 0.5), 9.81 * (1 - 0.5 - 0.3 * std::sqrt(0.75)) / 2, 1e-9);
    EXPECT_NEAR(number_at(*motion, "weight_vx", 0.5), 0, 1e-9);
}

TEST(Drawing, ARopeTurnsTheWayThatItIsThreaded) {
    const Draft tackle = draft_of(
        "top = { kind = 'disc', at = [0, 2], radius = 0.2 }\naxle = { kind = 'pin', joins = 'top' }\n"
        "low = { kind = 'disc', at = [-0.4, 1], radius = 0.2, mass = 4, inertia = 0 }\n"
        "weight = { kind = 'point', at = [0.2, 1], mass = 3 }");
    const Polyline clicks{{-0.61, 2.5}, {-0.4, 0.81}, {0, 2.1}, {0.2, 1}};
    for (const Polyline& way : {clicks, Polyline(clicks.rbegin(), clicks.rend())})
        EXPECT_NEAR(number_at(*run_of(with_placed(tackle, "rope", way)), "weight_ay", 0.1), -9.81 * (3 - 2) / (3 + 1),
                    1e-9);
}

TEST(Drawing, ARopeThatEndsOnARimMakesAYoyo) {
    const Draft ball = with_placed(draft_of(""), "ball", {{0, 1}});
    const Draft yoyo = with_placed(ball, "rope", {{0.11, 2}, {0.1, 1}});
    EXPECT_NEAR(number_at(*run_of(yoyo), "ball_ay", 0.3), -9.81 * 5 / 7, 1e-9);
}

TEST(Drawing, ATrackIsFreeOnTopHoweverItIsDrawn) {
    const Draft draft = with_placed(with_placed(draft_of(""), "track", {{1, 0}, {-1, 0}}), "ball", {{0, 0.02}});
    EXPECT_NEAR(number_at(*run_of(draft), "ball_y", 1), 0.1, 1e-12);
}

TEST(Drawing, AChainIsTiedToAFrameAtATypedHeight) {
    Draft draft = draft_of("floor = { kind = 'track', from = [-2, 0], to = [2, 0] }");
    for (const double side : {-0.55, 0.55}) draft = with_placed(draft, "rod", {{side, 0.01}, {0.01, 1.3}});
    draft = with_placed(with_placed(draft, "pin", {{0, 1.3}}), "rope", {{-0.21, 0.8}, {0.2, 0.82}});
    for (const std::string end : {"0", "1"}) {
        const auto is_height = [&](const Row& row) {
            return row.key.name == "height" && row.fields[0].address[3] == end;
        };
        const std::vector<Row> rows = rows_of_part(draft, *draft.part("rope"));
        const Row& row = *std::ranges::find_if(rows, is_height);
        draft = Draft(with_typed(draft, row, row.fields[0].address, "0.8"));
    }
    EXPECT_NEAR(number_at(*run_of(draft), "rope_tension1", 1), 9.81 * 0.55 / 2 / 0.5, 1e-9);
}

TEST(Drawing, ALadderSnapsToFloorAndWallAtARoundAngle) {
    Draft draft = with_placed(draft_of(""), "track", {{0, 2}, {0, 0}, {2, 0}});
    draft = with_placed(draft, "rod", {{0.81, 0.01}, {0.01, 1.37}});
    EXPECT_NEAR(draft.body("rod")->start_angle, 2 * std::numbers::pi / 3, 1e-11);
    EXPECT_NEAR(number_at(*run_of(draft), "rod_speed", 1), 0, 1e-12);
}

TEST(Drawing, DraggingOneCornerOfATrackLeavesTheOthers) {
    const Draft before = with_placed(draft_of(""), "track", {{-1.5, 1.5}, {0, 0}, {2, 0}});
    const Draft after = with_handle_dragged(before, "track", {-1.5, 1.5}, {-1, 1.9});
    const auto end_of = [](const Draft& draft) { return draft.solid("track")->outline.features.back().end; };
    EXPECT_NEAR((end_of(after) - end_of(before)).norm(), 0, 1e-10);
    EXPECT_NEAR(after.solid("track")->outline.features.front().end.y(), 1.9, 0.05);
}

TEST(Drawing, WhatIsAttachedToABodyGoesWithIt) {
    const Draft before = draft_of(
        "bar = { kind = 'rod', from = [0, 0], to = [1, 0], mass = 1 }\nhinge = { kind = 'pin', joins = 'bar', at = "
        "[0.2, 0] }\n"
        "rider = { kind = 'point', at = [0.5, 0], mass = 1, fixed_to = 'bar' }\n"
        "spring = { kind = 'spring', ends = [{ body = 'bar', at = [0.8, 0] }, [0.8, 1]], stiffness = 9 }");
    const Design shifted = moved(before, {"bar"}, {0.3, 0}, {0.8, -0.25}, {}).design;
    EXPECT_THAT(typed(shifted, "hinge"), HasSubstr("[0.7, -0.25]"));
    EXPECT_THAT(typed(shifted, "rider"), HasSubstr("[1, -0.25]"));
    EXPECT_THAT(typed(shifted, "spring"), HasSubstr("at = [1.3, -0.25] }, [0.8, 1]]"));
    const Design turned = with_handle_dragged(before, "bar", {1, 0}, {0, -2}).design();
    EXPECT_THAT(typed(turned, "hinge"), HasSubstr("[0, -0.4]"));
    EXPECT_THAT(typed(turned, "rider"), HasSubstr("[0, -1]"));
    EXPECT_EQ(typed(moved(before, {"rider"}, {0.5, 0}, {0.9, 0.01}, {}).design, "bar"), typed(before.design(), "bar"));
}

TEST(Drawing, AFormulaGetsOneTermAddedAndASliderIsMoved) {
    const Draft before = draft_of(
        "ball = { kind = 'disc', at = ['L * cos(60)', 'L - 1'], radius = 'r', mass = 1 }\n[sliders]\nL = 2\nr = 0.1");
    const Draft there(nudged(before, {"ball"}, {0.25, 0.5}));
    EXPECT_THAT(typed(there.design(), "ball"), HasSubstr(R"(["L * cos(60) + 0.25", "L - 0.5"])"));
    EXPECT_EQ(nudged(there, {"ball"}, {-0.25, -0.5}), before.design());
    const Draft larger = with_handle_dragged(before, "ball", {0.93, 1.07}, {1, 1.3});
    EXPECT_EQ(larger.design().mechanism, before.design().mechanism);
    EXPECT_EQ(larger.settings()["r"], 0.3);
}

TEST(Drawing, APointOfARollingRimTracesACycloid) {
    const Draft wheel = draft_of(
        "floor = { kind = 'track', from = [-1, 0], to = [9, 0], mu = 1 }\n"
        "wheel = { kind = 'disc', on = 'floor', along = 1, radius = 0.5, mass = 1, speed = 1, rolling = true }");
    const auto motion = run_of(with_placed(wheel, "trace", {{0.01, 0.99}}));
    EXPECT_NEAR(number_at(*motion, "trace_x", 1), 1 + 0.5 * std::sin(2), 1e-10);
    EXPECT_NEAR(number_at(*motion, "trace_speed", std::numbers::pi / 2), 0, 1e-9);
    const Vector3 last = motion->stage(0).tracks.back().back().at;
    EXPECT_NEAR(last.z(), 0.5 + 0.5 * std::cos(6), 1e-10);
}

}  // namespace
}  // namespace spinlab::test
