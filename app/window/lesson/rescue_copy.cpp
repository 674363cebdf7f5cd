#include "app/window/lesson/rescue_copy.hpp"

#include <QDir>
#include <QStandardPaths>
#include <QUuid>

#include "app/files/input_file.hpp"
#include "app/files/output_file.hpp"
#include "app/lessons/lesson.hpp"

namespace spinlab::window {
namespace {

QDir rescue_folder() { return {QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/unsaved"}; }

}  // namespace

RescueCopy::RescueCopy() : RescueCopy(rescue_folder().filePath(QUuid::createUuid().toString(QUuid::WithoutBraces))) {}

RescueCopy::RescueCopy(const QString& stem) : stem_(stem), lock_(stem + ".lock") {
    // A lock goes stale only when its program ends, and never with age.
    lock_.setStaleLockTime(0);
}

std::vector<std::unique_ptr<RescueCopy>> RescueCopy::abandoned() {
    std::vector<std::unique_ptr<RescueCopy>> copies;
    for (const QFileInfo& file : rescue_folder().entryInfoList({"*.spinlab"}, QDir::Files, QDir::Time)) {
        std::unique_ptr<RescueCopy> copy(new RescueCopy(file.dir().filePath(file.completeBaseName())));
        if (copy->lock_.tryLock()) copies.push_back(std::move(copy));
    }
    return copies;
}

void RescueCopy::write(const LessonSource& source) {
    rescue_folder().mkpath(".");
    if (!lock_.isLocked()) lock_.tryLock();
    write_whole_file(origin_path().toStdString(), (source.fingerprint + '\n' + source.path.toUtf8()).toStdString());
    write_whole_file(path().toStdString(), source.text);
}

LessonSource RescueCopy::read() const {
    QFile file(origin_path());
    const QString origin = file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
    return {read_whole_file(path().toStdString(), most_lesson_bytes), origin.section('\n', 1),
            origin.section('\n', 0, 0).toUtf8()};
}

void RescueCopy::discard() {
    QFile::remove(path());
    QFile::remove(origin_path());
}

}  // namespace spinlab::window
