#include <gmock/gmock.h>

#include <QComboBox>
#include <QDialog>
#include <QProgressDialog>
#include <numbers>

#include "app/window/controls/fields.hpp"
#include "app/window/support/words.hpp"
#include "tests/window/support/rigged_scene.hpp"
#include "tests/window/support/user.hpp"

namespace spinlab::test {
namespace {
using namespace window;
using testing::HasSubstr;

void fill_in_problem(User& user, QWidget& dialog, const QString& free, const QString& wanted) {
    auto& settings = user.find<QComboBox>("free", &dialog);
    settings.setCurrentIndex(settings.findData(free));
    user.find<QComboBox>("wanted_word", &dialog).setCurrentText(wanted);
    user.find<QLineEdit>("wanted_number", &dialog).setText(wanted);
}

/// The key is posted, so that the dialogs which it opens can be answered in their turn.
void ask_to_solve(User& user, const QString& free, const QString& wanted) {
    user.answer([&user, free, wanted](QWidget& dialog) {
        fill_in_problem(user, dialog, free, wanted);
        QApplication::postEvent(&dialog, new QKeyEvent(QEvent::KeyPress, Qt::Key_Return, {}));
    });
}

/// Waits for the reason why the dialog is still open, and keeps it as the user's message.
void read_reason_and_leave(User& user) {
    user.answer([&user](QWidget& dialog) {
        user.message = user.find<ProblemLabel>({}, &dialog).text();
        if (user.message.isEmpty()) return read_reason_and_leave(user);
        QTest::keyClick(&dialog, Qt::Key_Escape);
    });
}

TEST(SolveFor, AResultMovesTheSliderInOneStepThatCanBeUndone) {
    User user("seesaw", "m1=30 d1=1.6 d2=0.9 m2=45");
    ask_to_solve(user, "m2", "0");
    User::click(user.find<QAbstractButton>("solve_start_alpha"));
    EXPECT_NEAR(user.setting("m2"), 30 * 1.6 / 0.9, 1e-10);
    EXPECT_EQ(outcome_of(user.run(), "side"), Cell("balanced"));
    user.choose("undo");
    EXPECT_EQ(user.setting("m2"), 45);
    EXPECT_FALSE(user.session().document.can_undo());
}

TEST(SolveFor, TakesTheNearestOfSeveralAndSaysSo) {
    User user("atwood", "m1=3 m2=2 pulley_mass=0 g=10 drop=0.5");
    ask_to_solve(user, "m1", "1");
    user.dismiss_message();
    user.find<QAbstractButton>("solve_land_time").setFocus();
    user.press(Qt::Key_Space);
    EXPECT_NEAR(user.setting("m1"), 22.0 / 9, 1e-10);
    EXPECT_THAT(user.message.toStdString(), testing::AllOf(HasSubstr("nearest"), HasSubstr("1.63636")));
}

TEST(SolveFor, StopsOnTheSideOfABoundaryWhereTheWordHolds) {
    User user("ladder", "angle=50 mu=0.1");
    ask_to_solve(user, "mu", qt(word_for(Regime::holding).label));
    user.dismiss_message();
    user.choose("solve");
    EXPECT_NEAR(user.setting("mu"), 0.5 / std::tan(50 * std::numbers::pi / 180), 1e-10);
    EXPECT_EQ(outcome_of(user.run(), "start_regime"), Cell("holding"));
}

TEST(SolveFor, TakesAnAngleInDegrees) {
    User user("sphere", "spin=0 v0x=1");
    ask_to_solve(user, "v0y", "60");
    User::click(user.find<QAbstractButton>("solve_final_heading"));
    EXPECT_NEAR(user.setting("v0y"), std::numbers::sqrt3, 1e-10);
}

TEST(SolveFor, WithoutASolutionTheDialogStaysAndNothingChanges) {
    User user("atwood");
    ask_to_solve(user, "m1", "20");
    read_reason_and_leave(user);
    User::click(user.find<QAbstractButton>("solve_acceleration"));
    EXPECT_THAT(user.message.toStdString(), HasSubstr("no solution"));
    EXPECT_FALSE(user.session().document.can_undo());
}

TEST(SolveFor, CanBeCancelledInTheMiddleOfARun) {
    RiggedScene rig("atwood");
    User user("atwood");
    user.session().document.change(rig.settings());
    user.session().runner.settle();
    rig.hold(true);
    QTimer canceller;
    canceller.callOnTimeout([] {
        if (auto* progress = qobject_cast<QProgressDialog*>(QApplication::activeModalWidget())) progress->cancel();
    });
    ask_to_solve(user, "m1", "1");
    read_reason_and_leave(user);
    canceller.start(10);
    user.choose("solve");
    EXPECT_THAT(user.message.toStdString(), HasSubstr("not finished"));
    EXPECT_EQ(user.session().document.settings(), rig.settings());
}

}  // namespace
}  // namespace spinlab::test
