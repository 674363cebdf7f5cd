#include "app/window/map/map_axes.hpp"

#include "app/lessons/typed/typed_settings.hpp"
#include "app/presenter/controls/slider_scale.hpp"
#include "app/window/picture/lettering.hpp"
#include "app/window/support/colour_scale.hpp"
#include "app/window/support/words.hpp"

namespace spinlab::window {
namespace {

constexpr int map_tick_length = 4;

/// The setting's label is left out where there is no room for it.
Lettering map_axis_title(const Setting& setting, const QFont& font, double room) {
    const std::string unit = setting.unit.empty() ? "" : " (" + std::string(setting.unit) + ")";
    const std::string symbol(setting.symbol);
    const Lettering whole(setting.label + (symbol.empty() ? "" : "  " + symbol) + unit, font);
    return whole.width() <= room || symbol.empty() ? whole : Lettering(symbol + unit, font);
}

}  // namespace

std::string stated_value(const Setting& setting, double value) {
    const std::string name = setting.symbol.empty() ? setting.label : std::string(setting.symbol);
    return name + (value < 0 ? " = −" : " = ") + shown_value(setting, std::abs(value));
}

MapAxes::MapAxes(const Sweep& sweep, const QRect& room, const QFont& font)
    : across_(sweep.axes().at(0)),
      up_(sweep.axes().at(1)),
      room_(room),
      font_(font),
      line_(QFontMetrics(font).height()) {
    area_ = room.adjusted(0, line_ / 2, -line_, -2 * line_ - map_tick_length - 2);
    int widest = 0;
    for (const double tick : up_ticks())
        widest = std::max(widest, QFontMetrics(font).horizontalAdvance(qt(tick_text(tick))));
    area_.setLeft(room.left() + line_ + widest + 3 * map_tick_length + 2);
}

std::vector<double> MapAxes::up_ticks() const {
    return round_ticks(up_.range(), std::clamp(area_.height() / (1.15 * line_), 3.0, 10.0));
}

QPointF MapAxes::place_of(QPointF values) const {
    return QRectF(area_).bottomLeft() + QPointF(share_of(across_.range(), values.x()) * area_.width(),
                                                -share_of(up_.range(), values.y()) * area_.height());
}

QPointF MapAxes::shares_at(QPointF place) const {
    const QPointF offset = place - QRectF(area_).bottomLeft();
    return {std::clamp(offset.x() / std::max(area_.width(), 1), 0.0, 1.0),
            std::clamp(-offset.y() / std::max(area_.height(), 1), 0.0, 1.0)};
}

void MapAxes::paint_frame(QPainter& painter, const QPalette& palette) const {
    const QColor text = palette.windowText().color();
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.setFont(font_);
    painter.setPen(text);
    painter.drawRect(area_);
    for (const double tick : round_ticks(across_.range(), std::clamp(area_.width() / (2.6 * line_), 3.0, 12.0))) {
        const QPoint foot = place_of({tick, up_.range().low}).toPoint();
        const QString label = qt(tick_text(tick));
        QRect box(0, 0, painter.fontMetrics().horizontalAdvance(label) + 2, line_);
        box.moveCenter(foot + QPoint(0, map_tick_length + line_ / 2));
        box.moveRight(std::min(box.right(), room_.right()));
        painter.drawLine(foot, foot + QPoint(0, map_tick_length));
        painter.drawText(box, Qt::AlignCenter, label);
    }
    for (const double tick : up_ticks()) {
        const QPoint foot = place_of({across_.range().low, tick}).toPoint();
        painter.drawLine(foot, foot - QPoint(map_tick_length, 0));
        painter.drawText(
            QRect(room_.left(), foot.y() - line_, foot.x() - room_.left() - 2 * map_tick_length, 2 * line_),
            Qt::AlignRight | Qt::AlignVCenter, qt(tick_text(tick)));
    }
    const Lettering across = map_axis_title(across_.setting(), font_, area_.width());
    across.draw(painter, {area_.center().x() - across.width() / 2, room_.bottom() - line_ - 2.0}, text);
    const Lettering up = map_axis_title(up_.setting(), font_, area_.height() + line_);
    painter.translate(room_.left(), area_.center().y());
    painter.rotate(-90);
    up.draw(painter, {-up.width() / 2, 0}, text);
    painter.restore();
}

void MapAxes::paint_dot(QPainter& painter, const Settings& settings) const {
    const QPointF place = place_of({settings[across_.setting().name], settings[up_.setting().name]});
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    // Rings of black and white stand out on any colour.
    for (const auto& [radius, colour] : {std::pair(0.5, Qt::black), {0.41, Qt::white}, {0.2, Qt::black}}) {
        painter.setBrush(colour);
        painter.drawEllipse(place, radius * line_, radius * line_);
    }
    painter.restore();
}

}  // namespace spinlab::window
