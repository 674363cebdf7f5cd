#include <gmock/gmock.h>

#include <QCheckBox>
#include <QComboBox>
#include <QPushButton>
#include <QTabWidget>
#include <QTextDocumentFragment>

#include "app/window/lab/data_chart.hpp"
#include "app/window/stage/markers.hpp"
#include "tests/support/files.hpp"
#include "tests/support/random.hpp"
#include "tests/window/support/user.hpp"

namespace spinlab::test {
namespace {
using namespace window;
using testing::HasSubstr;

/// A disc on a slope of 20°, filmed from the side in centimetres. It is let go at 0.2 s and caught at 1.2 s.
std::string filmed_disc() {
    constexpr double slope = 20 * std::numbers::pi / 180;
    Random random(3);
    std::string text = "mass_A\nt\tx\ty\n";
    for (int frame = 0; frame <= 140; ++frame) {
        const double rolling = std::clamp(frame / 100.0 - 0.2, 0.0, 1.0);
        const double distance = 100 * 9.81 * std::sin(slope) * 2 / 3 * rolling * rolling / 2;
        text += std::to_string(frame / 100.0) + "\t" +
                std::to_string(5 + distance * std::cos(slope) + random.between(-0.1, 0.1)) + "\t" +
                std::to_string(50 - distance * std::sin(slope) + random.between(-0.1, 0.1)) + "\n";
    }
    return text;
}

class Lab : public testing::Test {
protected:
    void drop(const std::string& name, std::string_view bytes) {
        write_file(folder / name, bytes);
        user.drop(folder / name);
    }
    void pick(const QString& box, const QString& text) {
        auto& choice = user.find<QComboBox>(box);
        choice.setCurrentIndex(choice.findText(text));
        emit choice.activated(choice.currentIndex());
        QTest::qWait(20);
    }
    const Recording& recording() { return user.session().document.measured()->recording; }

    TemporaryFolder folder;
    User user{"incline", "angle=20 beta=1 mu=0.6"};
};

TEST_F(Lab, GoesFromADroppedFileToAFittedValueAndALessonThatKeepsIt) {
    drop("disc.txt", filmed_disc());
    ASSERT_TRUE(user.session().document.measured());
    EXPECT_EQ(user.session().view.panel(), Panel::data);
    pick("unit_0", "cm");
    auto& chart = dynamic_cast<DataChart&>(user.find<QWidget>("data_chart"));
    user.session().runner.settle();
    user.find<Drawer>().settle();
    const double y = chart.height() * 0.45;
    User::drag(chart, {chart.x_of(recording().stretch.high), y}, {chart.x_of(1.15), y});
    EXPECT_NEAR(recording().stretch.high, 1.15, 0.01);

    user.find<QTabWidget>("data_pages").setCurrentIndex(2);
    for (const char* name : {"free_beta", "free_time_zero", "free_zeros"}) user.find<QCheckBox>(name).click();
    User::click(user.find<QPushButton>("fit"));
    EXPECT_NEAR(user.setting("beta"), 2, 0.03);
    EXPECT_NEAR(recording().time_zero, 0.2, 0.003);
    const std::string report =
        QTextDocumentFragment::fromHtml(user.find<QLabel>("fit_report").text()).toPlainText().toStdString();
    EXPECT_THAT(report, testing::AllOf(HasSubstr("±"), HasSubstr("rms")));

    // The markers then lie on the lane's own track.
    const auto& track = (user.session().runner.settle(), user.session().runner.shown()->stage.tracks.back());
    const auto markers = markers_of(*user.session().document.measured(), *user.session().runner.shown());
    ASSERT_GT(markers.size(), 20);
    const Vector3 along = (track.back().at - track.front().at).normalized();
    for (const Vector3& marker : markers) EXPECT_LT((marker - track.front().at).cross(along).norm(), 1e-9);

    const Recording fitted = recording();
    user.answer_with_file(folder / "lab.spinlab");
    user.choose("save");
    std::filesystem::remove(folder / "disc.txt");
    user.session().document.set_recording(std::nullopt);
    user.drop(folder / "lab.spinlab");
    ASSERT_TRUE(user.session().document.measured());
    EXPECT_TRUE(recording() == fitted);
}

TEST_F(Lab, ABadFileIsExplainedAndTheRecordingStays) {
    drop("disc.txt", filmed_disc());
    for (const auto& [bytes, cause] :
         {std::pair("t,x\n0,1\n2,2\n1,3\n3,4\n", "line 4"), {"t,x\n0,1\n1,oops\n2,3\n", "line 3"}, {"", "empty"}}) {
        user.dismiss_message();
        drop("bad.csv", bytes);
        EXPECT_THAT(user.message.toStdString(), HasSubstr(cause));
        EXPECT_EQ(recording().name, "disc.txt");
    }
}

TEST_F(Lab, AFileWithTwoReadingsIsAskedAbout) {
    user.answer([&](QWidget& dialog) {
        user.find<QComboBox>("reading", &dialog).setCurrentIndex(1);
        QTest::keyClick(&dialog, Qt::Key_Return);
    });
    drop("two.csv", "t;<b>x</b>\n1;1,234\n2;2,345\n3;3,456\n");
    EXPECT_TRUE(user.has_answered());
    ASSERT_TRUE(user.session().document.measured());
    EXPECT_EQ(recording().table->columns.at(1).values.at(0), 1.234);
    for (const QLabel* label : user.window.findChildren<QLabel*>()) {
        EXPECT_TRUE(!label->text().contains("<b>x</b>") || label->textFormat() == Qt::PlainText);
    }
}

}  // namespace
}  // namespace spinlab::test
