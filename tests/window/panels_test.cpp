#include <gmock/gmock.h>

#include "app/window/panels/energy_panel.hpp"
#include "app/window/panels/theory_panel.hpp"
#include "app/window/plots/plot_chart.hpp"
#include "app/window/plots/plot_panel.hpp"
#include "app/window/plots/plot_style.hpp"
#include "scenes/language/text.hpp"
#include "tests/support/files.hpp"
#include "tests/window/support/user.hpp"

namespace spinlab::test {
namespace {
using namespace window;
using testing::HasSubstr;

constexpr std::string_view skidding_ball = "v0x=2 v0y=0 spin=0 mu=0.2 beta=2.5";

template <typename Widget>
Widget& open_panel(User& user, Panel panel) {
    user.session().view.set_panel(panel);
    QApplication::processEvents();
    user.find<Drawer>().settle();
    return user.find<Widget>();
}

QCustomPlot& settled_chart(User& user) {
    user.session().runner.settle();
    open_panel<PlotPanel>(user, Panel::plots).settle();
    return user.find<QCustomPlot>("chart");
}

void conceal_results(User& user) {
    ViewOptions options = user.session().view.options();
    options.concealed = true;
    user.session().view.set_options(options);
}

TEST(Plots, NumbersOnAShortAxisDoNotOverlap) {
    QCustomPlot plot;
    style_axis(*plot.yAxis, "m");
    plot.yAxis->setRange(-0.45, 0.45);
    plot.axisRect()->setAutoMargins(QCP::msNone);
    plot.axisRect()->setMargins({});
    plot.setViewport({0, 0, 300, 2 * plot.fontMetrics().height()});
    // The ticks are chosen for the layout before.
    plot.replot();
    plot.replot();
    EXPECT_THAT(plot.yAxis->tickVectorLabels(), testing::ElementsAre("−0.4 m", "", "", "", "0.4 m"));
}

TEST(Plots, SpeedAndRimSpeedMeetAtFiveSeventhsAndAGhostKeepsItsOwn) {
    User user("sphere", skidding_ball);
    const auto last_of = [&](int graph) {
        return std::prev(settled_chart(user).graph(graph)->data()->constEnd())->value;
    };
    EXPECT_NEAR(last_of(0), 2 * 5.0 / 7, 1e-10);
    EXPECT_NEAR(last_of(1), 2 * 5.0 / 7, 1e-10);
    user.session().document.pin_ghost(user.session().document.settings());
    user.session().document.drag({{"v0x", 1}});
    ASSERT_EQ(settled_chart(user).graphCount(), 6);
    EXPECT_NEAR(last_of(0), 2 * 5.0 / 7, 1e-10);
    EXPECT_NEAR(last_of(3), 5.0 / 7, 1e-10);
    conceal_results(user);
    EXPECT_EQ(settled_chart(user).graphCount(), 0);
}

TEST(Plots, AChosenForceGetsItsOwnPlotAndDropsSharplyWhenTheBallRolls) {
    User user("sphere", skidding_ball);
    settled_chart(user);
    QMenu& menu = *user.find<QToolButton>("plot_choice").menu();
    menu.popup({});
    user.choose("plot_friction");
    menu.close();
    const QCustomPlot& chart = settled_chart(user);
    EXPECT_EQ(chart.axisRectCount(), 2);
    const auto after = chart.graph(3)->data()->findBegin(user.run().time_of("roll").value(), false);
    EXPECT_EQ(after->value, 0);
    EXPECT_NEAR(std::prev(after)->value, 0.2 * user.setting("g") * user.setting("mass"), 1e-10);
    EXPECT_NEAR(std::prev(after)->key, after->key, 1e-12);
}

TEST(Plots, ACrowdOfSwingingGhostsIsDrawnThinUnderThePresentRun) {
    User user("top");
    const auto wide_curves = [&] {
        const QCustomPlot& chart = settled_chart(user);
        int count = 0;
        for (int i = 0; i < chart.graphCount(); ++i) count += chart.graph(i)->pen().widthF() > 0 ? 1 : 0;
        return count;
    };
    ViewOptions options = user.session().view.options();
    options.plotted = {"qw", "qx", "qy", "qz", "wx", "wy", "wz"};
    user.session().view.set_options(options);
    const auto top = [](const char* momentum) { return settings_of("top", momentum, 20); };
    user.session().document.change(top("lz=12"));
    user.session().document.set_ghosts({top("lz=11")});
    EXPECT_EQ(wide_curves(), 14);
    user.session().document.set_ghosts({top("lz=11"), top("lz=11.5"), top("lz=12.5"), top("lz=13")});
    EXPECT_THAT(wide_curves(), testing::AllOf(testing::Ge(7), testing::Lt(28)));
}

TEST(Plots, DraggingAndKeysSetTheTime) {
    User user("flywheel");
    QCustomPlot& chart = settled_chart(user);
    const QCPAxis& time = *chart.axisRect(1)->axis(QCPAxis::atBottom);
    const double end = user.run().end();
    User::drag(chart, {time.coordToPixel(0.2 * end), 80}, {time.coordToPixel(0.6 * end), 80});
    EXPECT_NEAR(user.session().clock.time(), 0.6 * end, 0.01 * end);
    const double before = user.session().clock.time();
    user.press(Qt::Key_Right);
    EXPECT_GT(user.session().clock.time(), before);
}

TEST(Plots, AreExportedWhileThePanelIsClosed) {
    const TemporaryFolder folder;
    User user("atwood");
    for (const auto& [name, start] : {std::pair("plots.png", "\x89PNG"), {"plots.pdf", "%PDF"}}) {
        user.answer_with_enter();
        user.answer_with_file(folder / name);
        user.ask_to_export("plots");
        QFile file(QString::fromStdString(folder / name));
        ASSERT_TRUE(file.open(QIODevice::ReadOnly));
        EXPECT_EQ(file.read(4), start);
    }
    EXPECT_GT(pixels_of(Colour::teal, QImage(QString::fromStdString(folder / "plots.png"))), 1000);
}

TEST(EnergyBars, TwoSeventhsBecomeHeatAndTheTotalStays) {
    User user("sphere", skidding_ball);
    const auto& panel = open_panel<EnergyPanel>(user, Panel::energy);
    const double first = panel.bar(0).width();
    const QRectF total = panel.bar(5);
    user.session().clock.set_time(user.run().end());
    EXPECT_NEAR(panel.bar(3).width() / first, 2.0 / 7, 1e-9);
    EXPECT_NEAR(panel.bar(1).width() / panel.bar(0).width(), 2.0 / 5, 1e-9);
    EXPECT_NEAR(panel.bar(5).right(), total.right(), 1e-6);
    conceal_results(user);
    EXPECT_THAT(panel.accessibleDescription().toStdString(), HasSubstr("hidden"));
}

TEST(TheorySheet, SaysWhenAPremiseFailsAndHidesTheAnswer) {
    User user("sphere", skidding_ball);
    const auto& panel = open_panel<TheoryPanel>(user, Panel::theory);
    const auto verdict = [&] { return user.find<QLabel>("verdict").text().toStdString(); };
    EXPECT_THAT(verdict(), HasSubstr(rounded(2 / (0.2 * user.setting("g") * 3.5), 4)));
    EXPECT_THAT(verdict(), HasSubstr("digits agree"));
    user.session().document.drag({{"mu", 0}});
    user.session().runner.settle();
    user.find<Drawer>().settle();
    EXPECT_THAT(verdict(), HasSubstr("not rolling when the run ends"));
    EXPECT_THAT(verdict(), testing::Not(HasSubstr("simulated")));
    conceal_results(user);
    EXPECT_EQ(panel.findChild<QLabel*>("verdict"), nullptr);
}

}  // namespace
}  // namespace spinlab::test
