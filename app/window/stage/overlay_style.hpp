#pragma once

// What all text over the picture shares.

#include <QApplication>

#include "app/window/picture/lettering.hpp"
#include "app/window/stage/shot.hpp"

namespace spinlab::window::overlay {

[[nodiscard]] inline QColor text_colour() { return ink(Colour::black); }
[[nodiscard]] inline QColor faint_colour() { return {look().dark ? QRgb{0xb9c0cb} : QRgb{0x454b55}}; }

[[nodiscard]] inline QFont font(double size, bool bold = false) { return scaled(QApplication::font(), size, bold); }
[[nodiscard]] inline int line_height() { return QFontMetrics(font(1)).height(); }

/// Smaller, if it would not fit.
[[nodiscard]] inline Lettering fitting(const std::string& text, double size, bool bold, double width) {
    while (size > 0.8 && Lettering(text, font(size, bold)).width() > width) size -= 0.07;
    return {text, font(size, bold)};
}

/// The backdrop, laid over the picture behind text.
[[nodiscard]] inline QColor veil(int opacity) {
    QColor colour = backdrop();
    colour.setAlpha(opacity);
    return colour;
}

}  // namespace spinlab::window::overlay
