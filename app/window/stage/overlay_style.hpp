#pragma once

// What all text over the picture shares.

#include <QApplication>

#include "app/window/picture/lettering.hpp"
#include "app/window/stage/shot.hpp"

namespace spinlab::window::overlay {

inline const QColor text_colour = paint(Colour::black);
inline const QColor faint_colour(0x454b55);

[[nodiscard]] inline QFont font(double size, bool bold = false) { return scaled(QApplication::font(), size, bold); }
[[nodiscard]] inline int line_height() { return QFontMetrics(font(1)).height(); }

/// The backdrop, laid over the picture behind text.
[[nodiscard]] inline QColor veil(int opacity) {
    QColor colour = backdrop();
    colour.setAlpha(opacity);
    return colour;
}

}  // namespace spinlab::window::overlay
