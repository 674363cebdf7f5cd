// Pushing and measuring, with real events.

#include <gmock/gmock.h>

#include <QLabel>
#include <QLineEdit>
#include <QMenu>

#include "app/window/motion/timeline.hpp"
#include "app/window/plots/plot_chart.hpp"
#include "app/window/stage/stage_view.hpp"
#include "scenes/mechanisms/pushes/pushes.hpp"
#include "tests/support/runs.hpp"
#include "tests/window/support/user.hpp"

namespace spinlab::test {
namespace {
using namespace window;

class HandsOnUser : public User {
public:
    using User::User;

    [[nodiscard]] StageView& stage() { return find<StageView>("stage"); }
    [[nodiscard]] QPointF place_of_body(const std::string& name) {
        stage().draw_now();
        return stage().place_of(std::ranges::find(session().clock.picture().bodies, name, &RigidBody::name)->centre);
    }
    void use(const QString& entry) {
        std::ignore = run();
        emit find<QMenu>("hand_menu").aboutToShow();
        find<QAction>(entry, &find<QMenu>("hand_menu")).trigger();
    }
    [[nodiscard]] std::vector<mechanism::PushedBlow> blows() {
        return mechanism::pushed_blows(session().document.settings());
    }
};

TEST(HandsOn, ADragOnABodyPushesItAndOneOnTheBackgroundMovesTheCamera) {
    HandsOnUser user("pendulum");
    const QPointF bob = user.place_of_body("bob");
    User::drag(user.stage(), bob, bob + QPointF(80, -30));
    EXPECT_GT(user.setting("theta"), 25);
    EXPECT_FALSE(user.stage().own_camera());
    user.press(Qt::Key_Z, Qt::ControlModifier);
    EXPECT_EQ(user.setting("theta"), 20);
    User::drag(user.stage(), {20, 200}, {90, 220});
    EXPECT_TRUE(user.stage().own_camera());
}

TEST(HandsOn, AFlickRedrawsTheFutureBeforeItIsLetGoAndStandsOnTheTimeline) {
    HandsOnUser user("pendulum");
    const double later = number_at(user.run(), "bob_x", 6);
    user.session().clock.set_time(4);
    const QPointF bob = user.place_of_body("bob");
    User::drag(user.stage(), bob, bob + QPointF(100, 0), [&] { EXPECT_NE(number_at(user.run(), "bob_x", 6), later); });
    EXPECT_EQ(user.run().time_of("blow"), 4);

    auto& timeline = user.find<Timeline>("timeline");
    User::drag(timeline, {timeline.x_of(4), 8}, {timeline.x_of(7), 8});
    EXPECT_NEAR(user.run().time_of("blow").value_or(0), 7, 0.05);
    User::drag(timeline, {timeline.x_of(7), 8}, {timeline.x_of(7), -200});
    EXPECT_THAT(user.blows(), testing::IsEmpty());
    for (int count = 0; count < 2; ++count) user.press(Qt::Key_Z, Qt::ControlModifier);
    EXPECT_EQ(user.run().time_of("blow"), 4);
}

TEST(HandsOn, TheKeysPushToo) {
    HandsOnUser user("heavy_pulley");
    user.session().clock.set_time(0.2);
    user.stage().setFocus();
    for (int count = 0; count < 2; ++count) {
        user.stage().draw_now();
        user.press(Qt::Key_Left, Qt::AltModifier);
    }
    ASSERT_EQ(user.blows().size(), 1U);
    EXPECT_LT(user.blows().front().impulse.x(), 0);
    user.use("hand_remove_blow");
    EXPECT_THAT(user.blows(), testing::IsEmpty());
}

TEST(HandsOn, AFormulaIsPlottedAndItsMaximumKeptAsAResult) {
    HandsOnUser user("sphere");
    user.answer([](QWidget& dialog) { User::type(*dialog.findChild<QLineEdit*>("formula"), "2 * speed"); });
    user.use("plot_formula");
    user.use("hand_mark_max_2 * speed");
    user.use("hand_cursors");
    std::ignore = user.run();
    EXPECT_THAT(user.find<QLabel>("marked").text().toStdString(), testing::HasSubstr("maximum of 2 * speed"));

    auto& chart = user.find<QCustomPlot>("chart");
    QWheelEvent wheel({300, 80}, {}, {}, {0, 240}, {}, {}, Qt::NoScrollPhase, false);
    ASSERT_TRUE(QTest::qWaitFor([&] { return chart.axisRectCount() == 2; }));
    chart.replot();
    QApplication::sendEvent(&chart, &wheel);
    const Range zoom = user.session().view.inspection().zoom.value_or(Range());
    EXPECT_NEAR(zoom.high - zoom.low, 2, 1e-9);
}

}  // namespace
}  // namespace spinlab::test
