#include "app/window/support/long_task.hpp"

#include <QEventLoop>
#include <QMessageBox>
#include <QProgressDialog>
#include <QTimer>
#include <atomic>
#include <future>

#include "app/window/support/words.hpp"

namespace spinlab::window {

void show_problem(QWidget* parent, const QString& text) {
    QMessageBox box(QMessageBox::Warning, "Spinlab", text, QMessageBox::Ok, parent);
    box.setTextFormat(Qt::PlainText);
    box.exec();
}

bool attempt(QWidget* parent, const std::function<void()>& work) {
    try {
        work();
        return true;
    } catch (const Cancelled&) {
        return false;
    } catch (const std::exception& error) {
        show_problem(parent, qt(error.what()));
        return false;
    }
}

bool attempt_long(QWidget* parent, const QString& title, const std::function<void(const Progress&)>& work) {
    return attempt_long(parent, title, [&](const Progress& progress, const std::stop_token&) { work(progress); });
}

bool attempt_long(QWidget* parent, const QString& title,
                  const std::function<void(const Progress&, const std::stop_token&)>& work) {
    constexpr int steps = 1000;
    std::atomic<int> done = 0;
    std::stop_source cancelled;
    const Progress progress = [&](double share) {
        if (cancelled.stop_requested()) throw Cancelled();
        done = static_cast<int>(share * (steps - 1));
    };
    auto result = std::async(std::launch::async, work, progress, cancelled.get_token());
    const auto finished_within = [&](int milliseconds) {
        return result.wait_for(std::chrono::milliseconds(milliseconds)) == std::future_status::ready;
    };
    if (!finished_within(150)) {
        QProgressDialog dialog(title, ui("Cancel"), 0, steps, parent);
        QTimer poll;
        QObject::connect(&poll, &QTimer::timeout, &dialog, [&] {
            if (finished_within(0))
                dialog.accept();
            else
                dialog.setValue(done);
        });
        poll.start(50);
        dialog.exec();
        cancelled.request_stop();
    }
    return attempt(parent, [&] { result.get(); });
}

}  // namespace spinlab::window
