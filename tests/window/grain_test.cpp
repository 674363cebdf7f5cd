#include <gmock/gmock.h>

#include <QComboBox>
#include <QLabel>
#include <QPushButton>

#include "app/window/controls/fields.hpp"
#include "app/window/controls/slider.hpp"
#include "app/window/grain/grain_page.hpp"
#include "tests/support/files.hpp"
#include "tests/support/programs.hpp"
#include "tests/window/support/user.hpp"

namespace spinlab::test {
namespace {
using namespace window;
using testing::HasSubstr;

class GrainWindow : public testing::Test {
protected:
    const GrainMap& map() {
        user.find<GrainPage>().state().settle();
        return *user.find<GrainPage>().state().map();
    }
    void open(const QString& button, const std::string& name, std::string_view bytes) {
        write_file(folder / name, bytes);
        user.answer_with_file(folder / name);
        User::click(user.find<QPushButton>(button));
    }

    TemporaryFolder folder;
    User user{"grain", "points=3000"};
};

TEST_F(GrainWindow, TheMapFollowsASliderAndASmoothGrainHasNoFriction) {
    EXPECT_GT(map().survey.summary.mean_mu, 0.05);
    EXPECT_FALSE(map().coarse);
    auto& slider = user.find<Slider>("bumps");
    User::drag(slider, slider.place_of(60), slider.place_of(0),
               [&] { EXPECT_LT(map().survey.summary.mean_mu, 1e-12); });
    User::type(user.find<NumberField>("bumps"), "2.5");
    EXPECT_THAT(user.find<ProblemLabel>("problem").text().toStdString(), HasSubstr("whole number"));
}

TEST_F(GrainWindow, AClickPutsTheTracerThereAndItsForcesGiveMu) {
    GrainView& view = user.find<GrainView>();
    const Vector3 wanted = Vector3(-0.4, -0.8, 0.45).normalized();
    const auto& spot =
        *std::ranges::max_element(map().survey.spots, {}, [&](const auto& each) { return each.direction.dot(wanted); });
    QTest::mouseClick(&view, Qt::LeftButton, {}, view.place_on_map(spot.separation.value() * spot.direction).toPoint());
    const grains::Probe probe = user.find<GrainPage>().state().chosen_probe();
    EXPECT_TRUE(probe.direction.isApprox(spot.direction));
    Vector3 force = Vector3::Zero();
    for (const grains::Contact& contact : map().prober->contacts(probe)) force += contact.force;
    EXPECT_NEAR(force.cross(probe.direction).norm() / force.dot(probe.direction), spot.mu, 1e-9);
    EXPECT_GT(pixels_of(Colour::purple, view.image(0, {860, 520}).copy(0, 0, 400, 520)), 30);
}

TEST_F(GrainWindow, AMapPanelThatWasOpenedHereComesWithTheNextScene) {
    user.session().view.set_panel(Panel::map);
    User::click(user.find<QToolButton>("scene_seesaw"));
    EXPECT_EQ(user.find<QComboBox>("map_across").currentData().toString(), "d1");
}

TEST_F(GrainWindow, SpacePlaysTheNextSceneAtOnce) {
    User::click(user.find<QToolButton>("scene_seesaw"));
    user.press(Qt::Key_Space);
    EXPECT_TRUE(user.window.playback().playing());
}

TEST_F(GrainWindow, TheMeanGoesToTheSphereAsAnIllustration) {
    const double mean = map().survey.summary.mean_mu.value();
    User::click(user.find<QPushButton>("take_mu"));
    EXPECT_EQ(user.run().scene().name, "sphere");
    EXPECT_NEAR(user.setting("mu"), mean, 0.005 * mean);
    EXPECT_THAT(user.find<QLabel>("lesson_text").text().toStdString(), HasSubstr("illustration"));
}

TEST_F(GrainWindow, OpenedClumpsExportAsInTheCliAndAreKeptInALesson) {
    open("open_grain", "grain.csv", "x;y;z;r\n0;0;0;1\n0,9;0;0;0,3\n0;0,9;0,1;0,3\n");
    open("open_tracer", "tracer.csv", "x,y,z,radius\n0,0,0,0.5\n");
    EXPECT_FALSE(user.find<Slider>("bumps").isEnabled());
    user.answer_with_enter();
    user.answer_with_file(folder / "probes.csv");
    user.ask_to_export("probes");
    EXPECT_TRUE(
        read_file(folder / "probes.csv") ==
        run_cli({"probe", folder / "grain.csv", folder / "tracer.csv", "--overlap=0.001", "--points=3000"}).out);

    const OwnClumps clumps = user.find<GrainPage>().state().clumps();
    user.answer_with_file(folder / "mine.spinlab");
    user.choose("save");
    User::click(user.find<QPushButton>("forget_clumps"));
    user.drop(folder / "mine.spinlab");
    EXPECT_TRUE(user.find<GrainPage>().state().clumps() == clumps);
}

TEST_F(GrainWindow, ABadFileOrPairIsExplainedAndTheMapStays) {
    const double mean = map().survey.summary.mean_mu.value();
    write_file(folder / "bad.csv", "x,y,z,radius\n0,0,0,-1\n");
    user.dismiss_message();
    user.drop(folder / "bad.csv");
    EXPECT_THAT(user.message.toStdString(), HasSubstr("radius"));
    User::type(user.find<NumberField>("overlap"), "50");
    EXPECT_THAT(user.find<GrainPage>().state().refusal(), HasSubstr("overlap"));
    EXPECT_EQ(map().survey.summary.mean_mu, mean);
}

}  // namespace
}  // namespace spinlab::test
