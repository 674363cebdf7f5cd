// What figures show of forces, held against the textbook.
#include <gmock/gmock.h>

#include "tests/figure/figure_judge.hpp"
#include "tests/support/runs.hpp"

namespace spinlab::test {
namespace {

using testing::Contains;
using testing::EndsWith;
using testing::IsSupersetOf;

figure::Figure diagram_of(const Settings& settings, bool ViewOptions::*option, double t = 0) {
    ViewOptions view(settings.topic());
    view.*option = true;
    return presenter::still_of({presenter::shown_run_of(settings), view}, t, {1280, 720});
}

Settings mechanism_of(const std::string& parts) {
    return parse_lesson("format = 2\n[parts]\n" + parts, "a.spinlab").settings;
}

/// Throws if there is none.
const figure::Item& arrow_of(const figure::Figure& drawn, std::string_view part, const std::string& symbol) {
    const figure::Item* arrow = arrow_in(drawn, part, symbol);
    if (!arrow) throw std::runtime_error("there is no " + symbol);
    return *arrow;
}

// With a = (m₂ − μ m₁) g / (m₁ + m₂ + M/2) = 0.12 g, the tensions are 0.64 g and 0.88 g.
TEST(Diagram, OfAHeavyPulleyShowsThatItsTensionsDiffer) {
    const figure::Figure drawn = diagram_of(settings_of("heavy_pulley"), &ViewOptions::apart, 0.4);
    const Vector2 first = span_of(arrow_of(drawn, "block", "T_1"));
    EXPECT_GT(first.x(), 25);
    EXPECT_NEAR(span_of(arrow_of(drawn, "weight", "T_2")).y() / first.x(), -0.88 / 0.64, 1e-9);
    EXPECT_TRUE(span_of(arrow_of(drawn, "pulley", "T_1")).isApprox(-first));
    EXPECT_THAT(texts_in(drawn), IsSupersetOf({"→  T1 − f = m1a1", "6.28 − 3.92 = 2 × 1.18", "↓  m2g − T2 = m2a2",
                                               "↻  (T2 − T1) r = Ipαp", "(8.63 − 6.28) × 0.1 = 0.02 × 11.8"}));
}

TEST(Diagram, BreaksAnArrowThatIsFarTooLongAndHollowsOneThatIsFarTooShort) {
    const figure::Figure drawn = diagram_of(mechanism_of(R"(
box = { kind = "block", at = [0, 0], size = [1, 1], mass = 1000 }
rail = { kind = "guide", joins = "box" }
one = { kind = "force", at = "box.right", force = [10, 0], symbol = "P" }
two = { kind = "force", at = "box.left", force = [-5, 0] }
three = { kind = "force", at = "box.top", force = [0.01, 0] }
)"),
                                            &ViewOptions::free_body);
    EXPECT_NEAR(span_of(arrow_of(drawn, "box", "P")).x() / span_of(arrow_of(drawn, "box", "F_2")).x(), -2, 1e-9);
    const figure::Item& weight = arrow_of(drawn, "box", "mg");
    EXPECT_LT(span_of(weight).y(), 360);
    EXPECT_NE(weight.paths[0].points.back(), weight.paths[2].points.front());
    EXPECT_THAT(texts_in(drawn), Contains("mg = 9810 N"));
    const figure::Item& slight = arrow_of(drawn, "box", "F_1");
    EXPECT_GT(span_of(slight).x(), 20);
    EXPECT_EQ(slight.paths.back().fill, drawn.theme.backdrop());
}

TEST(Diagram, DrawsTheLargerTorqueLonger) {
    const figure::Figure drawn = diagram_of(settings_of("seesaw", "m1=40 d1=1.5 m2=30 d2=1"), &ViewOptions::strobe);
    const auto length = [&](const std::string& symbol) {
        const figure::Item& arc = arrow_of(drawn, "", symbol);
        return figure::length_of(arc.paths[0].points) + (arc.paths[1].points[0] - arc.paths[0].points.back()).norm();
    };
    EXPECT_NEAR(length("τ_1") / length("τ_2"), 2, 0.01);
}

TEST(Diagram, OnASlopeResolvesTheWeight) {
    const Settings slope = mechanism_of(R"(
ramp = { kind = "track", from = [0, 3], to = [4, 0], mu = 0.25 }
box = { kind = "block", on = "ramp", along = 1, size = [0.4, 0.2], mass = 1, symbol = "M" }
)");
    EXPECT_THAT(texts_in(diagram_of(slope, &ViewOptions::apart)),
                IsSupersetOf(
                    {EndsWith("Mg sin θ − f = Ma"), EndsWith("5.89 − 1.96 = 1 × 3.92"), EndsWith("N − Mg cos θ = 0")}));
}

TEST(Diagram, OfACrowdLabelsOnlyTheChosenBody) {
    std::string parts = "floor = { kind = 'track', from = [-1, 0], to = [101, 0] }\n";
    for (int i = 0; i < 100; ++i)
        parts += "b" + std::to_string(i) + " = { kind = 'disc', at = [" + std::to_string(i) +
                 ", 0.3], radius = 0.3, mass = 1 }\n";
    const Settings crowd = mechanism_of(parts);
    presenter::Show show(presenter::shown_run_of(crowd), ViewOptions(crowd.topic()));
    show.options.free_body = true;
    const auto labels = [&] {
        return std::ranges::count(still_of(show, 1, {1280, 720}).items, figure::Item::Role::label, &figure::Item::role);
    };
    EXPECT_EQ(labels(), 0);
    show.options.inspection.body = "b50";
    EXPECT_EQ(labels(), 3);
}

}  // namespace
}  // namespace spinlab::test
