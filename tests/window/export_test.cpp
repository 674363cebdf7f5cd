#include <gmock/gmock.h>

#include <QImageReader>
#include <QProcess>
#include <QProgressDialog>
#include <set>

#include <QCheckBox>
#include "app/lessons/typed/typed_settings.hpp"
#include "app/window/controls/fields.hpp"
#include "app/window/export/frame_writer.hpp"
#include "tests/support/files.hpp"
#include "tests/window/support/user.hpp"

namespace spinlab::test {
namespace {
using namespace window;

int pixels_that_differ(const QImage& one, const QImage& other) {
    int count = 0;
    for (int y = 0; y < one.height(); ++y) {
        for (int x = 0; x < one.width(); ++x)
            count += std::abs(qGray(one.pixel(x, y)) - qGray(other.pixel(x, y))) > 30 ? 1 : 0;
    }
    return count;
}

class Exporting : public testing::Test {
protected:
    void export_as(const QString& what, const std::string& name, const std::map<QString, QString>& fields) {
        user.answer([this, fields](QWidget& dialog) {
            for (const auto& [field, text] : fields) user.find<QLineEdit>(field, &dialog).setText(text);
            QTest::keyClick(&dialog, Qt::Key_Return);
        });
        user.answer_with_file(folder / name);
        user.ask_to_export(what);
    }
    /// The run lasts 4 s, so these are five frames.
    void export_film(const std::string& name) {
        export_as("video", name, {{"width", "321"}, {"height", "181"}, {"speed", "25"}});
    }

