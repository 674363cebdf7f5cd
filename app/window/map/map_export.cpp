#include "app/window/map/map_export.hpp"

#include <QBuffer>

#include "app/window/export/tables.hpp"
#include "app/window/map/map_axes.hpp"
#include "app/window/support/file_dialogs.hpp"
#include "app/window/support/long_task.hpp"
#include "app/window/support/words.hpp"

namespace spinlab::window {
namespace {

/// A map on its own means little without the settings that it holds fixed.
QString map_caption(const Sweep& sweep, const Settings& present) {
    QStringList held;
    for (const Setting& setting : sweep.scene().settings) {
        if (&setting == &sweep.axes()[0].setting() || &setting == &sweep.axes()[1].setting()) continue;
        if (!present.is_following(setting.name))
            held << without_subscripts(stated_value(setting, present[setting.name])).replace(' ', QChar::Nbsp);
    }
    return ui("%1, run for %2 s with %3",
              {sweep.scene().title, brief(present.duration), held.join(", ").toStdString()});
}

QImage map_picture(const MapShading& shading, const Settings& present, const QWidget& style) {
    constexpr QSize size(960, 600);
    constexpr int sharpness = 2;
    QImage image(size * sharpness, QImage::Format_RGB32);
    image.fill(style.palette().base().color());
    QPainter painter(&image);
    painter.scale(sharpness, sharpness);
    QFont font = style.font();
    font.setPixelSize(18);
    painter.setFont(font);
    painter.setPen(style.palette().windowText().color());
    QRect room = QRect({}, size).adjusted(20, 16, -12, -12);
    QRect caption;
    painter.drawText(room, Qt::TextWordWrap, map_caption(shading.map().sweep(), present), &caption);
    room.setTop(caption.bottom() + 8);

    const MapAxes axes(shading.map().sweep(), room.adjusted(0, 0, -170, 0), font);
    shading.paint_cells(painter, axes.area(), style.palette());
    axes.paint_frame(painter, style.palette());
    axes.paint_dot(painter, present);
    shading.paint_legend(painter, QRectF(room.right() - 165, axes.area().top(), 165, axes.area().height()),
                         style.palette());
    return image;
}

}  // namespace

void export_map_table(QWidget* parent, const MapState& state) {
    export_table(parent, ui("Export the map"), qt(state.sweep().scene().name) + "-map",
                 [sweep = state.sweep()](Dialect dialect, OutputFile& file, const Progress& progress) {
                     write_sweep(sweep, dialect, file, progress);
                 });
}

void export_map_picture(QWidget* parent, const MapState& state) {
    // All is copied first, since a lesson may be reloaded with another scene while a dialog is open.
    const std::size_t outcome = state.outcome();
    const Settings present = state.settings();
    const auto map = std::make_shared<SweepMap>(state.shading() ? state.shading()->map() : SweepMap(state.sweep()));
    const QString title = ui("Export the map");
    const QString path = ask_save_path(parent, title, qt(present.scene().name) + "-map", {ui("Pictures (*.png)")});
    if (path.isEmpty()) return;
    const auto finish = [&](const Progress& progress) {
        while (!map->is_finished()) map->refine({}, progress);
    };
    if (!attempt_long(parent, title, finish)) return;
    QBuffer png;
    attempt(parent, [&] {
        if (!map_picture(MapShading(map, outcome), present, *parent).save(&png, "PNG"))
            throw std::runtime_error(i18n("The picture could not be made into a PNG."));
        write_whole_file(path.toStdString(), png.data().toStdString());
    });
}

}  // namespace spinlab::window
