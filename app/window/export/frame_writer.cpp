#include "app/window/export/frame_writer.hpp"

#include <QDir>
#include <QProcess>
#include <QStandardPaths>
#include <QTemporaryDir>

#include "app/files/output_file.hpp"
#include "app/window/export/gif.hpp"
#include "app/window/export/png.hpp"
#include "app/window/support/words.hpp"

namespace spinlab::window {
namespace {

class NumberedFrames final : public FrameWriter {
public:
    NumberedFrames(const QFileInfo& named, Breathe breathe)
        : breathe_(std::move(breathe)),
          folder_(named.dir().filePath(named.completeBaseName())),
          draft_(named.dir().filePath(".spinlab-XXXXXX")) {
        if (QFileInfo::exists(folder_))
            throw std::runtime_error(i18n("%1 is there already. Choose another name.", {folder_.toStdString()}));
        if (!draft_.isValid() || !QDir(draft_.path()).mkdir("frames")) fail();
    }

    void add(const QImage& frame) override {
        const std::string png = png_of(frame, breathe_);
        QFile file(draft_.filePath(QString("frames/%1.png").arg(count_++, 5, 10, QChar('0'))));
        if (!file.open(QIODevice::WriteOnly) || file.write(png.data(), std::ssize(png)) != std::ssize(png) ||
            !file.flush())
            fail();
    }
    void finish() override {
        if (!QDir().rename(draft_.filePath("frames"), folder_)) fail();
    }

private:
    [[noreturn]] void fail() const {
        throw std::runtime_error(
            i18n("%1 cannot be written. The disk may be full, or the folder read-only.", {folder_.toStdString()}));
    }

    Breathe breathe_;
    QString folder_;
    QTemporaryDir draft_;
    int count_ = 0;
};

/// ffmpeg writes a file of our own naming, so that nothing that the user typed gets into its command.
class EncodedFilm final : public FrameWriter {
public:
    EncodedFilm(const QString& path, QSize size, int frames_a_second, Breathe breathe)
        : breathe_(std::move(breathe)), file_(path.toStdString()) {
        if (!scratch_.isValid()) throw std::runtime_error(scratch_.errorString().toStdString());
        // MP4 needs even sides, and players shift its colours unless it names their standard.
        const QString encoding =
            "-vf crop=trunc(iw/2)*2:trunc(ih/2)*2,scale=out_color_matrix=bt709:out_range=tv -c:v libx264 -preset "
            "veryfast "
            "-pix_fmt yuv420p -colorspace bt709 -color_primaries bt709 -color_trc bt709 -color_range tv "
            "-movflags +faststart";
        const QString call =
            QString("-loglevel error -f rawvideo -pixel_format rgb32 -video_size %1x%2 -framerate %3 -i - %4 %5")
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
        // Row by row, a large frame is never copied whole.
        const QImage pixels = frame.convertToFormat(QImage::Format_RGB32);
        for (int row = 0; row < pixels.height(); ++row) {
            if (ffmpeg_.state() != QProcess::Running) fail();
            ffmpeg_.write(reinterpret_cast<const char*>(pixels.constScanLine(row)), pixels.bytesPerLine());
            while (ffmpeg_.bytesToWrite() > 1 << 20 && ffmpeg_.state() == QProcess::Running) {
                ffmpeg_.waitForBytesWritten(LatestJob::moment);
                breathe_();
            }
        }
    }

    void finish() override {
        ffmpeg_.closeWriteChannel();
        while (ffmpeg_.state() != QProcess::NotRunning && !ffmpeg_.waitForFinished(LatestJob::moment)) breathe_();
        QFile film(scratch_.filePath(name_));
        const bool ended_well = ffmpeg_.exitStatus() == QProcess::NormalExit && ffmpeg_.exitCode() == 0;
        if (!ended_well || !film.open(QIODevice::ReadOnly)) fail();
        for (; !film.atEnd(); breathe_()) file_.write(film.read(1 << 20).toStdString());
        file_.commit();
    }

private:
    [[noreturn]] void fail() {
        ffmpeg_.waitForFinished(500);
        const QByteArray said = ffmpeg_.readAllStandardError().left(500);
        throw std::runtime_error(i18n("ffmpeg could not make the film: %1",
                                      {said.isEmpty() ? ffmpeg_.errorString().toStdString() : said.toStdString()}));
    }

    Breathe breathe_;
    OutputFile file_;
    QString name_ = "film.mp4";
    QTemporaryDir scratch_;
    QProcess ffmpeg_;
};

}  // namespace

bool has_ffmpeg() { return !QStandardPaths::findExecutable("ffmpeg").isEmpty(); }

std::unique_ptr<FrameWriter> frame_writer(const QString& path, QSize size, int frames_a_second, Breathe breathe) {
    if (path.endsWith(".gif", Qt::CaseInsensitive)) return gif_writer(path, size, frames_a_second, std::move(breathe));
    if (path.endsWith(".png", Qt::CaseInsensitive))
        return std::make_unique<NumberedFrames>(QFileInfo(path), std::move(breathe));
    return std::make_unique<EncodedFilm>(path, size, frames_a_second, std::move(breathe));
}

}  // namespace spinlab::window
