// The mechanisms of a textbook, each drawn in a dozen actions with no typed formula. The empty bench shows x from −2 to
// 2 m. A new body has 1 kg, and a new track has μ = 0.3.

#include <gmock/gmock.h>

#include "tests/window/support/bench_user.hpp"

namespace spinlab::test {
namespace {
using namespace window;

constexpr int most_actions = 12;
constexpr double gravity = 9.81;

void draw_floor(BenchUser& user, double height) {
    user.take("track");
    user.drag_from({-1.8, height}, {1.8, height});
}

void thread_rope(BenchUser& user, std::initializer_list<Vector2> places) {
    user.take("rope");
    for (const Vector2& place : places) user.click_at(place);
}

TEST(Textbook, AMeterReadsTheWholePeriodOfAWeightOnASpring) {
    BenchUser user;
    user.take("point");
    user.click_at({0, 0.5});
    user.take("spring");
    user.click_at({0, 1.5});
    user.click_at({0, 0.5});
    user.enter("stiffness", "100");
    user.take("meter");
    user.click_at({0, 0.5});
    user.pick("reads", "period");
    EXPECT_NEAR(std::get<double>(outcome_of(user.run(), "meter_value")), 2 * std::numbers::pi / 10, 1e-9);
}

TEST(Textbook, ABlockOverAPulley) {
    BenchUser user;
    user.take("track");
    user.drag_from({-1.5, 1}, {0.5, 1});
    user.take("block");
    user.click_at({-1, 1.05});
    user.take("pulley");
    user.click_at({0.6, 1});
    user.take("point");
    user.click_at({0.7, 0.4});
    thread_rope(user, {{-1, 1.1}, {0.6, 1.05}, {0.7, 0.4}});
    EXPECT_LE(user.actions, most_actions);
    EXPECT_NEAR(number_at(*user.saved_and_reopened(), "block_ax", 0.5), gravity * (1 - 0.3) / 2, 1e-9);

    user.click_at({0.57, 0.95});
    user.pick("build", "heavy");
    EXPECT_NEAR(number_at(user.run(), "block_ax", 0.5), gravity * (1 - 0.3) / 2.5, 1e-9);
    // A rope over a disc that cannot turn starts smooth.
    user.pick("mount", "peg");
    EXPECT_NEAR(number_at(user.run(), "block_ax", 0.5), gravity * (1 - 0.3) / 2, 1e-9);
}

// It rolls all the way, so 7/10 v² = g × the fall of its centre, which at the top goes round a circle of R − r.
TEST(Textbook, ALoopTheLoop) {
    BenchUser user;
    user.take("track");
    user.click_at({-1.8, 1.5});
    user.click_at({-0.3, 0});
    user.double_click_at({1.8, 0});
    user.enter("mu", "5");
    user.take("loop");
    user.click_at({0.8, 0});
    user.take("ball");
    user.click_at({-1.6, 1.35});
    const mechanism::Feature loop = *std::ranges::find(user.draft().solid("track")->outline.features,
                                                       mechanism::Feature::Kind::loop, &mechanism::Feature::kind);
    const double height = user.draft().body("ball")->start.y();
    EXPECT_LE(user.actions, most_actions);

    const auto motion = user.saved_and_reopened();
    const double circle = loop.radius - 0.1;
    double least = 1e9;
    for (double t = 0; t < 1.6; t += 1e-3) {
        const Vector2 arm = Vector2(number_at(*motion, "ball_x", t), number_at(*motion, "ball_y", t)) - loop.centre;
        if (std::abs(arm.norm() - circle) > 1e-9) continue;
        const double squared_speed = 9.81 * (height - loop.centre.y() - arm.y()) / 0.7;
        ASSERT_NEAR(number_at(*motion, "ball_normal", t), squared_speed / circle - 9.81 * arm.y() / circle, 1e-7);
        least = std::min(least, circle - arm.y());
    }
    EXPECT_LT(least, 1e-4) << "it never reached the top";
}

TEST(Textbook, AHingedBoom) {
    BenchUser user;
    user.take("track");
    user.drag_from({-1, 1.5}, {-1, -0.5});
    user.take("rod");
    user.drag_from({-1, 0}, {1, 0});
    user.take("pin");
    user.click_at({-1, 0});
    thread_rope(user, {{1, 0}, {-1, 2 / std::sqrt(3)}});
    user.take("point");
    user.click_at({0.5, 0});
    user.enter("mass", "20");
    EXPECT_LE(user.actions, most_actions);

    const auto motion = user.saved_and_reopened();
    const double tension = gravity * (1 * 1 + 20 * 1.5) / (2 * 0.5);
    EXPECT_NEAR(number_at(*motion, "rope_tension1", 1), tension, 1e-7);
    EXPECT_NEAR(number_at(*motion, "pin_fx", 1), tension * std::sqrt(0.75), 1e-7);
}

TEST(Textbook, ABlockOnAFreeWedge) {
    BenchUser user;
    draw_floor(user, 0);
    user.enter("mu", "0");
    user.take("plate");
    user.drag_from({-1, 1}, {1, 0});
    user.take("block");
    user.click_at({-0.4, 0.7});
    user.click_at({-0.7, 0.2});
    user.enter("slope", "40");
    EXPECT_LE(user.actions, most_actions);

    const Vector2 slope = mechanism::direction_of(40);
    EXPECT_NEAR(number_at(*user.saved_and_reopened(), "plate_ax", 0.1),
                -gravity * slope.x() * slope.y() / (1 + slope.y() * slope.y()), 1e-9);
}

// About the point of contact, the thread below the axle has the arm R − r, so the spool comes toward the hand.
TEST(Textbook, ASpoolThatIsPulledByItsThread) {
    BenchUser user;
    draw_floor(user, 0);
    user.take("ball");
    user.drag_from({-1, 0.4}, {-0.6, 0.4});
    user.take("ball");
    user.drag_from({-1, 0.4}, {-0.8, 0.4});
    thread_rope(user, {{-1, 0.2}, {0.5, 0.2}});
    user.pick("last_end", "pulled");
    EXPECT_LE(user.actions, most_actions);

    const auto motion = user.saved_and_reopened();
    const double rim = user.draft().solid("ball")->radius();
    const double hub = user.draft().solid("ball2")->radius();
    const double inertia = 2 * rim * rim + (rim * rim + hub * hub) / 2.5;
    const double pull = number_at(*motion, "rope_tension1", 0.1);
    EXPECT_GT(pull, 0);
    EXPECT_NEAR(number_at(*motion, "ball_ax", 0.1), pull * (rim - hub) * rim / inertia, 1e-9);
}

TEST(Textbook, ABlockAndTackle) {
    BenchUser user;
    user.take("movable");
    user.click_at({0, 0.3});
    user.take("pulley");
    user.click_at({0.2, 1.3});
    thread_rope(user, {{-0.1, 1.4}, {0, 0.25}, {0.2, 1.35}, {0.3, 0.6}});
    user.pick("last_end", "pulled");
    EXPECT_LE(user.actions, most_actions);

    const auto motion = user.saved_and_reopened();
    const double pull = number_at(*motion, "rope_tension3", 0.1);
    EXPECT_GT(pull, 0);
    EXPECT_NEAR(number_at(*motion, "load_ay", 0.1), 2 * pull - gravity, 1e-9);
}

TEST(Textbook, ACartWithAPendulum) {
    BenchUser user;
    draw_floor(user, 1);
    user.enter("mu", "0");
    user.take("block");
    user.click_at({0, 1.05});
    user.take("rod");
    user.drag_from({0, 1.1}, {0.6, 0.3});
    user.take("pin");
    user.click_at({0, 1.1});

    user.take_cure();
    EXPECT_LE(user.actions, most_actions);

    const auto motion = user.saved_and_reopened();
    EXPECT_GT(std::abs(number_at(*motion, "block_vx", 0.3)), 0.1);
    EXPECT_NEAR(number_at(*motion, "block_vx", 0.3), -number_at(*motion, "rod_vx", 0.3), 1e-9);
}

// The puck strikes at the distance d from the middle, with the impulse 2 v / (1/m + 1/M + d²/I).
TEST(Textbook, ARodThatIsHitSeenFromAbove) {
    BenchUser user;
    user.tick("view.from_above");
    user.take("rod");
    user.drag_from({0, 0}, {0, 1});
    user.take("ball");
    user.click_at({-1, 0.8});
    user.enter("restitution", "1");
    user.show_more();
    user.enter("velocity.0", "2");
    EXPECT_LE(user.actions, most_actions);

    const double impulse = 2 * 2 / (1 + 1 + 0.3 * 0.3 * 12);
    const auto motion = user.saved_and_reopened();
    EXPECT_NEAR(number_at(*motion, "rod_vx", 0.5), impulse, 1e-9);
    EXPECT_NEAR(number_at(*motion, "rod_omega", 0.5), -impulse * 0.3 * 12, 1e-9);
}

TEST(Textbook, ARodThatTakesABlow) {
    BenchUser user;
    user.tick("view.from_above");
    user.take("rod");
    user.drag_from({0, 0}, {0, 1});
    user.take("blow");
    user.drag_from({0, 1}, {0.5, 1});
    user.take("meter");
    user.click_at({0, 0.3});
    const auto motion = user.saved_and_reopened();
    EXPECT_GT(number_at(*motion, "rod_vx", 0.5), 0);
    EXPECT_NEAR(number_at(*motion, "rod_omega", 0.5), -6 * number_at(*motion, "rod_vx", 0.5), 1e-9);
}

}  // namespace
}  // namespace spinlab::test
