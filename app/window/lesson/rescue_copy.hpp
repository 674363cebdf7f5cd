#pragma once

#include <QDateTime>
#include <QLockFile>
#include <memory>
#include <vector>

namespace spinlab::window {

/// A lesson's text, and the file that it has come from, if any.
struct LessonSource {
    std::string text;
    QString path;
    /// Of the file's bytes when they were last read or written.
    QByteArray fingerprint;
};

/// A copy of unsaved work in the user's data folder. It stays there however the program ends, until it is discarded.
/// While the object lives, no other window takes the copy for an abandoned one.
class RescueCopy {
public:
    RescueCopy();
    /// Those whose program has ended, the newest first.
    [[nodiscard]] static std::vector<std::unique_ptr<RescueCopy>> abandoned();

    /// An ordinary lesson file.
    [[nodiscard]] QString path() const { return stem_ + ".spinlab"; }
    /// Both throw if they fail.
    void write(const LessonSource& source);
    [[nodiscard]] LessonSource read() const;
    void discard();

private:
    explicit RescueCopy(const QString& stem);
    [[nodiscard]] QString origin_path() const { return stem_ + ".origin"; }

    QString stem_;
    QLockFile lock_;
};

}  // namespace spinlab::window
