// A seeded monkey at the window. SPINLAB_MONKEY_SECONDS keeps it going for that long, and SPINLAB_MONKEY_SEED changes
// it.

#include <gtest/gtest.h>
#include <malloc.h>

#include <QAbstractItemView>
#include <QComboBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QLoggingCategory>
#include <QMessageBox>
#include <QPlainTextEdit>
#include <QProgressDialog>
#include <QSettings>
#include <QThreadPool>

#include "tests/support/files.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/random.hpp"
#include "tests/window/support/user.hpp"

namespace spinlab::test {
namespace {
using namespace window;

class Monkey {
public:
    explicit Monkey(int seed) : random_(seed), dialog_random_(seed + 1) {
        QSettings().setValue("folder", QString::fromStdString(folder_.path()));
        QObject::connect(&watcher_, &QTimer::timeout, [this] { deal_with_dialog(); });
        watcher_.start(40);
        window.show();
        EXPECT_TRUE(QTest::qWaitForWindowExposed(&window));
    }

    void act() {
        const std::array deeds{&Monkey::drag,  &Monkey::drag,        &Monkey::type,    &Monkey::click,
                               &Monkey::click, &Monkey::pick,        &Monkey::command, &Monkey::command,
                               &Monkey::press, &Monkey::now_and_then};
        (this->*deeds.at(random_.below(deeds.size())))();
        QTest::qWait(static_cast<int>(random_.below(25)));
    }

    MainWindow window{Settings(catalogue().front())};
    std::map<std::string, int> tally;

private:
    template <typename Widget>
    Widget* any_usable() {
        QList<Widget*> all = window.centralWidget()->findChildren<Widget*>();
        all.removeIf([](const QWidget* widget) { return !widget->isVisible() || !widget->isEnabled(); });
        return all.isEmpty() ? nullptr : all.at(static_cast<qsizetype>(random_.below(all.size())));
    }

    void drag() {
        QWidget* widget = random_.below(2) == 0 ? any_usable<QSlider>() : any_usable<QWidget>();
        if (!widget) return;
        const auto place = [&](double beyond) {
            return QPointF(widget->width() * random_.between(-beyond, 1 + beyond),
                           widget->height() * random_.between(-beyond, 1 + beyond));
        };
        const QPointF from = place(0);
        User::drag(*widget, from, place(0.3));
    }

    void type() {
        static const QStringList texts{"0",     "1",   "-1", "0,5", "2.5", "90",  "1e-6", "1000",
                                       "1e300", "nan", "",   "x",   "1/3", "<b>", "45",   "0.01"};
        if (auto* field = any_usable<QLineEdit>())
            User::type(*field, texts.at(static_cast<qsizetype>(random_.below(texts.size()))));
    }

    void click() {
        auto* button = any_usable<QAbstractButton>();
        // The picture alone has no buttons.
        if (!button) return;
        if (button->objectName() == "fit") ++tally["fit"];
        QTest::mouseClick(button, Qt::LeftButton);
    }

    void pick() {
        auto* box = random_.below(3) == 0 ? window.findChild<QComboBox*>("presets") : any_usable<QComboBox>();
        if (box) QTest::keyClick(box, random_.below(3) == 0 ? Qt::Key_Up : Qt::Key_Down);
        if (auto* tabs = any_usable<QTabWidget>())
            tabs->setCurrentIndex(static_cast<int>(random_.below(tabs->count())));
    }

    void command() {
        QList<QAction*> all = window.findChildren<QAction*>();
        all.removeIf([](const QAction* action) {
            return !action->isVisible() || !action->isEnabled() || action->objectName().isEmpty() ||
                   action->objectName() == "quit";
        });
        QAction* action = all.at(static_cast<qsizetype>(random_.below(all.size())));
        ++tally[action->objectName().section('_', 0, 0).toStdString()];
        action->trigger();
    }

    void press() {
        constexpr std::array keys{Qt::Key_Space,  Qt::Key_Tab,    Qt::Key_Left,     Qt::Key_Right, Qt::Key_Up,
                                  Qt::Key_Return, Qt::Key_Escape, Qt::Key_PageDown, Qt::Key_Plus,  Qt::Key_End};
        if (QWidget* widget = any_usable<QWidget>()) QTest::keyClick(widget, keys.at(random_.below(keys.size())));
    }

