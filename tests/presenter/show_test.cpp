#include <gmock/gmock.h>

#include "app/presenter/stills.hpp"
#include "tests/support/runs.hpp"

namespace spinlab::test {
namespace {

presenter::Show shown_with(const Settings& settings, bool concealed = false) {
    ViewOptions view(settings.topic());
    view.concealed = concealed;
    return {presenter::shown_run_of(settings), view};
}

Settings drawn_parts(const std::string& parts, const std::string& top = {}) {
    return parse_lesson("format = 2\n" + top + "\n[parts]\n" + parts, "a.spinlab").settings;
}

const std::string block_on_wedge = R"(
wedge = { kind = "plate", corners = [[-0.5, 0], [1, 0], [-0.5, 0.8]], mass = 1 }
block = { kind = "block", at = [0, 0.646666666667], size = [0.3, 0.2], mass = 1, angle = '-atan(0.8/1.5)' }
)";

TEST(Concealment, LeavesTheRopeButNotWhatItsColourTells) {
    const presenter::Show show = shown_with(settings_of("atwood", "rope_mu=0.01"), true);
    EXPECT_EQ(show.results(), nullptr);
    const figure::Moment now = show.moment(0.1);
    ASSERT_EQ(now.picture.lines.size(), 1);
    EXPECT_EQ(now.picture.lines.front().colour, Colour::rope);
    EXPECT_FALSE(now.picture.lines.front().dashed);
    EXPECT_TRUE(now.readouts.empty() && now.state.text.empty() && now.picture.arrows.empty() &&
                show.subject().keys.empty());
}

TEST(Concealment, HidesWhereASpoolsStringPoints) {
    const auto dashed_lines = [](bool concealed) {
        return std::ranges::count(shown_with(settings_of("spool"), concealed).moment(0).picture.lines,
                                  load_colour::applied, &Line::colour);
    };
    EXPECT_EQ(dashed_lines(false), 1);
    EXPECT_EQ(dashed_lines(true), 0);
}

TEST(State, SaysWhatOneWouldSay) {
    const auto state_of = [](const Settings& settings, double t) { return shown_with(settings).moment(t).state.text; };
    EXPECT_EQ(state_of(settings_of("sphere", "spin=0 v0x=0 v0y=0"), 1), "at rest");
    EXPECT_EQ(state_of(settings_of("sphere", "spin=0 v0x=1 v0y=0"), 1), "rolling");
    EXPECT_EQ(state_of(settings_of("sphere", "height=2"), 0.1), "airborne");
    const std::string pucks = R"(
one = { kind = "disc", at = [0, 0], radius = 0.1, mass = 1, velocity = [1, 0], restitution = 1 }
two = { kind = "disc", at = [1, 0], radius = 0.1, mass = 1 }
)";
    EXPECT_EQ(state_of(drawn_parts(pucks, "[sliders]\ng = 0"), 0.1), "");
}

TEST(DrawnMechanism, ShowsTheSpinOfAWedgeThatOnlySlidesAsZero) {
    const presenter::Show show = shown_with(
        drawn_parts(block_on_wedge + "floor = { kind = 'track', from = [-20, 0], to = [20, 0] }", "duration = 0.5"));
    const presenter::ShownRun& shown = *show.results();
    const auto spin = std::ranges::find(shown.columns, "wedge_omega", &Column::name) - shown.columns.begin();
    for (const double t : shown.sample_times) {
        EXPECT_EQ(shown.clean_row(t).at(spin), Cell(0.0));
        EXPECT_TRUE(shown.clean_picture(t).bodies.back().spin.isZero(0));
    }
    EXPECT_THAT(show.plotted(), testing::ElementsAre("wedge_speed", "block_speed"));
}

TEST(DrawnMechanism, IsFramedOnItsActionAndHasNoResultOfWhatFallsOff) {
    const presenter::Show show = shown_with(
        drawn_parts(block_on_wedge + "floor = { kind = 'track', from = [-9, 0], to = [9, 0] }", "duration = 20"));
    EXPECT_LT(still_of(show, 0, {1280, 720}).lens.pixel(), 1.0 / 100);
    EXPECT_THAT(show.headline(), testing::Each(testing::Not(testing::HasSubstr("speed"))));
}

TEST(DrawnMechanism, FirstPlotsWhatChanges) {
    const presenter::Show show = shown_with(drawn_parts(R"(
cart = { kind = "block", at = [0, 0], size = [0.4, 0.2], mass = 1 }
rail = { kind = "guide", joins = "cart" }
rod = { kind = "rod", from = [0, 0], to = [1, 0], mass = 1 }
hinge = { kind = "pin", joins = ["cart", "rod"], at = [0, 0] }
)"));
    EXPECT_THAT(show.plotted(),
                testing::AllOf(testing::Contains("cart_speed"), testing::Contains(testing::StartsWith("rod_"))));
}

}  // namespace
}  // namespace spinlab::test
