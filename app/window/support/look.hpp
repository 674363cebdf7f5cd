#pragma once

#include <QBrush>
#include <QColor>
#include <QIcon>
#include <QWidget>

#include "scenes/picture.hpp"

namespace spinlab::window {

struct Look {
    bool dark = false;
    /// Large text, thick lines and high contrast.
    bool projector = false;
    /// How much larger than 1280 × 720 the projector's screen is.
    double zoom = 1;

    [[nodiscard]] double scale() const { return projector ? 1.25 * zoom : 1; }
    [[nodiscard]] double line_scale() const { return projector ? 1.5 * zoom : 1; }
};

[[nodiscard]] const Look& look();
/// Sets the whole application's palette and font.
void set_look(Look look);

[[nodiscard]] inline QColor paint(Colour colour) { return QColor::fromRgb(static_cast<QRgb>(colour)); }
/// A colour of the picture, made readable on the window's own background.
[[nodiscard]] QColor ink(Colour colour);
/// Slipping is hatched, so that it differs without colour.
void fill_regime(QPainter& painter, const QRectF& area, Regime regime);

/// A length in units of the widget's text size.
[[nodiscard]] int em(const QWidget& widget, double count);
[[nodiscard]] QFont scaled(QFont font, double factor, bool bold = false);

/// Drawn in the colour of the text at the time.
[[nodiscard]] QIcon icon(std::string_view name);

}  // namespace spinlab::window
