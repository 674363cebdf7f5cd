#include "app/window/export/pictures.hpp"

#include <QBuffer>
#include <QCheckBox>
#include <QPdfWriter>
#include "app/figure/svg.hpp"
#include "app/files/output_file.hpp"
#include "app/presenter/stills.hpp"
#include "app/window/export/frame_writer.hpp"
#include "app/window/export/png.hpp"
#include "app/window/support/file_dialogs.hpp"
#include "app/window/support/long_task.hpp"
#include "app/window/support/words.hpp"
#include "scenes/language/input_error.hpp"
#include "scenes/language/typed_text.hpp"

namespace spinlab::window {
namespace {

constexpr int frames_a_second = 25;
constexpr int most_frames = 20'000;

/// Adds the fields, and gives what reads them.
std::function<QSize()> add_size(OptionDialog& dialog, QSize usual) {
    auto* width = dialog.add("width", ui("Width (pixels)"), new QLineEdit(QString::number(usual.width())));
    auto* height = dialog.add("height", ui("Height (pixels)"), new QLineEdit(QString::number(usual.height())));
    const auto side = [](const std::string& what, const QLineEdit* field) {
        return presenter::page_side(what, field->text().toStdString());
    };
    return [=] { return QSize(side(i18n("the width"), width), side(i18n("the height"), height)); };
}

QImage drawn_image(Canvas& stage, double t, QSize size, const Progress& progress, bool is_for_print = false) {
    QImage image = stage.image(t, size, progress, is_for_print);
    if (image.isNull())
        throw std::runtime_error(i18n("The picture cannot be drawn. There is too little memory for its size."));
    return image;
}

std::string pdf_of(const figure::Figure& figure, const QString& title) {
    QBuffer bytes;
    bytes.open(QIODevice::WriteOnly);
    QPdfWriter writer(&bytes);
    writer.setTitle(title);
    writer.setCreator("Spinlab");
    writer.setResolution(72);
    writer.setPageLayout({QPageSize(QSizeF(figure.size.x(), figure.size.y()).toSize(), {}, QPageSize::ExactMatch),
                          QPageLayout::Portrait,
                          {}});
    QPainter painter(&writer);
    paint_line_art(painter, figure);
    painter.end();
    return bytes.data().toStdString();
}

void write_picture(Canvas& stage, const Session& session, const QString& path, QSize size, bool is_for_print) {
    using figure::Theme;
    const double t = session.clock.time();
    if (!path.endsWith(".png", Qt::CaseInsensitive)) {
        stage.wait(-1);
        const Theme theme = Theme::for_page(from_qt(size), is_for_print ? Theme::Paper::print : Theme::Paper::light);
        const figure::Figure figure = stage.still(t, from_qt(size), theme, false);
        const std::string& title = session.document.topic().title;
        return write_whole_file(path.toStdString(), path.endsWith(".svg", Qt::CaseInsensitive)
                                                        ? svg_of(figure, title)
                                                        : pdf_of(figure, qt(title)));
    }
    StepwiseTask task(stage.window(), ui("Drawing the picture"));
    const QImage image = drawn_image(
        stage, t, size, [&](double share) { task.advance(share); }, is_for_print);
    task.setLabelText(ui("Compressing the picture"));
    task.lose_count();
    write_whole_file(path.toStdString(), png_of(image, [&] { task.breathe(); }));
}

/// Throws an InputError if the film would be too long.
double frame_interval(const QString& speed, double end) {
    const double interval = number_for(i18n("the speed"), speed.toStdString()) / frames_a_second;
    if (interval > 0 && end / interval <= most_frames) return interval;
    throw InputError(i18n("A video has at most %1 frames, so the speed must be over %2.",
                          {brief(most_frames), brief(end / most_frames * frames_a_second, 2)}));
}

// Only the window's thread can draw, so it draws a tile between two turns of the event loop.
void write_video(Canvas& stage, const Session& session, QSize size, const QString& speed) {
    const double end = session.runner.shown()->run->end();
    const double interval = frame_interval(speed, end);
    QStringList filters{ui("Animations (*.gif)"), ui("A folder of numbered pictures (*.png)")};
    if (has_ffmpeg()) filters.prepend(ui("Videos (*.mp4)"));
    const QString path =
        ask_save_path(stage.window(), ui("Export a video"), qt(session.document.topic().name), filters);
    if (path.isEmpty()) return;
    const int frames = static_cast<int>(std::ceil(end / interval - 1e-9)) + 1;
    StepwiseTask task(stage.window(), ui("Export a video"));
    const auto writer = frame_writer(path, size, frames_a_second, [&] { task.breathe(); });
    for (int frame = 0; frame < frames; ++frame) {
        const auto progress = [&](double share) { task.advance((frame + share) / (frames + 1)); };
        writer->add(drawn_image(stage, std::min(frame * interval, end), size, progress));
    }
    writer->finish();
}

}  // namespace

ExportChoice picture_export(Canvas& stage, Session& session, bool has_line_art) {
    return {"picture", ui("The picture"), [&stage, &session, has_line_art](OptionDialog& dialog) -> ExportPlan {
                const auto size = add_size(dialog, {1920, 1080});
                QStringList filters{ui("Pictures (*.png)")};
                const QCheckBox* print = nullptr;
                if (has_line_art) {
                    filters << ui("Line art (*.svg)") << ui("Documents (*.pdf)");
                    print = dialog.add("print", {},
                                       new QCheckBox(ui("For print: black and white, with symbols and no values")));
                }
                return {size, [=, &stage, &session] {
                            const QString path = ask_save_path(stage.window(), ui("Export the picture"),
                                                               qt(session.document.topic().name), filters);
                            if (path.isEmpty() || !wait_for_runs(stage.window(), session)) return;
                            attempt(stage.window(),
                                    [&] { write_picture(stage, session, path, size(), print && print->isChecked()); });
                        }};
            }};
}

ExportChoice video_export(Canvas& stage, Session& session, Playback& playback) {
    return {"video", ui("A video"), [&](OptionDialog& dialog) -> ExportPlan {
                playback.pause();
                const auto size = add_size(dialog, {1280, 720});
                auto* speed =
                    dialog.add("speed", ui("Speed (1 is real time)"), new QLineEdit(qt(brief(playback.speed()))));
                const auto check = [=, &session] {
                    std::ignore = size();
                    const SharedRun results = session.results();
                    if (!results) throw InputError(i18n("The results are hidden. Reveal them first."));
                    std::ignore = frame_interval(speed->text(), session.runner.is_current() ? results->run->end() : 0);
                };
                return {check, [=, &stage, &session] {
                            if (wait_for_runs(stage.window(), session))
                                attempt(stage.window(), [&] { write_video(stage, session, size(), speed->text()); });
                        }};
            }};
}

}  // namespace spinlab::window