    TemporaryFolder folder;
    User user{"sphere"};
};

TEST_F(Exporting, APictureHasTheSizeThatWasAskedFor) {
    export_as("picture", "ball.png", {{"width", "2501"}, {"height", "903"}});
    const QImage image(QString::fromStdString(folder / "ball.png"));
    EXPECT_EQ(image.size(), QSize(2501, 903));
    EXPECT_GT(pixels_of(Colour::amber, image), 500);
}

TEST_F(Exporting, APictureInTilesIsTheOneThatTheScreenShowsInOnePiece) {
    // The first has a close-up, and the second two views.
    for (const Settings& settings : {settings_of("sphere", "radius=0.02", 20), settings_of("grain")}) {
        user.session().document.open(settings);
        user.session().runner.settle();
        Canvas& canvas = user.window.canvas();
        // At this height, text is as large in an export as on the screen.
        canvas.setFixedSize(2100, 620);
        canvas.draw_now();
        const QImage whole = canvas.grab().toImage();
        int tiles = 0;
        const QImage tiled = canvas.image(0, whole.size(), [&](double share) { tiles += share > 0 ? 1 : 0; });
        ASSERT_EQ(tiled.size(), whole.size());
        EXPECT_GE(tiles, 4);
        EXPECT_LT(pixels_that_differ(whole, tiled), 100) << settings.scene().name;
    }
}

TEST_F(Exporting, ALargePictureShowsProgressAndCanBeCancelledWhileItIsDrawnOrCompressed) {
    for (const bool while_compressed : {false, true}) {
        std::set<int> steps_seen;
        QTimer canceller;
        canceller.callOnTimeout([&] {
            auto* progress = user.window.findChild<QProgressDialog*>();
            if (!progress || progress->wasCanceled()) return;
            const bool compressing = progress->maximum() == 0;
            if (!compressing) steps_seen.insert(progress->value());
            if (while_compressed ? compressing : steps_seen.size() == 3) progress->cancel();
        });
        canceller.start(0);
        export_as("picture", "ball.png", {{"width", "8192"}, {"height", "2048"}});
        EXPECT_GE(steps_seen.size(), 3);
        EXPECT_TRUE(folder.names().empty());
    }
}

TEST_F(Exporting, LineArtKeepsItsTextAsTextAndCanBeForPrint) {
    user.session().document.choose_topic(topic_named("atwood"));
    export_as("picture", "machine.svg", {});
    EXPECT_THAT(read_file(folder / "machine.svg"),
                testing::AllOf(testing::HasSubstr(" kg<"), testing::HasSubstr("#0e8fa3")));
    export_as("picture", "machine.pdf", {});
    QProcess reader;
    reader.start("pdftotext", {QString::fromStdString(folder / "machine.pdf"), "-"});
    ASSERT_TRUE(reader.waitForFinished());
    EXPECT_THAT(reader.readAll().toStdString(), testing::HasSubstr(" kg"));

    user.answer([this](QWidget& dialog) {
        user.find<QCheckBox>("print", &dialog).setChecked(true);
        QTest::keyClick(&dialog, Qt::Key_Return);
    });
    user.answer_with_file(folder / "exam.svg");
    user.ask_to_export("picture");
    EXPECT_THAT(read_file(folder / "exam.svg"),
                testing::Not(testing::AnyOf(testing::HasSubstr(" kg"), testing::HasSubstr("#0e8fa3"))));
}

TEST_F(Exporting, AHugePictureIsRefusedInTheDialog) {
    user.answer([&](QWidget& dialog) {
        User::type(user.find<QLineEdit>("width", &dialog), "100000");
        EXPECT_THAT(user.find<ProblemLabel>({}, &dialog).text().toStdString(), testing::HasSubstr("8192"));
        dialog.close();
    });
    user.ask_to_export("picture");
}

TEST_F(Exporting, AFilmIsEncodedWhateverItsName) {
    ASSERT_TRUE(has_ffmpeg());
    export_film("-i a%d b.gif");
    export_film("run.mp4");
    EXPECT_EQ(QImageReader(QString::fromStdString(folder / "-i a%d b.gif")).imageCount(), 5);
    EXPECT_GT(pixels_of(Colour::amber, QImage(QString::fromStdString(folder / "-i a%d b.gif"))), 10);
    EXPECT_EQ(read_file(folder / "run.mp4").substr(4, 4), "ftyp");
    QProcess probe;
    probe.start("ffprobe", {"-v", "error", "-of", "csv=p=0", "-show_entries",
                            "stream=codec_name,color_range,color_space,color_transfer,color_primaries",
                            QString::fromStdString(folder / "run.mp4")});
    ASSERT_TRUE(probe.waitForFinished());
    EXPECT_EQ(probe.readAll().trimmed().toStdString(), "h264,tv,bt709,bt709,bt709");
    EXPECT_EQ(folder.names().size(), 2);
}

TEST_F(Exporting, WithoutFfmpegAnAnimationShowsWhatTheNumberedFramesShow) {
    const QByteArray search_path = qgetenv("PATH");
    qputenv("PATH", folder.path().c_str());
    export_film("run");
    export_film("run.png");
    qputenv("PATH", search_path);
    QImageReader animation(QString::fromStdString(folder / "run.gif"));
    EXPECT_EQ(animation.loopCount(), -1);
    for (const std::string number : {"0", "1", "2", "3", "4"}) {
        const QImage drawn(QString::fromStdString(folder / ("run/0000" + number + ".png")));
        const QImage shown = animation.read();
        ASSERT_EQ(shown.size(), QSize(321, 181));
        EXPECT_EQ(animation.nextImageDelay(), 40);
        EXPECT_EQ(pixels_that_differ(drawn, shown), 0) << number;
    }
    EXPECT_THAT(folder.names(), testing::ElementsAre("run", "run.gif"));
    EXPECT_NE(read_file(folder / "run/00000.png"), read_file(folder / "run/00004.png"));
    EXPECT_FALSE(std::filesystem::exists(folder / "run/00005.png"));
}

TEST_F(Exporting, ACancelledFilmLeavesNothing) {
    QTimer canceller;
    QObject::connect(&canceller, &QTimer::timeout, [&] {
        if (auto* progress = user.window.findChild<QProgressDialog*>()) progress->cancel();
    });
    canceller.start(10);
    export_as("video", "run.mp4", {});
    export_as("video", "run.gif", {});
    export_as("video", "run.png", {});
    EXPECT_TRUE(user.has_answered());
    EXPECT_TRUE(folder.names().empty());
}

}  // namespace
}  // namespace spinlab::test
