// What a textbook asks of a figure, and the panels that say why it moves so.

#include <gmock/gmock.h>

#include <QAccessible>

#include "app/window/controls/slider.hpp"
#include "app/window/panels/momentum_panel.hpp"
#include "app/window/panels/newton.hpp"
#include "app/window/picture/forms.hpp"
#include "app/window/plots/plot_chart.hpp"
#include "app/window/stage/overlay.hpp"
#include "tests/window/support/user.hpp"

namespace spinlab::test {
namespace {
using namespace window;
using testing::HasSubstr;

/// Leaves projector mode again, which is the whole application's.
struct Lecturer : User {
    using User::User;
    Lecturer(const Lecturer&) = delete;
    Lecturer& operator=(const Lecturer&) = delete;
    ~Lecturer() { window.set_projector(false); }

    StageView& stage() { return find<StageView>(); }
    void lay_out() {
        session().runner.settle();
        for (int pass = 0; pass < 4; ++pass) QApplication::processEvents();
    }
    void use_projector() {
        window.set_projector(true);
        window.showNormal();
        set_look({.projector = true});
        window.resize(1280, 720);
        lay_out();
    }
    void show(const Settings& settings, double t) {
        session().document.open(settings);
        lay_out();
        session().clock.set_time(t);
    }
};

void expect_clear_labels(const Shot& shot) {
    QImage image(shot.lens.size(), QImage::Format_RGB32);
    QPainter painter(&image);
    const std::vector<QRectF> labels = paint_shot(painter, shot, {RenderedView()});
    std::vector<Vector3> on_bodies;
    for (const Shape& shape : shot.picture.shapes) {
        if (!shape.body || shape.translucent) continue;
        add_outline(shape, on_bodies);
        on_bodies.push_back(shape.centre);
    }
    for (const QRectF& label : labels) {
        // A line of text has room above and below its letters.
        const QRectF letters = label.adjusted(0, label.height() / 7, 0, -label.height() / 7);
        EXPECT_TRUE(QRectF(image.rect()).contains(letters));
        EXPECT_EQ(std::ranges::count_if(labels, [&](const QRectF& other) { return other.intersects(letters); }), 1);
        EXPECT_TRUE(std::ranges::none_of(
            on_bodies, [&](const Vector3& point) { return letters.contains(shot.lens.project(point)); }));
    }
}

void expect_sound_layout(Lecturer& user) {
    user.lay_out();
    EXPECT_EQ(user.window.size(), QSize(1280, 720));
    if (look().projector) {
        EXPECT_GE(user.stage().width() * user.stage().height(), 0.4 * 1280 * 720);
    }
    for (const QScrollArea* area : user.window.findChildren<QScrollArea*>()) {
        if (!area->isVisible() || !area->widget()) continue;
        EXPECT_LE(area->widget()->width(), area->viewport()->width()) << area->accessibleName().toStdString();
    }
    expect_clear_labels(user.stage().shot());
}

TEST(Figure, HasRoomAndClearLabelsInEverySceneWithEveryPanel) {
    Lecturer user("sphere");
    for (const bool projector : {false, true}) {
        if (projector) user.use_projector();
        for (const Scene& scene : catalogue()) {
            user.show(Settings(scene), 0.3);
            for (std::size_t panel = 0; panel < panel_names.size(); ++panel) {
                SCOPED_TRACE(std::string(scene.name) + " " + std::string(panel_names.at(panel)) +
                             (projector ? " projector" : ""));
                user.session().view.set_panel(static_cast<Panel>(panel));
                user.choose("free_body");
                expect_sound_layout(user);
            }
        }
    }
}

TEST(Figure, DrawsTheLargerTorqueLonger) {
    Lecturer user("seesaw");
    user.show(settings_of("seesaw", "m1=40 d1=1.5 m2=30 d2=1"), 0);
    const Shot shot = user.stage().shot();
    std::vector<double> lengths;
    for (const auto& [arrow, points] : place_arrows(shot.picture, false, shot.scales)) {
        if (arrow.curl > 0) lengths.push_back(static_cast<double>(points.size() - 1) * (points[1] - points[0]).norm());
    }
    ASSERT_EQ(lengths.size(), 2U);
    EXPECT_NEAR(lengths[0] / lengths[1], 2, 1e-3);
}

TEST(Figure, IsSquareOnUntilTheObliqueViewIsAskedFor) {
    Lecturer user("ladder");
    user.show(settings_of("ladder", "angle=45"), 0);
    const auto slope = [&] {
        const Lens lens = user.stage().shot().lens;
        return QLineF(lens.project({0, 0, 0}), lens.project({1, 0.2, 1})).angle();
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
    const RigidBody ring = user.stage().shot().picture.bodies.at(3);
    QTest::mouseClick(&user.stage(), Qt::LeftButton, {}, user.stage().place_of(ring.centre).toPoint());
    const Shot shot = user.stage().shot();
    EXPECT_TRUE(shot.options.free_body);
    EXPECT_EQ(shot.picture.free_body.front().from, ring.centre);
    const auto downhill = std::ranges::find(shot.picture.free_body, "mg sin θ", &Arrow::symbol);
    ASSERT_NE(downhill, shot.picture.free_body.end());
    EXPECT_NEAR(downhill->value.norm(), 9.81 * std::sin(qDegreesToRadians(25.0)), 1e-12);
    EXPECT_THAT(user.find<QWidget>("chart").accessibleDescription().toStdString(), HasSubstr("ring: spin"));
    QTest::mouseClick(&user.stage(), Qt::LeftButton, {}, {3, 3});
    EXPECT_FALSE(user.stage().shot().options.free_body);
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
        user.find<QWidget>("energy", &user.find<QStackedWidget>()).accessibleDescription().toStdString();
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
    const Turning whole = turnings_of(picture.bodies, picture.pivots.at(0).at, -Vector3::UnitY()).back();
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
                std::ranges::for_each(balances_of(body), expect_to_add_up);
                count += static_cast<int>(balances_of(body).size());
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
