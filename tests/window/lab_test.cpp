#include <gmock/gmock.h>

#include <QCheckBox>
#include <QComboBox>
#include <QMessageBox>
#include <QPushButton>
#include <QTabWidget>
#include <QTextDocumentFragment>
#include <QToolButton>

#include "app/lab/models/filmed_track.hpp"
#include "app/presenter/markers.hpp"
#include "app/window/lab/data_chart.hpp"
#include "tests/support/files.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/programs.hpp"
#include "tests/support/random.hpp"
#include "tests/support/recordings.hpp"
#include "tests/support/workbooks.hpp"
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
    std::string report() {
        return QTextDocumentFragment::fromHtml(user.find<QLabel>("fit_report").text()).toPlainText().toStdString();
    }
    void press_fit() {
        user.find<QTabWidget>("data_pages").setCurrentIndex(2);
        User::click(user.find<QPushButton>("fit"));
    }
    DataChart& settled_chart() {
        user.session().runner.settle();
        user.find<Drawer>().settle();
        return dynamic_cast<DataChart&>(user.find<QWidget>("data_chart"));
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
    DataChart& chart = settled_chart();
    const double y = chart.height() * 0.45;
    User::drag(chart, {chart.x_of(recording().stretch.high), y}, {chart.x_of(1.15), y});
    EXPECT_NEAR(recording().stretch.high, 1.15, 0.01);

    user.find<QTabWidget>("data_pages").setCurrentIndex(2);
    EXPECT_TRUE(user.find<QCheckBox>("free_beta").isChecked());
    User::click(user.find<QPushButton>("fit"));
    EXPECT_NEAR(user.setting("beta"), 2, 0.03);
    EXPECT_NEAR(recording().time_zero, 0.2, 0.003);
    EXPECT_THAT(report(),
                testing::AllOf(HasSubstr("±"), HasSubstr("with no model"), testing::Not(HasSubstr("custom"))));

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
    user.answer([](QWidget& box) { User::click(*dynamic_cast<QMessageBox&>(box).button(QMessageBox::Discard)); });
    user.drop(folder / "lab.spinlab");
    ASSERT_TRUE(user.session().document.measured());
    EXPECT_TRUE(recording() == fitted);
}

TEST_F(Lab, ASecondRecordingJoinsAsATrialWithItsOwnStretch) {
    drop("one.csv", "t (s),x (m)\n0,0\n0.2,0.044\n0.4,0.176\n0.6,0.396\n0.8,0.704\n1,1.1");
    user.answer_with_reply("add");
    drop("two.csv", "t (s),x (m)\n0,0\n0.2,0.046\n0.4,0.184\n0.6,0.414\n0.8,0.736\n1,1.15\n1.2,1.2");
    settled_chart();
    User::type(user.find<NumberField>("stretch_to"), "1.1");
    settled_chart();
    pick("trial", "one.csv");
    EXPECT_EQ(recording().name, "one.csv");
    press_fit();
    // β = a / (g sin θ − a), for a = 2.2 and 2.3.
    EXPECT_THAT(report(), testing::AllOf(HasSubstr("2.04"), HasSubstr("2 trials (1.904; 2.180)")));
    user.find<QTabWidget>("data_pages").setCurrentIndex(0);
    settled_chart();
    user.answer_with_reply("remove");
    User::click(user.find<QToolButton>("remove_trial"));
    EXPECT_EQ(recording().name, "two.csv");
    EXPECT_TRUE(recording().other_trials.empty());
}

TEST_F(Lab, AsksWhatASwingWithNoNameIs) {
    std::string file;
    for (int i = 0; i < 100; ++i)
        file += std::to_string(i / 20.0) + " " + std::to_string(0.1 * std::cos(i / 4.0)) + "\n";
    user.session().document.choose_topic(topic_named("pendulum"));
    drop("bare.txt", file);
    settled_chart();
    EXPECT_TRUE(recording().matches.empty());
    pick("bare_unit", "an angle in radians");
    press_fit();
    EXPECT_NEAR(user.setting("L"), 9.81 / 25, 0.001);
}

