// Everything has room, and the picture has the most.

#include <gmock/gmock.h>

#include <QLabel>
#include <QScrollBar>

#include "app/lessons/typed/typed_settings.hpp"
#include "tests/support/paths.hpp"
#include "tests/window/support/lecturer.hpp"

namespace spinlab::test {
namespace {
using namespace window;

void expect_clear_labels(Canvas& canvas) {
    canvas.wait(-1);
    const figure::Figure drawn = canvas.still(0, from_qt(canvas.size()), figure_theme(), true);
    std::vector<QRectF> texts;
    for (const figure::Item& item : drawn.items) {
        // A line of text has room above and below its letters.
        if (item.text) texts.push_back(to_qt(item.text->box).adjusted(0, item.text->size / 5, 0, -item.text->size / 5));
    }
    for (const QRectF& letters : texts) {
        EXPECT_TRUE(QRectF(canvas.rect()).contains(letters));
        EXPECT_EQ(std::ranges::count_if(texts, [&](const QRectF& other) { return other.intersects(letters); }), 1);
    }
}

void expect_nothing_clipped(const QWidget& window) {
    for (const QScrollArea* area : window.findChildren<QScrollArea*>()) {
        if (!area->isVisible() || !area->widget()) continue;
        EXPECT_LE(area->widget()->width(), area->viewport()->width()) << area->accessibleName().toStdString();
    }
    for (const QLabel* label : window.findChildren<QLabel*>()) {
        if (!label->isVisible() || label->text().isEmpty()) continue;
        const bool fits = label->wordWrap() ? label->heightForWidth(label->width()) <= label->height()
                                            : label->sizeHint().width() <= label->width();
        EXPECT_TRUE(fits) << label->text().toStdString();
    }
}

void expect_sound_layout(Lecturer& user) {
    user.lay_out();
    EXPECT_EQ(user.window.size(), QSize(1280, 720));
    if (look().projector) {
        EXPECT_GE(user.window.canvas().width() * user.window.canvas().height(), 0.4 * 1280 * 720);
        // A clicker cannot scroll.
        const auto& text = user.find<QLabel>("lesson_text");
        EXPECT_LE(text.height(), text.parentWidget()->height());
    }
    expect_nothing_clipped(user.window);
    expect_clear_labels(user.window.canvas());
}

/// With each, the forces are switched, and another body or none is chosen.
void expect_room_for_every_panel(Lecturer& user) {
    if (!user.session().document.scene()) return expect_sound_layout(user);
    for (std::size_t panel = 0; panel < panel_names.size(); ++panel) {
        SCOPED_TRACE(panel_names.at(panel));
        user.session().view.set_panel(static_cast<Panel>(panel));
        user.choose("free_body");
        if (panel % 3 == 2) user.choose("next_body");
        expect_sound_layout(user);
    }
}

void plain_and_on_a_projector(const std::function<void(Lecturer&)>& check) {
    Lecturer user("sphere");
    check(user);
    SCOPED_TRACE("on a projector");
    user.use_projector();
    check(user);
}

void open_in(Lecturer& user, const std::filesystem::path& path) {
    const Lesson lesson = read_lesson(path);
    user.window.lecture().open(lesson, {}, lesson);
    user.lay_out();
}

TEST(Layout, SuitsEverySceneWithEveryPanel) {
    plain_and_on_a_projector([](Lecturer& user) {
        for (const Topic* topic : builtin_topics()) {
            SCOPED_TRACE(topic->name);
            user.show(Settings(*topic), 0.3);
            expect_room_for_every_panel(user);
        }
    });
}

TEST(Layout, SuitsMechanismsWithEveryPanel) {
    plain_and_on_a_projector([](Lecturer& user) {
        for (const std::string name : {"double-pendulum", "gears", "loop", "skater", "tackle", "wedge"}) {
            SCOPED_TRACE(name);
            open_in(user, source_path("tests/data/reference/mechanisms/" + name + ".spinlab"));
            user.session().clock.set_time(0.3);
            expect_room_for_every_panel(user);
        }
    });
}

TEST(Layout, SuitsEveryAnswerOfTheShippedLessons) {
    const std::string folder = QLocale().language() == QLocale::German ? "resources/lessons/de" : "resources/lessons";
    plain_and_on_a_projector([&](Lecturer& user) {
        for (const auto& file : std::filesystem::directory_iterator(source_path(folder))) {
            if (file.is_directory()) continue;
            open_in(user, file.path());
            for (std::size_t step = 0; step < user.window.lecture().steps().size(); ++step) {
                SCOPED_TRACE(file.path().string() + ", step " + std::to_string(step + 1));
                user.window.lecture().show_step(step, false);
                expect_sound_layout(user);
            }
        }
    });
}

TEST(Layout, KeepsTheTabsWholeOnASmallScreen) {
    Lecturer user("sphere");
    user.window.resize(800, 600);
    user.lay_out();
    for (const QAction* tab : user.find<Drawer>().tabs()) {
        for (const QToolButton* button : user.window.findChildren<QToolButton*>()) {
            if (button->defaultAction() != tab) continue;
            EXPECT_GE(button->width(), button->fontMetrics().horizontalAdvance(tab->text()))
                << tab->text().toStdString();
        }
    }
}

TEST(Layout, SuitsALongQuestionAndAnswerWithEveryPanel) {
    Lesson lesson(settings_of("incline"));
    const QString sentence = "Which of these five bodies will be the first to reach the foot of the slope? ";
    lesson.steps = {{sentence.repeated(3).toStdString(), sentence.repeated(5).toStdString(), lesson.settings}};
    Lecturer user("sphere");
    user.use_projector();
    user.window.lecture().open(lesson, {}, lesson);
    user.window.lecture().explain();
    expect_room_for_every_panel(user);
}

}  // namespace
}  // namespace spinlab::test
