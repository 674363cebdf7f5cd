// The window tells where a run is only approximate, and what else must be known about its motion.

#include <gmock/gmock.h>

#include <QApplication>

#include "app/window/map/map_area.hpp"
#include "app/window/map/map_panel.hpp"
#include "app/window/motion/timeline.hpp"
#include "app/window/stage/stage_view.hpp"
#include "tests/support/doubtful_runs.hpp"
#include "tests/window/support/user.hpp"

namespace spinlab::test {
namespace {
using namespace window;
using testing::HasSubstr;

/// Its runs are approximate in this stretch, unless the puck is slower than it is at first.
void open_doubtful_puck(User& user, Range stretch) {
    const Lesson lesson(doubtful_puck([stretch](const Settings& settings) {
        if (settings["v"] < 1) return Doubts();
        return Doubts{approximate_between(stretch.low, stretch.high), "The motion is open."};
    }));
    user.window.lecture().open(lesson, {}, lesson);
    std::ignore = user.run();
    std::ignore = user.window.screenshot();
}

int amber_on_timeline(User& user, double from, double to) {
    auto& timeline = user.find<Timeline>();
    const int left = qRound(timeline.x_of(from));
    return pixels_of(Colour::amber,
                     timeline.grab({left, 0, qRound(timeline.x_of(to)) - left, timeline.height()}).toImage());
}

TEST(ApproximateStretch, IsMarkedOnTheTimelineUnlessTheResultIsHidden) {
    User user("sphere");
    open_doubtful_puck(user, {0.5, 1.5});
    EXPECT_GT(amber_on_timeline(user, 0.5, 0.6), 100);
    EXPECT_EQ(amber_on_timeline(user, 0, 0.49) + amber_on_timeline(user, 1.51, 2), 0);
    user.press(Qt::Key_H);
    EXPECT_EQ(amber_on_timeline(user, 0, 2), 0);
}

TEST(ApproximateStretch, ThatIsShorterThanAPixelStillHasItsWord) {
    User user("sphere");
    open_doubtful_puck(user, {1, 1.00001});
    EXPECT_GT(amber_on_timeline(user, 0.8, 0.99), 100);
}

TEST(ApproximateStretch, IsToldOverThePictureWithTheForcesOff) {
    User user("sphere");
    open_doubtful_puck(user, {0.5, 1.5});
    ASSERT_FALSE(user.session().view.options().free_body);
    EXPECT_THAT(
        user.find<StageView>().accessibleDescription().toStdString(),
        testing::AllOf(HasSubstr("The motion is open."), HasSubstr("0.5 s to 1.5 s the motion is approximate")));
}

TEST(ApproximateStretch, KeepsItsOutcomeOnTheMapAndIsNamedThere) {
    User user("sphere");
    open_doubtful_puck(user, {0.5, 1.5});
    user.session().view.set_panel(Panel::map);
    QApplication::processEvents();
    user.find<MapPanel>().settle();
    const MapShading& shading = user.find<MapPanel>().state().shading().value();
    EXPECT_THAT(shading.summary().toStdString(), testing::AllOf(HasSubstr("to 4"), testing::EndsWith("approximate")));
    EXPECT_THAT(shading.text_of(shading.map().at(0, 0)), testing::Not(HasSubstr("approximate")));
    EXPECT_THAT(user.find<MapArea>("map").reading(), testing::EndsWith("m/s (approximate)"));
}

}  // namespace
}  // namespace spinlab::test
