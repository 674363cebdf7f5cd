#include "app/window/export/frame_writer.hpp"

#include <QDir>
#include <QProcess>
#include <QStandardPaths>
#include <QTemporaryDir>

#include "app/core/output_file.hpp"
#include "app/window/support/words.hpp"

namespace spinlab::window {
namespace {

class NumberedFrames final : public FrameWriter {
public:
    explicit NumberedFrames(const QFileInfo& named)
        : folder_(named.dir().filePath(named.completeBaseName())), draft_(named.dir().filePath(".spinlab-XXXXXX")) {
        if (QFileInfo::exists(folder_))
            throw std::runtime_error(i18n("%1 is there already. Choose another name.", {folder_.toStdString()}));
        if (!draft_.isValid() || !QDir(draft_.path()).mkdir("frames")) fail();
    }

    void add(const QImage& frame) override {
        if (!frame.save(draft_.filePath(QString("frames/%1.png").arg(count_++, 5, 10, QChar('0'))))) fail();
    }
    void finish() override {
        if (!QDir().rename(draft_.filePath("frames"), folder_)) fail();
    }

private:
    [[noreturn]] void fail() const {
        throw std::runtime_error(
            i18n("%1 cannot be written. The disk may be full, or the folder read-only.", {folder_.toStdString()}));
    }

    QString folder_;
    QTemporaryDir draft_;
    int count_ = 0;
};

/// ffmpeg writes a file of our own naming, so that nothing that the user typed is part of its command.
class EncodedFilm final : public FrameWriter {
public:
    EncodedFilm(const QString& path, QSize size, int frames_a_second)
        : file_(path.toStdString()), name_(path.endsWith(".gif", Qt::CaseInsensitive) ? "film.gif" : "film.mp4") {
        if (!scratch_.isValid()) throw std::runtime_error(scratch_.errorString().toStdString());
        // A palette for each frame needs no memory for the whole film. MP4 needs even sides.
        const QString encoding =
            name_ == "film.gif"
                ? "-vf split[a][b];[a]palettegen=stats_mode=single[p];[b][p]paletteuse=new=1:dither=none"
                : "-vf crop=trunc(iw/2)*2:trunc(ih/2)*2 -pix_fmt yuv420p -movflags +faststart";
        const QString call =
            QString("-loglevel error -f rawvideo -pixel_format rgba -video_size %1x%2 -framerate %3 -i - %4 %5")
                .arg(size.width())
                .arg(size.height())
                .arg(frames_a_second)
                .arg(encoding, name_);
        ffmpeg_.setWorkingDirectory(scratch_.path());
        ffmpeg_.start("ffmpeg", call.split(' '));
        if (!ffmpeg_.waitForStarted()) fail();
    }
    ~EncodedFilm() override {
        ffmpeg_.kill();
        ffmpeg_.waitForFinished();
    }

    void add(const QImage& frame) override {
        const QImage bytes = frame.convertToFormat(QImage::Format_RGBA8888);
        if (ffmpeg_.state() != QProcess::Running) fail();
        ffmpeg_.write(reinterpret_cast<const char*>(bytes.constBits()), bytes.sizeInBytes());
        while (ffmpeg_.bytesToWrite() > 0) {
            if (!ffmpeg_.waitForBytesWritten()) fail();
        }
    }

    void finish() override {
        ffmpeg_.closeWriteChannel();
        ffmpeg_.waitForFinished(120'000);
        QFile film(scratch_.filePath(name_));
        const bool ended_well = ffmpeg_.state() == QProcess::NotRunning &&
                                ffmpeg_.exitStatus() == QProcess::NormalExit && ffmpeg_.exitCode() == 0;
        if (!ended_well || !film.open(QIODevice::ReadOnly)) fail();
        while (!film.atEnd()) file_.write(film.read(1 << 20).toStdString());
        file_.commit();
    }

private:
    [[noreturn]] void fail() {
        ffmpeg_.waitForFinished(500);
        const QByteArray said = ffmpeg_.readAllStandardError().left(500);
        throw std::runtime_error(i18n("ffmpeg could not make the film: %1",
                                      {said.isEmpty() ? ffmpeg_.errorString().toStdString() : said.toStdString()}));
    }

    OutputFile file_;
    QString name_;
    QTemporaryDir scratch_;
    QProcess ffmpeg_;
};

}  // namespace

bool has_ffmpeg() { return !QStandardPaths::findExecutable("ffmpeg").isEmpty(); }

std::unique_ptr<FrameWriter> frame_writer(const QString& path, QSize size, int frames_a_second) {
    if (!has_ffmpeg() || path.endsWith(".png", Qt::CaseInsensitive))
        return std::make_unique<NumberedFrames>(QFileInfo(path));
    return std::make_unique<EncodedFilm>(path, size, frames_a_second);
}

}  // namespace spinlab::window
