// What a textbook asks of a figure, and the panels that say why it moves so.

#include <gmock/gmock.h>

#include <QAccessible>

#include "app/figure/apart/balances.hpp"
#include "app/figure/text/font.hpp"
#include "app/lessons/typed/typed_settings.hpp"
#include "app/window/controls/slider.hpp"
#include "app/window/panels/momentum_panel.hpp"
#include "app/window/plots/plot_chart.hpp"
#include "app/window/support/words.hpp"
#include "tests/window/support/lecturer.hpp"

namespace spinlab::test {
namespace {
using namespace window;
using figure::Balance;
using testing::HasSubstr;

Picture picture_on_show(User& user) { return user.session().show().moment(user.session().clock.time()).picture; }

/// Throws if it is not drawn.
Arrow arrow_named(const Picture& picture, const std::string& symbol) {
    for (const Arrow& arrow : picture.arrows) {
        if (arrow.symbol == symbol) return arrow;
    }
    throw std::runtime_error("the picture has no " + symbol);
}

std::vector<std::string> labels_of(const Picture& picture) {
    std::vector<std::string> texts(picture.labels.size());
    std::ranges::transform(picture.labels, texts.begin(), &Label::text);
    return texts;
}

TEST(Figure, DrawsTheLeverArmsOfAChosenBodyAboutThePointThatThePanelSpeaksOf) {
    Lecturer user("ladder");
    user.show(settings_of("ladder", "angle=60 length=4 mu=1"), 0);
    const auto arms = [&] {
        std::vector<double> lengths;
        for (const LeverArm& arm : picture_on_show(user).lever_arms) {
            EXPECT_NEAR((arm.foot - arm.pivot).norm(), arm.length, 1e-12);
            EXPECT_NEAR((arm.foot - arm.pivot).dot(arm.foot - arm.force_at), 0, 1e-12);
            lengths.push_back(arm.length);
        }
        return lengths;
    };
    const auto are = [](const std::vector<double>& lengths) {
        return testing::Pointwise(testing::DoubleNear(1e-9), lengths);
    };
    EXPECT_THAT(arms(), testing::IsEmpty());
    user.press(Qt::Key_C);
    // About the middle: the wall's push, the friction and the floor's push.
    EXPECT_THAT(arms(), are({std::sqrt(3.0), std::sqrt(3.0), 1}));
    // About the corner: the wall's push, the floor's push and the weight.
    user.session().view.set_panel(Panel::momentum);
    EXPECT_THAT(arms(), are({2 * std::sqrt(3.0), 2, 1}));
    user.press(Qt::Key_H);
    EXPECT_THAT(arms(), testing::IsEmpty());
}

TEST(Figure, ShowsAMechanismsSlopeAndTheAngleAndLeverArmOfItsPendulum) {
    const Lesson lesson = parse_lesson(R"(format = 2
[parts]
ramp = { kind = "track", from = [-3, 3], to = [-1, 1] }
ball = { kind = "disc", on = "ramp", along = 0.5, radius = 0.1, mass = 1 }
stick = { kind = "rod", from = [0, 3], to = [1, "3 - 3^0.5"], mass = 1 }
hinge = { kind = "pin", joins = "stick", at = [0, 3] }
)",
                                       "a.spinlab");
    Lecturer user("ladder");
    user.window.lecture().open(lesson, {}, lesson);
    user.lay_out();
    EXPECT_THAT(labels_of(picture_on_show(user)), testing::UnorderedElementsAre("θ = 45°", "φ = 30°"));
    user.session().view.inspect(&Inspection::body, "stick");
    const std::vector<LeverArm> arms = picture_on_show(user).lever_arms;
    ASSERT_EQ(arms.size(), 1U);
    EXPECT_NEAR(arms.front().length, 0.5, 1e-12);
}

TEST(Figure, ResolvesTheSpinOfALaunchedBallUnlessTheForcesAreOn) {
    Lecturer user("sphere");
    user.show(settings_of("sphere", "spin=10 spin_phi=60"), 0);
    EXPECT_NEAR(arrow_named(picture_on_show(user), "ω_z").value.norm(), 5, 1e-12);
    user.press(Qt::Key_B);
    EXPECT_THROW(arrow_named(picture_on_show(user), "ω_z"), std::runtime_error);
}

TEST(Figure, IsSetInAFontThatHasTheMeasuresOfItsLayout) {
    QFont font(qt(figure::font_family));
    font.setPixelSize(512);
    font.setKerning(false);
    font.setHintingPreference(QFont::PreferNoHinting);
    for (const bool is_italic : {false, true}) {
        font.setItalic(is_italic);
        const figure::Span span{"Weight mg = 19.6 N, größer als μθω² − × ↻ ∥", figure::Span::Level::base, is_italic};
        EXPECT_NEAR(QFontMetricsF(font).horizontalAdvance(qt(span.text)), width_of(span, 512), 4);
    }
}

TEST(Figure, OneKeyStandsTheBodiesApartInTheWorkbenchToo) {
    Lecturer user("heavy_pulley");
    user.press(Qt::Key_W);
    user.press(Qt::Key_A);
    EXPECT_TRUE(user.stage().isVisible());
    user.session().runner.settle();
    EXPECT_EQ(user.session().show().subject().apart.size(), 3);
    user.choose("place_rod");
    EXPECT_TRUE(user.find<BenchView>().isVisible());
}

TEST(Figure, IsDarkInADarkThemeButLightWhenExported) {
    for (const char* topic : {"sphere", "ladder", "grain"}) {
        User user("top");
        user.session().document.choose_topic(topic_named(topic));
        set_look({.dark = true});
        const auto lightness = [](const QImage& image) {
            return image.scaled(1, 1, Qt::IgnoreAspectRatio, Qt::SmoothTransformation).pixelColor(0, 0).lightness();
        };
        (void)user.window.screenshot();
        EXPECT_LT(lightness(user.window.canvas().grab().toImage()), 80) << topic;
        const QImage exported = user.window.canvas().image(0, {860, 520});
        set_look({});
        EXPECT_EQ(exported, user.window.canvas().image(0, {860, 520})) << topic;
    }
}

TEST(Figure, IsSquareOnUntilTheObliqueViewIsAskedFor) {
    Lecturer user("ladder");
    user.show(settings_of("ladder", "angle=45"), 0);
    const auto slope = [&] {
        user.stage().draw_now();
        return QLineF(user.stage().place_of({0, 0, 0}), user.stage().place_of({1, 0.2, 1})).angle();
    };
    EXPECT_NEAR(slope(), 45, 0.1);
    user.press(Qt::Key_O);
    EXPECT_GT(std::abs(slope() - 45), 1);
}

TEST(Figure, AClickChoosesABodyForItsDiagramAndItsPlots) {
    Lecturer user("incline");
    user.session().view.set_panel(Panel::plots);
    user.show(settings_of("incline"), 0.8);
    (void)user.window.screenshot();
    const RigidBody ring = picture_on_show(user).bodies.at(3);
    QTest::mouseClick(&user.stage(), Qt::LeftButton, {}, user.stage().place_of(ring.centre).toPoint());
    const Picture shot = picture_on_show(user);
    EXPECT_EQ(user.session().chosen_body(), 3U);
    EXPECT_EQ(arrow_named(shot, "m_4g").from, ring.centre);
    EXPECT_NEAR(arrow_named(shot, "m_4g sin θ").value.norm(), 9.81 * std::sin(qDegreesToRadians(25.0)), 1e-12);
    EXPECT_THAT(user.find<QWidget>("chart").accessibleDescription().toStdString(), HasSubstr("ring: spin"));
    QTest::mouseClick(&user.stage(), Qt::LeftButton, {}, {3, 3});
    EXPECT_FALSE(user.session().chosen_body());
}

TEST(Projector, FoldsAllButTheKeptSlidersAndOneKeyShowsThePictureAlone) {
    Lecturer user("incline");
    user.use_projector();
    EXPECT_FALSE(user.window.scenes().isVisible());
    EXPECT_TRUE(user.find<Slider>("mu").isVisible());
    EXPECT_EQ(user.window.findChild<Slider*>("v0"), nullptr);
    user.choose("picture_alone");
    user.lay_out();
    EXPECT_EQ(user.stage().size(), user.window.size());
    user.choose("picture_alone");
    user.choose("fold");
    user.lay_out();
    EXPECT_TRUE(user.find<Slider>("v0").isVisible());
}

TEST(Results, StayInViewWhenMoreIsOpened) {
    Lecturer user("incline");
    User::click(user.find<QToolButton>("more"));
    user.lay_out();
    const QWidget& result = user.find<QWidget>("ring_time");
    EXPECT_EQ(result.visibleRegion().boundingRect(), result.rect());
}

TEST(Inertia, CanBeTypedAsTheTextbookGivesIt) {
    Lecturer user("sphere");
    user.show(settings_of("sphere", "mass=2 radius=0.5"), 0);
    User::click(user.find<QToolButton>("more"));
    User::type(user.find<NumberField>("beta_inverse"), "2/3");
    EXPECT_NEAR(user.setting("beta"), 1.5, 1e-15);
    User::type(user.find<NumberField>("beta_inertia"), "0.2");
    EXPECT_NEAR(user.setting("beta"), 2.5, 1e-15);
    User::type(user.find<NumberField>("beta_inertia"), "0");
    EXPECT_NEAR(user.setting("beta"), 2.5, 1e-15);
}

TEST(Sliders, TellAScreenReaderTheirValueAndNotTheirSteps) {
    Lecturer user("incline");
    QAccessibleValueInterface* spoken =
        QAccessible::queryAccessibleInterface(&user.find<Slider>("mu"))->valueInterface();
    ASSERT_NE(spoken, nullptr);
    EXPECT_EQ(spoken->currentValue().toDouble(), 0.3);
    spoken->setCurrentValue(0.25);
    EXPECT_EQ(user.setting("mu"), 0.25);
}

TEST(EnergyShares, ShowTheRingWithHalfInItsSpinAndTheBallWithTwoSevenths) {
    Lecturer user("incline");
    user.session().view.set_panel(Panel::energy);
    user.show(settings_of("incline"), 0.8);
    (void)user.window.screenshot();
    const std::string said =
        user.find<QWidget>("energy", &user.find<QStackedWidget>("panels")).accessibleDescription().toStdString();
    EXPECT_THAT(said, HasSubstr("ring has 50 %"));
    EXPECT_THAT(said, HasSubstr("sphere has 28.6 %"));
}

TEST(Momentum, OfASkiddingBallStaysAboutAPointOfTheFloor) {
    Lecturer user("sphere");
    user.session().view.set_panel(Panel::momentum);
    user.show(settings_of("sphere", "spin=0 v0x=3 v0y=0 mass=2 radius=0.1"), 0.2);
    const auto said = [&] { return user.find<MomentumPanel>().accessibleDescription().toStdString(); };
    EXPECT_THAT(said(), HasSubstr("L is 0.600"));
    user.session().view.inspect(&Inspection::pivot, 1);
    EXPECT_THAT(said(), HasSubstr("At the start, L was 0"));
    user.press(Qt::Key_H);
    EXPECT_THAT(said(), HasSubstr("hidden"));
}

TEST(Momentum, OfASeesawIsItsInertiaTimesItsSpin) {
    const auto motion = run_of("seesaw", "m1=40 d1=1.5 m2=30 d2=1 plank_mass=12 plank_length=4");
    const Picture picture = motion->picture(0.1, 0);
    const presenter::Turning whole =
        presenter::turnings_of(picture.bodies, picture.pivots.at(0).at, -Vector3::UnitY()).back();
    EXPECT_NEAR(whole.inertia, 90 + 30 + 16, 1e-9);
    EXPECT_NEAR(whole.spin.value_or(0), number_at(*motion, "omega", 0.1), 1e-9);
    EXPECT_NEAR(whole.kinetic_energy, whole.angular_momentum * whole.angular_momentum / 2 / whole.inertia, 1e-9);
}

void expect_to_add_up(const Balance& balance) {
    double sum = 0;
    double largest = 0;
    for (const Balance::Term& term : balance.terms) {
        sum += term.value;
        largest = std::max(largest, std::abs(term.value));
    }
    EXPECT_NEAR(sum, balance.sum, 1e-12 * largest);
    EXPECT_NEAR(balance.inertia.value_or(1) * balance.rate, balance.sum, 6e-4 * largest);
}

TEST(Newton, AddsUpAsItIsShown) {
    int count = 0;
    for (const Scene& scene : catalogue()) {
        for (const Preset& preset : scene.presets) {
            const auto motion = run(scene.settings_for(preset));
            SCOPED_TRACE(std::string(scene.name) + " " + std::string(preset.name));
            for (const RigidBody& body : motion->picture(0.13 * motion->end(), 0).bodies) {
                for (const Balance& balance : figure::balances_of(body)) {
                    expect_to_add_up(rounded_together(balance));
                    ++count;
                }
            }
        }
    }
    EXPECT_GT(count, 150);
}

TEST(Plots, RunAlongAnyColumn) {
    Lecturer user("incline");
    user.session().view.set_panel(Panel::plots);
    user.session().view.inspect(&Inspection::abscissa, "ring_s");
    (void)user.window.screenshot();
    const auto& chart = dynamic_cast<const PlotChart&>(user.find<QWidget>("chart"));
    const QCPAxisRect& area = *chart.axisRect();
    EXPECT_EQ(area.axis(QCPAxis::atBottom)->label(), "ring: distance");
    EXPECT_EQ(area.axis(QCPAxis::atLeft)->label(), "velocity");
    // A rolling ring has v² = g s sin θ.
    const auto& curve = dynamic_cast<const QCPCurve&>(*area.plottables().at(3));
    ASSERT_GT(curve.data()->size(), 10);
    for (const QCPCurveData& point : *curve.data())
        EXPECT_NEAR(point.value * point.value, 9.81 * point.key * std::sin(qDegreesToRadians(25.0)), 1e-8);
}

}  // namespace
}  // namespace spinlab::test
