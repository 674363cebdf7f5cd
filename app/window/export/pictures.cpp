#include "app/window/export/pictures.hpp"

#include "app/files/output_file.hpp"
#include "app/window/controls/option_dialog.hpp"
#include "app/window/export/frame_writer.hpp"
#include "app/window/export/png.hpp"
#include "app/window/support/file_dialogs.hpp"
#include "app/window/support/long_task.hpp"
#include "app/window/support/words.hpp"
#include "scenes/language/input_error.hpp"
#include "scenes/language/typed_text.hpp"

namespace spinlab::window {
namespace {

constexpr int shortest_side = 64;
constexpr int longest_side = 8192;
constexpr int frames_a_second = 25;
constexpr int most_frames = 20'000;

/// Adds the fields, and gives what reads them.
std::function<QSize()> add_size(OptionDialog& dialog, QSize usual) {
    auto* width = dialog.add("width", ui("Width (pixels)"), new QLineEdit(QString::number(usual.width())));
    auto* height = dialog.add("height", ui("Height (pixels)"), new QLineEdit(QString::number(usual.height())));
    const auto side = [](const std::string& what, const QLineEdit* field) {
        const double pixels = number_for(what, field->text().toStdString(), "px");
        if (pixels >= shortest_side && pixels <= longest_side) return qRound(pixels);
        throw InputError(
            i18n("%1 must be from %2 to %3, not %4", {what, brief(shortest_side), brief(longest_side), brief(pixels)}));
    };
    return [=] { return QSize(side(i18n("the width"), width), side(i18n("the height"), height)); };
}

QImage drawn_image(Canvas& stage, double t, QSize size, const Progress& progress) {
    QImage image = stage.image(t, size, progress);
    if (image.isNull())
        throw std::runtime_error(i18n("The picture cannot be drawn. There is too little memory for its size."));
    return image;
}

}  // namespace

void export_picture(Canvas& stage, Session& session) {
    OptionDialog dialog(stage.window(), ui("Export the picture"), ui("Export…"));
    const auto size = add_size(dialog, {1920, 1080});
    if (!dialog.ask(size)) return;
    const QString path = ask_save_path(stage.window(), dialog.windowTitle(), qt(session.document.topic().name),
                                       {ui("Pictures (*.png)")});
    if (path.isEmpty() || !wait_for_runs(stage.window(), session)) return;
    attempt(stage.window(), [&] {
        StepwiseTask task(stage.window(), ui("Drawing the picture"));
        const QImage image =
            drawn_image(stage, session.clock.time(), size(), [&](double share) { task.advance(share); });
        task.setLabelText(ui("Compressing the picture"));
        task.lose_count();
        write_whole_file(path.toStdString(), png_of(image, [&] { task.breathe(); }));
    });
}

void export_video(Canvas& stage, Session& session, Playback& playback) {
    playback.pause();
    if (!wait_for_runs(stage.window(), session)) return;
    const double end = session.runner.shown()->run->end();
    OptionDialog dialog(stage.window(), ui("Export a video"), ui("Export…"));
    const auto size = add_size(dialog, {1280, 720});
    auto* speed = dialog.add("speed", ui("Speed (1 is real time)"), new QLineEdit(qt(brief(playback.speed()))));
    double interval = 0;
    const auto check = [&] {
        std::ignore = size();
        if (session.view.options().concealed) throw InputError(i18n("The results are hidden. Reveal them first."));
        interval = number_for(i18n("the speed"), speed->text().toStdString()) / frames_a_second;
        if (interval > 0 && end / interval <= most_frames) return;
        throw InputError(i18n("A video has at most %1 frames, so the speed must be over %2.",
                              {brief(most_frames), brief(end / most_frames * frames_a_second, 2)}));
    };
    if (!dialog.ask(check)) return;
    QStringList filters{ui("Animations (*.gif)"), ui("A folder of numbered pictures (*.png)")};
    if (has_ffmpeg()) filters.prepend(ui("Videos (*.mp4)"));
    const QString path =
        ask_save_path(stage.window(), dialog.windowTitle(), qt(session.document.topic().name), filters);
    if (path.isEmpty()) return;

    // Only the window's thread can draw, so it draws a tile between two turns of the event loop.
    attempt(stage.window(), [&] {
        const int frames = static_cast<int>(std::ceil(end / interval - 1e-9)) + 1;
        StepwiseTask task(stage.window(), dialog.windowTitle());
        const auto writer = frame_writer(path, size(), frames_a_second, [&] { task.breathe(); });
        for (int frame = 0; frame < frames; ++frame) {
            const auto progress = [&](double share) { task.advance((frame + share) / (frames + 1)); };
            writer->add(drawn_image(stage, std::min(frame * interval, end), size(), progress));
        }
        writer->finish();
    });
}

}  // namespace spinlab::window
