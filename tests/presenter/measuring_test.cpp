// What is drawn in to show the turning, and what is measured in the picture and in the plots.

#include <gmock/gmock.h>

#include "app/presenter/panels/momentum_table.hpp"
#include "app/presenter/panels/plots.hpp"
#include "tests/presenter/hand.hpp"

namespace spinlab::test {
namespace {
using testing::HasSubstr;

constexpr const char* rolling_wheel = R"(
floor = { kind = 'track', from = [-1, 0], to = [9, 0], mu = inf }
wheel = { kind = 'disc', on = 'floor', along = 1, radius = 0.5, mass = 2, speed = 1, rolling = true }
rim = { kind = 'trace', at = { body = 'wheel', at = [0, 1] } })";

constexpr const char* swinging_point = R"(
p = { kind = 'point', at = [0, 0], mass = 1, velocity = [2, 0] }
spring = { kind = 'force', at = 'p', force = ['-4 * p_x', 0] }
[sliders]
g = 0
[view]
plotted = ['p_x'])";

Picture seen(const Hand& hand) { return hand.show->moment(hand.t).picture; }

std::vector<double> speeds_of(const Picture& picture, Colour colour) {
    std::vector<double> speeds;
    for (const Arrow& arrow : picture.arrows) {
        if (arrow.quantity == Quantity::velocity && arrow.colour == colour)
            speeds.push_back(std::round(1e6 * arrow.value.norm()) / 1e6);
    }
    return speeds;
}

TEST(Turning, ARollingWheelTurnsAboutItsContact) {
    Hand hand(rolling_wheel);
    hand.look(1.3);
    EXPECT_THAT(seen(hand).pivots, testing::IsEmpty());
    hand.choose("instant_centre");
    hand.choose("velocity_field");
    const Vector3 centre = seen(hand).pivots.at(0).at;
    EXPECT_NEAR(Vector2(centre.x() - 1.3, centre.z()).norm(), 0, 1e-10);
    EXPECT_THAT(speeds_of(seen(hand), Colour::black), testing::UnorderedElementsAre(2, 1.414214, 0, 1.414214));
}

TEST(Turning, OnARideTheRimGoesRoundAndTurningWithItStandsStill) {
    Hand hand(rolling_wheel);
    hand.look(1.3);
    hand.choose("ride_wheel");
    hand.choose("velocity_field");
    const figure::Subject riding = hand.show->subject();
    for (const TrackPoint& point : riding.stage.tracks.back())
        ASSERT_NEAR(Vector2(point.at.x(), point.at.z() - 0.5).norm(), 0.5, 1e-9);
    EXPECT_THAT(speeds_of(seen(hand), Colour::black), testing::Each(1));
    hand.choose("turn_with_ride");
    const figure::Subject turning = hand.show->subject();
    for (const TrackPoint& point : turning.stage.tracks.back())
        ASSERT_NEAR(Vector2(point.at.x(), point.at.z() - 1).norm(), 0, 1e-9);
    EXPECT_THAT(turning.keys,
                testing::Contains(testing::Field(&figure::LegendKey::text, "seen from wheel, turning with it")));
}

// In the turning frame, the point's velocity and acceleration must be the rates of its place there.
TEST(Turning, RatesOnARideAreThoseOfWhatIsSeen) {
    Hand hand(R"(
table = { kind = 'disc', at = [0, 0], radius = 1, mass = 1, solid = false, spin = 2, velocity = [0.3, 0] }
drive = { kind = 'force', at = 'table', torque = 0.4, force = [0, 1] }
puck = { kind = 'point', at = [0.5, 0], mass = 1, velocity = [0, 1] }
[sliders]
g = 0)");
    for (const char* entry : {"ride_table", "turn_with_ride", "velocity", "acceleration"}) hand.choose(entry);
    const auto arrow_at = [&](double t, Quantity quantity) {
        const std::vector<Arrow> arrows = hand.show->moment(t).picture.arrows;
        return *std::ranges::find_if(
            arrows, [&](const Arrow& each) { return each.part == "puck" && each.quantity == quantity; });
    };
    const Arrow before = arrow_at(0.7 - 1e-5, Quantity::velocity);
    const Arrow after = arrow_at(0.7 + 1e-5, Quantity::velocity);
    EXPECT_NEAR(((after.from - before.from) / 2e-5 - arrow_at(0.7, Quantity::velocity).value).norm(), 0, 1e-7);
    EXPECT_NEAR(((after.value - before.value) / 2e-5 - arrow_at(0.7, Quantity::acceleration).value).norm(), 0, 1e-7);
}

