#include "app/window/panels/energy_shares.hpp"

#include <QApplication>

#include "app/window/picture/lettering.hpp"
#include "app/window/support/look.hpp"
#include "app/window/support/words.hpp"

namespace spinlab::window {

void paint_energy_shares(QPainter& painter, const QRectF& area, std::span<const RigidBody> bodies,
                         std::optional<std::size_t> chosen, const presenter::EnergyScale& scale) {
    const QPalette palette = QApplication::palette();
    const QFont font = painter.font();
    const double line = QFontMetricsF(font).height();
    const auto room = static_cast<std::size_t>(std::max(2.0, area.height() / line - 1));
    const std::size_t count = std::min(bodies.size(), room);
    const std::size_t first = chosen && *chosen >= count && *chosen < bodies.size() ? *chosen + 1 - count : 0;
    const double pitch = std::min(1.6 * line, (area.height() - line) / static_cast<double>(count));
    double left = 0;
    for (const RigidBody& body : bodies.subspan(first, count))
        left = std::max(left, Lettering(body.label, scaled(font, 1, true)).width());
    left = area.left() + std::min(left, 0.4 * area.width()) + line / 3;
    const double length = area.right() - 3.4 * line - left;
    const Lettering heading(i18n("share in rotation"), font);
    heading.draw(painter, {area.right() - heading.width(), area.top()}, palette.text().color());
    double y = area.top() + line + pitch / 2;
    for (std::size_t i = first; i < first + count; ++i, y += pitch) {
        const RigidBody& body = bodies[i];
        const QFont type = scaled(font, 1, chosen == i);
        Lettering(body.label, type).draw(painter, {area.left(), y - line / 2}, palette.text().color());
        QRectF bar(left, y - 0.36 * pitch, length, 0.72 * pitch);
        painter.fillRect(bar, palette.alternateBase());
        const auto [translation, rotation] = scale.bars_of(body);
        bar.setWidth(length * translation);
        painter.fillRect(bar, ink(Colour::teal));
        painter.fillRect(QRectF(bar.topRight(), QSizeF(length * rotation, bar.height())), ink(Colour::purple));
        const Lettering share(scale.share_in_rotation(body), type);
        share.draw(painter, {area.right() - share.width(), y - line / 2}, palette.text().color());
    }
}

}  // namespace spinlab::window
