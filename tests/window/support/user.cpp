#include "tests/window/support/user.hpp"

#include <gtest/gtest.h>

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QApplication>
#include <QLineEdit>
#include <QMessageBox>
#include <QMimeData>
#include <QProgressDialog>
#include <QSettings>

namespace spinlab::test {

User::User(std::string_view scene, std::string_view assignments) : window(settings_of(scene, assignments)) {
    QSettings().clear();
    session().runner.settle();
    window.show();
    window.activateWindow();
    EXPECT_TRUE(QTest::qWaitForWindowActive(&window));
    QObject::connect(&watcher_, &QTimer::timeout, [this] {
        QWidget* dialog = QApplication::activeModalWidget();
        if (!dialog || qobject_cast<QProgressDialog*>(dialog) || !window.findChildren<QWidget*>().contains(dialog))
            return;
        if (answers_.empty()) {
            const auto* box = qobject_cast<QMessageBox*>(dialog);
            ADD_FAILURE() << "unexpected dialog: " << (box ? box->text() : dialog->windowTitle()).toStdString();
            dialog->close();
            return;
        }
        const auto act = std::move(answers_.front());
        answers_.pop_front();
        act(*dialog);
    });
    watcher_.start(20);
}

const Run& User::run() {
    session().runner.settle();
    return *session().runner.shown()->run;
}

void User::drag(QWidget& widget, QPointF from, QPointF to, const std::function<void()>& meanwhile) {
    QWindow* screen = widget.window()->windowHandle();
    // The widget may be replaced while it is being dragged.
    const QPointF start = widget.mapTo(widget.window(), from);
    const auto at = [&](double share) { return (start + share * (to - from)).toPoint(); };
    QTest::mousePress(screen, Qt::LeftButton, {}, at(0));
    for (const double share : {0.25, 0.5, 0.75, 1.0}) QTest::mouseMove(screen, at(share));
    if (meanwhile) meanwhile();
    QTest::mouseRelease(screen, Qt::LeftButton, {}, at(1));
}

void User::click(QWidget& widget) {
    QApplication::processEvents();
    EXPECT_TRUE(widget.isVisible()) << widget.objectName().toStdString();
    QTest::mouseClick(&widget, Qt::LeftButton);
}

void User::type(QWidget& field, const QString& text) {
    field.setFocus();
    QTest::keyClick(&field, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClicks(&field, text);
    QTest::keyClick(&field, Qt::Key_Return);
}

void User::press(Qt::Key key, Qt::KeyboardModifiers modifiers) {
    window.activateWindow();
    EXPECT_TRUE(QTest::qWaitForWindowActive(&window));
    QTest::keyClick(window.windowHandle(), key, modifiers);
}

void User::drop_on(QWidget& target, const std::string& path) {
    QMimeData data;
    data.setUrls({QUrl::fromLocalFile(QString::fromStdString(path))});
    const QPoint place = target.rect().center();
    QDragEnterEvent enter(place, Qt::CopyAction, &data, Qt::LeftButton, {});
    QDropEvent release(place, Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(target.windowHandle(), &enter);
    QApplication::sendEvent(target.windowHandle(), &release);
    QTest::qWait(30);
}

void User::choose(const QString& action) {
    EXPECT_TRUE(find<QAction>(action).isEnabled()) << action.toStdString();
    find<QAction>(action).trigger();
}

void User::ask_to_export(const QString& what) {
    QSettings().setValue("export", what);
    choose("export");
}

void User::answer(std::function<void(QWidget&)> act) { answers_.push_back(std::move(act)); }

void User::answer_with_enter() {
    answer([](QWidget& dialog) { QTest::keyClick(&dialog, Qt::Key_Return); });
}

void User::answer_with_file(const std::string& path) {
    answer([this, path](QWidget& dialog) {
        auto& field = find<QLineEdit>("fileNameEdit", &dialog);
        // A file that is selected in the list would count for more than the field, unless that has the keyboard.
        find<QAbstractItemView>("listView", &dialog).clearSelection();
        field.setText(QString::fromStdString(path));
        QTest::keyClick(&field, Qt::Key_Return);
    });
}

void User::answer_with_reply(const QString& name) {
    answer([this, name](QWidget& dialog) {
        message = dynamic_cast<QMessageBox&>(dialog).text();
        click(find<QAbstractButton>(name, &dialog));
    });
}

void User::dismiss_message() {
    answer([this](QWidget& dialog) {
        message = dynamic_cast<QMessageBox&>(dialog).text();
        QTest::keyClick(&dialog, Qt::Key_Escape);
    });
}

int pixels_of(Colour colour, const QImage& image) {
    const int hue = window::paint(colour).hsvHue();
    int count = 0;
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            const QColor pixel = image.pixelColor(x, y);
            count += pixel.hsvSaturation() > 130 && std::abs(std::remainder(pixel.hsvHue() - hue, 360)) < 8 ? 1 : 0;
        }
    }
    return count;
}

}  // namespace spinlab::test