TEST(Turning, AQuestionShowsNoPathAndNoAcceleration) {
    Hand hand(rolling_wheel);
    const std::size_t lines = hand.show->subject().stage.lines.size();
    for (const char* entry : {"instant_centre", "centre_of_mass", "velocity_field", "acceleration"}) hand.choose(entry);
    EXPECT_EQ(hand.show->subject().stage.lines.size(), lines + 2);
    hand.show->options.concealed = hand.show->is_at_question = true;
    EXPECT_EQ(hand.show->subject().stage.lines.size(), lines);
    EXPECT_THAT(seen(hand).arrows, testing::IsEmpty());
}

TEST(Turning, TheMomentumTableHasTheLinearMomentum) {
    const Hand hand(rolling_wheel);
    EXPECT_EQ(presenter::MomentumTable(hand.show->results(), 0, {}).lines(hand.picture, {}, 8).at(0).cells.back(),
              "(2.00; 0)");
}

TEST(Measuring, ARulerSnapsToTheRimAndFollowsIt) {
    Hand hand(rolling_wheel);
    hand.choose("ruler");
    const Vector3 loose = hand.now.inspection.ruler.front().at;
    hand.drag({loose.x(), loose.z()}, {-0.8, 0});
    hand.drag({0, 0.5}, {0.01, 0.99});
    EXPECT_TRUE(hand.now.settings.pushed.items.empty());
    hand.look(std::numbers::pi / 2);
    EXPECT_EQ(seen(hand).labels.back().text, "d = 2.371 m");
}

TEST(Measuring, CursorsMarksAndFormulasReadTheMotion) {
    Hand hand(swinging_point);
    plot_formula(hand.now, " 3 * p_x^2 ");
    hand.now.inspection.marks = {{"p_x", PlotMark::Reading::min}, {"3 * p_x^2", PlotMark::Reading::period}};
    hand.now.inspection.cursors = {0, std::numbers::pi / 4};
    hand.look();
    const presenter::ShownRun& shown = hand.show->handled();
    EXPECT_EQ(shown.marks.at(0).value, "−1.000 m at 2.356 s");
    EXPECT_NEAR(shown.marks.at(1).times.at(1) - shown.marks.at(1).times.at(0), std::numbers::pi / 2, 1e-9);
    EXPECT_THAT(shown.spans.back().text, HasSubstr("change 3.000, slope 3.820 1/s, area 1.178 s"));
    EXPECT_NEAR(std::get<double>(shown.clean_row(0.4).back()), 3 * std::pow(std::sin(0.8), 2), 1e-10);
    EXPECT_THROW(plot_formula(hand.now, "p_z"), InputError);
}

TEST(Measuring, ABuiltInSceneHasMarksToo) {
    Hand hand(settings_of("sphere", "height=1 restitution=0.5"));
    hand.now.inspection.marks = {{"z", PlotMark::Reading::max, Range{0.5, 4}}};
    hand.look();
    EXPECT_NEAR(hand.show->handled().marks.at(0).times.at(0), 1.5 * std::sqrt(2 / 9.81), 1e-9);
}

TEST(Measuring, AllOfItIsSavedInAViewAndInAStep) {
    Hand hand(rolling_wheel);
    for (const char* entry :
         {"velocity", "instant_centre", "ride_wheel", "turn_with_ride", "ruler", "protractor", "cursors"})
        hand.choose(entry);
    plot_formula(hand.now, "wheel_vx / wheel_omega");
    toggle_mark(hand.now, "wheel_x", PlotMark::Reading::max);
    hand.now.inspection.zoom = {1, 2};
    hand.now.inspection.ruler.back().at = {0.1, 0, 0.2};
    Lesson lesson(hand.now.settings);
    lesson.view.inspection = hand.now.inspection;
    lesson.steps.push_back({.settings = hand.now.settings, .inspection = hand.now.inspection});
    const Lesson again = parse_lesson(lesson_text(lesson), "file");
    EXPECT_EQ(again.view.inspection, hand.now.inspection);
    EXPECT_EQ(again.steps.at(0).inspection, hand.now.inspection);
}

}  // namespace
}  // namespace spinlab::test