    void now_and_then() {
        const auto choice = random_.below(4);
        if (choice == 0)
            window.resize(static_cast<int>(random_.between(400, 1500)), static_cast<int>(random_.between(300, 900)));
        if (choice == 1 && !window.playback().playing()) window.playback().toggle();
        if (choice == 2) User::drop_on(window, source_path("resources/samples/simulated-ramp.csv"));
        auto* fit = window.findChild<QAbstractButton*>("fit");
        if (choice != 3 || !fit || !window.session().document.measured()) return;
        ++tally["fit"];
        fit->click();
    }

    /// Every answer is queued, since it may open a further dialog, which this has to deal with too.
    void deal_with_dialog() {
        if (QWidget* popup = QApplication::activePopupWidget()) popup->close();
        auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
        if (!dialog) return;
        if (auto* progress = qobject_cast<QProgressDialog*>(dialog)) {
            if (dialog_random_.below(8) == 0) QMetaObject::invokeMethod(progress, "canceled", Qt::QueuedConnection);
            return;
        }
        if (auto* box = qobject_cast<QMessageBox*>(dialog))
            return box->buttons().at(static_cast<qsizetype>(dialog_random_.below(box->buttons().size())))->click();
        if (auto* files = qobject_cast<QFileDialog*>(dialog)) {
            files->setDirectory(QString::fromStdString(folder_.path()));
            files->findChild<QLineEdit*>("fileNameEdit")->setText(QString("file %1").arg(dialog_random_.below(20)));
        }
        if (auto* text = dialog->findChild<QPlainTextEdit*>()) text->setPlainText("Why?");
        QMetaObject::invokeMethod(dialog, dialog_random_.below(5) == 0 ? "reject" : "accept", Qt::QueuedConnection);
    }

    Random random_;
    /// Apart, because the number of dialogs depends on timing.
    Random dialog_random_;
    TemporaryFolder folder_;
    QTimer watcher_;
};

/// Of the heap in use, with a small run and nothing else on show, so that two readings can be compared.
double megabytes_at_rest(MainWindow& window) {
    window.set_projector(false);
    window.session().view.set_picture_alone(false);
    window.resize(1280, 720);
    if (auto* manual = window.findChild<QDialog*>("manual_window")) manual->close();
    for (const Topic* topic : builtin_topics()) {
        const Topic& scene = *topic;
        window.session().document.open(Settings(scene));
        window.session().document.clear_ghosts();
        window.session().document.set_recording(std::nullopt);
    }
    window.session().document.choose_topic(catalogue().front());
    window.session().view.set_options(ViewOptions(catalogue().front()));
    for (const Panel panel : {Panel::map, Panel::plots}) {
        window.session().view.set_panel(panel);
        std::ignore = window.screenshot();
    }
    QTest::qWait(50);
    // Runs are freed there.
    QThreadPool::globalInstance()->waitForDone();
    const auto heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd) / 1e6;
}

TEST(MonkeyAtTheWindow, BreaksNothing) {
    const int seconds = qEnvironmentVariableIntValue("SPINLAB_MONKEY_SECONDS");
    // A drag may well leave the window.
    QLoggingCategory::setFilterRules("default.warning=false");
    Monkey monkey(qEnvironmentVariableIntValue("SPINLAB_MONKEY_SEED"));
    QElapsedTimer clock;
    clock.start();
    std::vector<double> memory;
    int deeds = 0;
    constexpr int deeds_in_a_round = 60;
    constexpr std::size_t fewest_rounds = 6;
    do {
        for (int i = 0; i < deeds_in_a_round; ++i, ++deeds) {
            monkey.act();
            ASSERT_FALSE(monkey.window.session().document.settings().refusal()) << "after deed " << deeds;
        }
        memory.push_back(megabytes_at_rest(monkey.window));
        std::cout << deeds << " deeds, " << clock.elapsed() / 1000 << " s, " << memory.back() << " MB" << std::endl;
    } while (memory.size() < fewest_rounds || clock.elapsed() < 1000L * seconds);
    for (const auto& [name, count] : monkey.tally) std::cout << name << ' ' << count << ", ";
    // Caches fill during the first half.
    EXPECT_LT(memory.back(), 1.15 * memory.at(memory.size() / 2 - 1) + 1);
    set_look({});
    QLoggingCategory::setFilterRules({});
}

}  // namespace
}  // namespace spinlab::test
