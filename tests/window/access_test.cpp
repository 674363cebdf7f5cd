// What holds for every control, in every scene and panel.

#include <gmock/gmock.h>

#include <QAbstractSlider>
#include <QAccessible>
#include <QComboBox>
#include <QLineEdit>
#include <QScrollBar>
#include <set>

#include "app/lessons/typed/typed_settings.hpp"
#include "app/window/lab/data_panel.hpp"
#include "app/window/lab/fit_tab.hpp"
#include "tests/support/paths.hpp"
#include "tests/window/support/user.hpp"

namespace spinlab::test {
namespace {
using namespace window;

bool is_control(const QWidget* widget) {
    return qobject_cast<const QAbstractButton*>(widget) || qobject_cast<const QLineEdit*>(widget) ||
           qobject_cast<const QComboBox*>(widget) ||
           (qobject_cast<const QAbstractSlider*>(widget) && !qobject_cast<const QScrollBar*>(widget));
}

/// On Unix, a drop-down gives its value as its name, and is called by its label.
QString spoken_label_of(QComboBox& box) {
    const auto labels = QAccessible::queryAccessibleInterface(&box)->relations(QAccessible::Label);
    return labels.isEmpty() ? QString() : labels.front().first->text(QAccessible::Name);
}

void expect_named_and_reachable(QWidget& window) {
    for (QWidget* widget : window.findChildren<QWidget*>()) {
        if (!widget->isVisible() || !is_control(widget)) continue;
        SCOPED_TRACE(widget->metaObject()->className() + (" " + widget->objectName().toStdString()));
        const QAccessibleInterface* spoken = QAccessible::queryAccessibleInterface(widget);
        EXPECT_FALSE(widget->accessibleName().isEmpty() && spoken->text(QAccessible::Name).isEmpty());
        auto* box = qobject_cast<QComboBox*>(widget);
        EXPECT_TRUE(!box || !spoken_label_of(*box).isEmpty());
        const auto* button = qobject_cast<QAbstractButton*>(widget);
        // Within a group, Tab reaches one button and the arrow keys the others.
        EXPECT_TRUE((widget->focusPolicy() & Qt::TabFocus) != 0 || (button && button->group()));
    }
}

TEST(Access, EveryControlHasANameAndTakesTheKeyboardAndAllFitsAProjector) {
    set_look({.projector = true});
    User user("sphere");
    for (const Topic* topic : builtin_topics()) {
        const Topic& scene = *topic;
        user.session().document.choose_topic(scene);
        for (std::size_t panel = 0; panel < panel_names.size(); ++panel) {
            SCOPED_TRACE(std::string(scene.name) + " " + std::string(panel_names.at(panel)));
            user.session().view.set_panel(static_cast<Panel>(panel));
            QApplication::processEvents();
            expect_named_and_reachable(user.window);
            EXPECT_EQ(user.window.size(), QSize(1280, 720));
        }
    }
    set_look({});
}

TEST(Access, ControlsGrowWithTheTextOfAProjector) {
    User user("sphere");
    set_look({.projector = true, .zoom = 1.5});
    user.window.resize(1920, 1080);
    std::ignore = user.window.screenshot();
    for (const QSlider* slider : user.window.findChildren<QSlider*>()) {
        EXPECT_TRUE(!slider->isVisible() || slider->height() >= slider->sizeHint().height())
            << slider->objectName().toStdString();
    }
    set_look({});
}

TEST(Access, TheChoicesOfAFitAreNotCutOffInANarrowPanel) {
    Session session(Settings(scene_named("incline")));
    FitTab page(session);
    page.show();
    for (const int width : {900, 260}) {
        page.resize(width, 200);
        QTest::qWait(20);
        QList<QCheckBox*> boxes = page.findChildren<QCheckBox*>();
        boxes.removeIf([](const QCheckBox* box) { return box->isHidden(); });
        EXPECT_EQ(boxes.at(0)->y() == boxes.at(1)->y(), width == 900);
        for (const QCheckBox* box : boxes) EXPECT_GE(box->width(), box->sizeHint().width()) << width;
    }
}

TEST(Access, TheDataPanelsDropDownsAreCalledByTheirJobAndNotByTheirValue) {
    User user("sphere");
    user.drop(source_path("resources/samples/simulated-ramp.spinlab"));
    std::ignore = user.window.screenshot();
    const QList<QComboBox*> boxes = user.find<DataPanel>().findChildren<QComboBox*>();
    EXPECT_GE(boxes.size(), 5);
    for (QComboBox* box : boxes) {
        const QAccessibleInterface* spoken = QAccessible::queryAccessibleInterface(box);
        EXPECT_EQ(spoken_label_of(*box).toStdString(), box->accessibleName().toStdString());
        EXPECT_FALSE(spoken->text(QAccessible::Description).contains('<'));
    }
}

TEST(Access, NoTwoCommandsShareAKey) {
    User user("sphere");
    std::set<QString> keys;
    for (const QAction* action : user.window.findChildren<QAction*>()) {
        for (const QKeySequence& key : action->shortcuts())
            EXPECT_TRUE(keys.insert(key.toString()).second) << key.toString().toStdString();
    }
}

TEST(Access, ThePictureSpeaksItsStateButNoHiddenResult) {
    User user("sphere");
    const auto spoken = [&] {
        user.find<StageView>().draw_now();
        return user.find<StageView>().accessibleDescription().toStdString();
    };
    EXPECT_THAT(spoken(), testing::AllOf(testing::HasSubstr("slipping"), testing::HasSubstr("m/s")));
    user.press(Qt::Key_H);
    EXPECT_THAT(spoken(), testing::Not(testing::HasSubstr("slipping")));
}

}  // namespace
}  // namespace spinlab::test
