#pragma once

#include <QGlyphRun>
#include <QPainter>
#include <string_view>

namespace spinlab::window {

/// One line of a panel's text, in the markup of labels. Only for the window's thread.
class Lettering {
public:
    Lettering(std::string_view text, const QFont& font);

    [[nodiscard]] QSizeF size() const { return size_; }
    [[nodiscard]] double width() const { return size_.width(); }
    /// A halo keeps it readable over lines and shapes.
    void draw(QPainter& painter, QPointF top_left, const QColor& colour, const QColor& halo = {}) const;

private:
    void shape(std::string_view text, const QFont& font);

    QList<QGlyphRun> glyphs_;
    QSizeF size_;
};

}  // namespace spinlab::window
