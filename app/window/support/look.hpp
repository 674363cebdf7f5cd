#pragma once

#include <QBrush>
#include <QColor>
#include <QIcon>
#include <QWidget>

#include "app/figure/page/theme.hpp"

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

/// While one lives, colours are those of the light theme, as exports need. The event loop must not turn meanwhile.
class OnPaper {
public:
    OnPaper();
    OnPaper(const OnPaper&) = delete;
    OnPaper& operator=(const OnPaper&) = delete;
    ~OnPaper();

    /// For a widget that is exported.
    [[nodiscard]] static QPalette palette();

private:
    bool was_dark_;
};

[[nodiscard]] inline QColor paint(Colour colour) { return QColor::fromRgb(static_cast<QRgb>(colour)); }
/// The present look, as figures need to know it.
[[nodiscard]] figure::Theme figure_theme();
[[nodiscard]] inline QColor ink(Colour colour) { return QColor::fromRgba(figure_theme().ink(colour)); }
[[nodiscard]] inline QColor solid(Colour colour) { return QColor::fromRgba(figure_theme().solid(colour)); }
[[nodiscard]] inline QColor backdrop() { return QColor::fromRgba(figure_theme().backdrop()); }
/// Slipping is hatched, so that it differs without colour.
void fill_regime(QPainter& painter, const QRectF& area, Regime regime);

/// A length in units of the widget's text size.
[[nodiscard]] int em(const QWidget& widget, double count);
[[nodiscard]] QFont scaled(QFont font, double factor, bool bold = false);

/// Drawn in the colour of the text at the time.
[[nodiscard]] QIcon icon(std::string_view name);

}  // namespace spinlab::window
