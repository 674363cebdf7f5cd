#include <gmock/gmock.h>

#include <QListWidget>
#include <QScrollBar>
#include <QSettings>
#include <QTabBar>

#include "app/lessons/gallery/gallery.hpp"
#include "app/lessons/typed/typed_settings.hpp"
#include "app/window/support/words.hpp"
#include "tests/window/support/user.hpp"

namespace spinlab::test {
namespace {
using namespace window;

class Chooser : public testing::Test {
protected:
    ~Chooser() override { QSettings().remove("recent_scenes"); }

    void search_and_open(const QString& words) {
        user.answer([&](QWidget& dialog) {
            QTest::keyClicks(dialog.focusWidget(), words);
            QTest::keyClick(dialog.focusWidget(), Qt::Key_Return);
        });
        user.choose("gallery");
    }
    QStringList titles_in(QWidget& dialog) {
        const auto& cards = user.find<QListWidget>("cards", &dialog);
        QStringList titles;
        for (int row = 0; row < cards.count(); ++row) {
            if (!cards.isRowHidden(row)) titles << cards.item(row)->text();
        }
        return titles;
    }
    bool is_in_strip(const QString& name) { return user.window.findChild<QToolButton*>("scene_" + name) != nullptr; }
    std::string_view present() { return user.session().document.topic().name; }

    User user{"sphere"};
};

TEST_F(Chooser, FindsASceneByAnyOfItsWordsAndPrefersTheTitle) {
    search_and_open("NEWTONS");
    EXPECT_EQ(user.run().scene().name, "cradle");
    search_and_open("elbow biceps");
    EXPECT_EQ(present(), "forearm");
    search_and_open("torsion pend");
    EXPECT_EQ(present(), "torsion_pendulum");
    search_and_open("gyro");
    EXPECT_EQ(present(), "gyroscope");
}

TEST_F(Chooser, OpensNothingWhenNothingMatches) {
    user.answer([&](QWidget& dialog) {
        QTest::keyClicks(dialog.focusWidget(), "zeppelin");
        EXPECT_TRUE(titles_in(dialog).isEmpty());
        QTest::keyClick(dialog.focusWidget(), Qt::Key_Return);
        EXPECT_TRUE(dialog.isVisible());
        QTest::keyClick(dialog.focusWidget(), Qt::Key_Escape);
    });
    user.choose("gallery");
    EXPECT_EQ(present(), "sphere");
}

TEST_F(Chooser, ShowsOneSubjectWhoseScenesTheArrowKeysGoThrough) {
    user.answer([&](QWidget& dialog) {
        EXPECT_EQ(titles_in(dialog).size(), gallery_files().size() + builtin_topics().size());
        auto& subjects = user.find<QTabBar>("subjects", &dialog);
        QTest::mouseClick(&subjects, Qt::LeftButton, {}, subjects.tabRect(4).center());
        EXPECT_EQ(titles_in(dialog).size(), std::ranges::count(gallery_files(), "statics", &EmbeddedFile::folder));
        QTest::keyClick(dialog.focusWidget(), Qt::Key_Right);
        QTest::keyClick(dialog.focusWidget(), Qt::Key_Return);
    });
    User::click(user.find<QToolButton>("gallery_button"));
    EXPECT_EQ(present(), "boom");
    EXPECT_TRUE(user.session().view.options().free_body);
}

TEST_F(Chooser, TheStripKeepsTheRecentScenesWithoutScrolling) {
    for (const char* name : {"skater", "loop", "kerb"}) user.session().document.choose_topic(topic_named(name));
    EXPECT_FALSE(is_in_strip("skater"));
    User::click(user.find<QToolButton>("scene_loop"));
    EXPECT_EQ(present(), "loop");
    EXPECT_TRUE(is_in_strip("kerb"));
    std::ignore = user.window.screenshot();
    EXPECT_EQ(user.window.scenes().verticalScrollBar()->maximum(), 0);

    const User next_day("sphere");
    EXPECT_NE(next_day.window.findChild<QToolButton*>("scene_kerb"), nullptr);
}

TEST_F(Chooser, ASceneAsksItsQuestionAndStaysWhenItsLessonCloses) {
    search_and_open("skater");
    user.choose("scene_lesson");
    ASSERT_NE(user.window.lecture().step(), nullptr);
    EXPECT_THAT(user.window.lecture().step()->question, testing::HasSubstr("draws in her arms"));
    EXPECT_TRUE(user.session().view.options().concealed);
    user.choose("close_lesson");
    EXPECT_EQ(present(), "skater");
}

}  // namespace
}  // namespace spinlab::test
