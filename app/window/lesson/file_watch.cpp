#include "app/window/lesson/file_watch.hpp"

#include <QApplication>
#include <QFileInfo>

namespace spinlab::window {

FileWatch::FileWatch(std::function<void()> changed) : changed_(std::move(changed)) {
    timer_.setInterval(250);
    QObject::connect(&timer_, &QTimer::timeout, [this] { look(); });
}

void FileWatch::watch(const QString& path) {
    path_ = path;
    // The file may have changed since it was read, so the first look counts as a change.
    stamp_ = {{}, {}, -1};
    if (path.isEmpty())
        timer_.stop();
    else
        timer_.start();
}

void FileWatch::look() {
    const QFileInfo file(path_);
    const std::tuple stamp(file.lastModified(), file.metadataChangeTime(), file.size());
    if (std::exchange(stamp_, stamp) != stamp) {
        untold_ = true;
        return;
    }
    const bool user_is_busy = QApplication::activeModalWidget() || QApplication::activePopupWidget() ||
                              QApplication::mouseButtons() != Qt::NoButton;
    if (!user_is_busy && std::exchange(untold_, false)) changed_();
}

}  // namespace spinlab::window
