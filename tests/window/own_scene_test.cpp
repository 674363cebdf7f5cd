// A scene that is made at run time works as any other does, and is freed when its lesson goes.

#include <gmock/gmock.h>

#include <QLabel>

#include "app/window/controls/fields.hpp"
#include "app/window/map/map_panel.hpp"
#include "scenes/grain.hpp"
#include "tests/window/support/user.hpp"

namespace spinlab::test {
namespace {
using namespace window;
using testing::HasSubstr;

/// A crate that glides at a steady speed.
class Glide final : public Run {
public:
    explicit Glide(const Settings& chosen) : Run(chosen), speed_(chosen["speed_of_the_crate"]) {
        conclude(chosen.duration, {}, {});
    }

    [[nodiscard]] std::vector<ContactHistory> contacts() const override { return {}; }
    [[nodiscard]] std::vector<double> times_to_draw() const override { return drawing_times(end(), 1, {}); }
    [[nodiscard]] Reading read(double t) const override { return {{place(t)}, {speed_ * speed_ / 2}}; }
    [[nodiscard]] std::vector<Cell> outcomes() const override { return {place(end())}; }
    [[nodiscard]] std::vector<Prediction> theory() const override { return {}; }
    [[nodiscard]] Stage stage(int /*viewpoint*/) const override { return {}; }
    [[nodiscard]] Picture picture(double t, int /*viewpoint*/) const override {
        return {.shapes = {{Form::box, Vector3(place(t), 0, 0.5), Vector3::Ones(), Colour::orange}}};
    }

private:
    [[nodiscard]] double place(double t) const { return settings()["start_of_the_crate"] + speed_ * t; }

    double speed_;
};

/// Its name and its unit are gone from the heap once it has been made, so only its own copies can serve.
std::shared_ptr<const Scene> glide_scene(double speed) {
    const std::string name = "a_crate_that_glides_along";
    const std::string unit = "metres along the floor";
    return std::make_shared<const Scene>(
        TopicSpec{.name = name,
                  .title = "Crate",
                  .duration = 2,
                  .settings = {{"speed_of_the_crate", "speed", "v", "m/s", speed, {0, 8}, {0, 100}},
                               {"start_of_the_crate", "start", "x", "m", 1, {0, 4}, {0, 100}}}},
        MotionSpec{.columns = {{"place_of_the_crate", unit, "place"}},
                   .outcomes = {{"final_place_of_the_crate", unit, "final place"}},
                   .readouts = {"place_of_the_crate"},
                   .plotted = {"place_of_the_crate"},
                   .map = {"speed_of_the_crate", "start_of_the_crate", "final_place_of_the_crate"},
                   .run = [](const Settings& settings, const std::stop_token& /*stop*/) {
                       return std::make_unique<Glide>(settings);
                   }});
}

class OwnScene : public testing::Test {
protected:
    std::weak_ptr<const Scene> open(double speed) {
        const auto scene = glide_scene(speed);
        const Lesson lesson{Settings(*scene)};
        user.window.lecture().open(lesson, "crate.spinlab", lesson);
        return scene;
    }
    void show(Panel panel) {
        user.session().view.set_panel(panel);
        std::ignore = user.window.screenshot();
    }
    void show_every_panel() {
        for (const Panel panel : {Panel::energy, Panel::theory, Panel::data, Panel::map, Panel::plots}) show(panel);
    }
    qsizetype buttons() { return user.window.findChildren<QToolButton*>("scene_a_crate_that_glides_along").size(); }
    static bool is_freed(const std::weak_ptr<const Scene>& scene) {
        return QTest::qWaitFor([&] { return scene.expired(); });
    }

    User user{"top"};
};

TEST_F(OwnScene, IsRunPlottedAndSweptAndIsFreedWhenItsLessonCloses) {
    const auto scene = open(3);
    EXPECT_EQ(buttons(), 1);
    User::type(user.find<NumberField>("speed_of_the_crate"), "5");
    EXPECT_EQ(outcome_number(user.run(), "final_place_of_the_crate"), 1 + 5 * 2);
    EXPECT_THAT(user.find<QLabel>("final_place_of_the_crate").text().toStdString(), HasSubstr("along the floor"));
    user.choose("pin");
    show_every_panel();
    EXPECT_THAT(user.find<QWidget>("chart").accessibleDescription().toStdString(), HasSubstr("place"));
    {
        const SweepMap& map = user.find<MapPanel>().state().shading().value().map();
        ASSERT_TRUE(map.is_finished());
        EXPECT_EQ(map.at(map.across().size() - 1, map.up().size() - 1).outcomes.at(0), Cell(4.0 + 8 * 2));
    }
    show(Panel::none);
    EXPECT_FALSE(scene.expired());

    user.choose("close_lesson");
    EXPECT_TRUE(is_freed(scene));
    EXPECT_EQ(buttons(), 0);
    show_every_panel();
    EXPECT_EQ(&user.run().scene(), &catalogue().front());
}

TEST_F(OwnScene, MayHaveNoMap) {
    const auto glide = glide_scene(3);
    MotionSpec motion = *glide;
    motion.map = {};
    const Lesson lesson{Settings(*std::make_shared<const Scene>(*glide, std::move(motion)))};
    user.window.lecture().open(lesson, "crate.spinlab", lesson);
    show(Panel::map);
    EXPECT_FALSE(user.find<MapPanel>().isEnabled());
    user.choose("close_lesson");
    show(Panel::map);
    EXPECT_TRUE(user.find<MapPanel>().isEnabled());
}

TEST_F(OwnScene, IsReplacedWhenItsLessonIsReloaded) {
    const auto first = open(3);
    show_every_panel();
    user.window.lecture().reload(Lesson(Settings(*glide_scene(4))), Lesson(Settings(*glide_scene(3))));
    EXPECT_TRUE(is_freed(first));
    EXPECT_EQ(buttons(), 1);
    EXPECT_EQ(outcome_number(user.run(), "final_place_of_the_crate"), 1 + 4 * 2);
}

TEST_F(OwnScene, StaysWhileAnotherPageIsShownAndIsFreedFromThere) {
    const auto scene = open(3);
    show_every_panel();
    user.session().document.choose_topic(grain_topic());
    User::click(user.find<QToolButton>("scene_a_crate_that_glides_along"));
    EXPECT_EQ(user.run().scene().title, "Crate");
    user.session().document.choose_topic(grain_topic());
    user.choose("close_lesson");
    EXPECT_TRUE(is_freed(scene));
    EXPECT_TRUE(is_grain(user.session().document.topic()));
}

}  // namespace
}  // namespace spinlab::test
