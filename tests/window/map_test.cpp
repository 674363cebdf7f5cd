#include <gmock/gmock.h>

#include <QAbstractItemView>
#include <QApplication>
#include <QMouseEvent>

#include "app/window/map/map_area.hpp"
#include "app/window/map/map_panel.hpp"
#include "tests/support/files.hpp"
#include "tests/support/programs.hpp"
#include "tests/window/support/user.hpp"

namespace spinlab::test {
namespace {
using namespace window;

MapPanel& finished_map(User& user) {
    user.session().view.set_panel(Panel::map);
    QApplication::processEvents();
    user.find<MapPanel>().settle();
    return user.find<MapPanel>();
}

void pick_for_map(User& user, const char* box_name, const char* entry) {
    auto& box = user.find<QComboBox>(box_name);
    box.showPopup();
    box.view()->setCurrentIndex(box.model()->index(box.findData(entry), 0));
    QTest::keyClick(box.view(), Qt::Key_Return);
}

TEST(Map, PaintsSlippingAndRollingOnTheirSidesOfTheTextbooksLine) {
    User user("incline", "beta=1");
    finished_map(user);
    auto& area = user.find<MapArea>("map");
    const QImage image = area.grab().toImage();
    const auto pixels_near = [&](QPointF values, Colour colour) {
        return pixels_of(colour, image.copy(QRect(area.axes().place_of(values).toPoint() - QPoint(4, 4), QSize(9, 9))));
    };
    // A ring at 30° needs μ = tan 30° / 2 = 0.289.
    EXPECT_EQ(pixels_near({30, 0.34}, Colour::blue), 81);
    EXPECT_THAT(pixels_near({30, 0.24}, Colour::red), testing::AllOf(testing::Gt(30), testing::Lt(78)));
    QMouseEvent hover(QEvent::MouseMove, area.axes().place_of({30, 0.24}), QPointF(), Qt::NoButton, Qt::NoButton,
                      Qt::NoModifier);
    QApplication::sendEvent(&area, &hover);
    EXPECT_THAT(area.reading(), testing::EndsWith("slipping"));
}

TEST(Map, TheDotMovesByMouseAndKeysAndKeepsTheMap) {
    User user("sphere");
    const MapState& state = finished_map(user).state();
    auto& area = user.find<MapArea>("map");
    const SweepMap* before = &state.shading()->map();
    User::drag(area, area.axes().place_of({30, 0.6}), area.axes().place_of({60, -2}));
    EXPECT_NEAR(user.setting("spin"), 60, 0.5);
    EXPECT_NEAR(user.setting("v0x"), -2, 0.06);
    user.session().document.undo();
    EXPECT_EQ(user.session().document.settings(), settings_of("sphere"));
    area.setFocus();
    user.press(Qt::Key_Right);
    user.press(Qt::Key_Down);
    EXPECT_EQ(user.setting("spin"), 31);
    EXPECT_EQ(user.setting("v0x"), 0.5);
    pick_for_map(user, "map_outcome", "final_speed");
    EXPECT_EQ(user.session().view.options().map.outcome, "final_speed");
    ASSERT_TRUE(state.shading());
    EXPECT_EQ(&state.shading()->map(), before);
}

TEST(Map, IsDroppedByOtherSettingsAndNeverFoundUnseen) {
    User user("sphere");
    MapPanel& panel = finished_map(user);
    user.session().document.change(settings_of("sphere", "mu=0.3 spin=130"));
    EXPECT_FALSE(panel.state().shading());
    user.session().view.set_panel(Panel::none);
    panel.settle();
    EXPECT_FALSE(panel.state().shading());
    EXPECT_TRUE(finished_map(user).state().shading()->map().is_finished());
    EXPECT_GE(panel.state().sweep().axes()[0].range().high, 130);

    ViewOptions options = user.session().view.options();
    options.concealed = true;
    user.session().view.set_options(options);
    panel.settle();
    EXPECT_FALSE(panel.state().shading());
    EXPECT_THAT(user.find<MapArea>().reading(), testing::Not(testing::HasSubstr("→")));
    EXPECT_FALSE(user.find<QPushButton>("map_export").isEnabled());
}

TEST(Map, ChoosingTheOtherAxisSwapsThemAndTheImpossibleIsNamedAndNotEntered) {
    User user("sphere");
    finished_map(user);
    pick_for_map(user, "map_across", "v0x");
    EXPECT_EQ(user.session().view.options().map, (MapChoice{"v0x", "spin", "roll_time"}));
    pick_for_map(user, "map_across", "mu");
    pick_for_map(user, "map_up", "mu_s");
    finished_map(user);
    EXPECT_TRUE(user.find<QWidget>("map_legend").accessibleDescription().contains("impossible"));
    auto& area = user.find<MapArea>();
    User::drag(area, area.axes().place_of({0.1, 0.3}), area.axes().place_of({0.45, 0.3}));
    EXPECT_NEAR(user.setting("mu"), 0.3, 0.01);
    EXPECT_GE(user.setting("mu_s"), user.setting("mu"));
}

TEST(Map, FollowsEverySceneWhileItIsBeingFound) {
    User user("sphere");
    MapPanel& panel = finished_map(user);
    for (const Scene& scene : catalogue()) {
        user.session().document.choose_topic(scene);
        EXPECT_FALSE(panel.grab().isNull());
        EXPECT_EQ(&panel.state().sweep().scene(), &scene);
        EXPECT_EQ(user.find<QComboBox>("map_up").currentData().toString().toStdString(), scene.map.up);
    }
}

TEST(Map, ExportsTheSweepsBytesAndAPicture) {
    const TemporaryFolder folder;
    User user("sphere", "mu=0.2");
    finished_map(user);
    user.answer([&](QWidget& dialog) {
        user.find<QComboBox>("dialect", &dialog).setCurrentIndex(0);
        QTest::keyClick(&dialog, Qt::Key_Return);
    });
    user.answer_with_file(folder / "map.csv");
    user.choose("export_map_table");
    EXPECT_TRUE(read_file(folder / "map.csv") ==
                run_cli(words_of("sweep sphere --set mu=0.2 --vary spin=0:80:161 --vary v0x=-3:3:81")).out);
    pick_for_map(user, "map_outcome", "final_regime");
    user.answer_with_file(folder / "map.png");
    user.choose("export_map_picture");
    const QImage picture(QString::fromStdString(folder / "map.png"));
    EXPECT_EQ(picture.size(), QSize(1920, 1200));
    EXPECT_GT(pixels_of(Colour::blue, picture.scaled(96, 60)), 96 * 60 / 3);
}

TEST(ColourScale, GrowsLighterAndIgnoresOutliersAndRounding) {
    for (int i = 0; i < 20; ++i)
        EXPECT_LT(qGray(scale_colour(i / 20.0).rgb()), qGray(scale_colour((i + 1) / 20.0).rgb()));
    std::vector<double> values{1e9};
    for (int i = 0; i <= 100; ++i) values.push_back(i / 100.0);
    const ColourScale scale = ColourScale::fitted_to(values);
    EXPECT_EQ(scale.range.low, 0);
    EXPECT_LE(scale.range.high, 2);
    EXPECT_TRUE(scale.open_above && !scale.open_below);
    const ColourScale flat = ColourScale::fitted_to({0.3, 0.1 + 0.2});
    EXPECT_GT(flat.range.high - flat.range.low, 0.1);
}

}  // namespace
}  // namespace spinlab::test