TEST_F(Lab, AnOutlierGoesWithAClickAndThePageSaysSo) {
    Random random(1);
    const auto place = [](double t) { return std::lround(30 * t) == 15 ? 0 : rolling_acceleration(20, 2) * t * t / 2; };
    drop("a&b.csv", made_file({{"<i>x</i> (m)", place, 0.001}}, 1, 31, random));
    press_fit();
    EXPECT_THAT(report(), HasSubstr("line 17"));
    User::click(user.find<QPushButton>("leave_out"));
    EXPECT_NEAR(user.setting("beta"), 2, 0.05);
    for (const bool is_left_out : {false, true}) {
        DataChart& chart = settled_chart();
        QTest::mouseClick(&chart, Qt::LeftButton, {}, chart.place_of(15).value_or(QPointF()).toPoint());
        EXPECT_EQ(recording().left_out.size(), is_left_out ? 1 : 0);
        EXPECT_EQ(user.find<QPushButton>("lab_page").isEnabled(), is_left_out);
    }
    user.answer([&](QWidget& dialog) {
        user.find<QLineEdit>("error_angle", &dialog).setText("0,5");
        QTest::keyClick(&dialog, Qt::Key_Return);
    });
    user.find<QPushButton>("errors").click();
    press_fit();

    user.answer_with_enter();
    user.answer_with_file(folder / "page.pdf");
    user.find<QPushButton>("lab_page").click();
    const std::string page = run_program("/usr/bin/pdftotext", {"-raw", folder / "page.pdf", "-"}).out;
    EXPECT_EQ(std::ranges::count(page, '\f'), 1);
    const std::string words = QString::fromStdString(page).simplified().toStdString();
    for (const char* part : {"a&b.csv", "<i>x</i>", "Lines left out: 17", "from slope θ", "(20 ± 0.5)°", "residuals"})
        EXPECT_THAT(words, HasSubstr(part));
    EXPECT_THAT(words, testing::Not(testing::AnyOf(HasSubstr("custom"), HasSubstr("beta"))));

    user.answer_with_enter();
    user.answer_with_file(folder / "residuals.csv");
    user.find<QPushButton>("residuals").click();
    EXPECT_EQ(parse_csv(read_file(folder / "residuals.csv")).size(), 30);

    user.answer_with_enter();
    user.answer_with_file(folder / "plots.png");
    user.ask_to_export("plots");
    const QImage plots(QString::fromStdString(folder / "plots.png"));
    EXPECT_GT(pixels_of(Colour::orange, plots.copy(0, plots.height() * 2 / 3, plots.width(), plots.height() / 3)), 500)
        << "the residuals";
}

TEST_F(Lab, AWorkbookIsAskedForItsSheetAndGetsAModelThatHasItsColumns) {
    user.answer([&](QWidget& dialog) {
        user.find<QComboBox>("sheet", &dialog).setCurrentIndex(1);
        QTest::keyClick(&dialog, Qt::Key_Return);
    });
    drop("a.xlsx",
         workbook_of({{"ball", sheet_rows("t,x\n0,0\n1,1")},
                      {"wheel", sheet_rows(read_file(source_path("tests/data/experiments/wheel-angle.csv")))}}));
    EXPECT_EQ(user.session().document.topic().name, "rolling_wheel");
    user.session().document.drag({{"angle", 5}, {"r", 0.2}});
    press_fit();
    EXPECT_NEAR(user.setting("beta"), 2, 0.03);
}

TEST_F(Lab, ACurvedTrackIsOfferedAndFollowsTheUnit) {
    // A ring of negligible size swings in a cycloid with ω² = g / 8R, here with R = 20 cm.
    const auto angle = [](double t) { return 2 * std::asin(-0.5 * std::cos(std::sqrt(9.81 / 1.6) * t)); };
    Random random(1);
    drop("cycloid.csv", made_file({{"x", [&](double t) { return 20 * (angle(t) + std::sin(angle(t))); }, 0.02},
                                   {"y", [&](double t) { return 20 * (1 - std::cos(angle(t))); }, 0.02}},
                                  1.1, 60, random));
    QTest::qWait(20);
    user.find<QPushButton>("take_model").click();
    QTest::qWait(50);
    ASSERT_TRUE(has_filmed_track(user.session().document.topic()));
    pick("unit_0", "cm");
    EXPECT_NEAR(std::get<double>(user.run().row(0).at(1)), -38.3e-2, 0.005);
    const std::size_t scenes = user.session().document.topics().size();
    press_fit();
    EXPECT_NEAR(user.setting("beta"), 1, 0.02);
    EXPECT_TRUE(user.find<QPushButton>("lab_page").isEnabled());
    EXPECT_EQ(user.session().document.topics().size(), scenes);
    EXPECT_EQ(user.session().view.panel(), Panel::data);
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
