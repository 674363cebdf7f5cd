#pragma once

#include <QDateTime>
#include <QTimer>
#include <functional>

namespace spinlab::window {

/// Tells when a file may have changed. It looks at the path again and again, so it also notices an editor that saves
/// by renaming, and a change in a network folder, both of which the system's notifications miss.
class FileWatch {
public:
    /// `changed` is called once the file has come to rest, and never while a dialog or a menu is open or a mouse button
    /// is down.
    explicit FileWatch(std::function<void()> changed);

    [[nodiscard]] const QString& path() const { return path_; }
    /// An empty path ends the watch.
    void watch(const QString& path);

private:
    void look();

    std::function<void()> changed_;
    QString path_;
    /// Of the last change to the content and to the entry, and the size.
    std::tuple<QDateTime, QDateTime, qint64> stamp_;
    bool untold_ = false;
    QTimer timer_;
};

}  // namespace spinlab::window
