#include "app/window/picture/lettering.hpp"

#include <QCache>
#include <QTextLayout>

#include "app/figure/text/font.hpp"
#include "app/window/support/look.hpp"
#include "app/window/support/words.hpp"

namespace spinlab::window {

// Shaping costs more than drawing, and most text is the same from frame to frame.
Lettering::Lettering(std::string_view text, const QFont& font) {
    // Never destroyed, since fonts cannot be released once the application has gone.
    static auto& recent = *new QCache<std::pair<QString, QFont>, Lettering>(300);
    const std::pair key(qt(text), font);
    if (const Lettering* known = recent.object(key)) {
        *this = *known;
        return;
    }
    shape(text, font);
    recent.insert(key, new Lettering(*this));
}

void Lettering::shape(std::string_view text, const QFont& font) {
    const QFontMetricsF metrics(font);
    double x = 0;
    for (const figure::Span& span : figure::spans_of(text)) {
        const double drop = drop_of(span, metrics.ascent());
        QTextLayout layout(qt(span.text), drop == 0 ? font : scaled(font, 0.72, font.bold()));
        QTextOption one_line;
        one_line.setWrapMode(QTextOption::NoWrap);
        layout.setTextOption(one_line);
        layout.setCacheEnabled(true);
        layout.beginLayout();
        QTextLine line = layout.createLine();
        line.setNumColumns(static_cast<int>(layout.text().size()));
        line.setPosition({x, metrics.ascent() + drop - line.ascent()});
        layout.endLayout();
        glyphs_ += layout.glyphRuns();
        x += line.cursorToX(line.textLength()) - line.x();
    }
    size_ = {x, metrics.height()};
}

void Lettering::draw(QPainter& painter, QPointF top_left, const QColor& colour, const QColor& halo) const {
    const auto write = [&](QPointF at) {
        for (const QGlyphRun& glyphs : glyphs_) painter.drawGlyphRun(at, glyphs);
    };
    if (halo.isValid()) {
        painter.setPen(halo);
        for (const QPointF shift : {QPointF(2, 0), {-2, 0}, {0, 2}, {0, -2}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}})
            write(top_left + shift);
    }
    painter.setPen(colour);
    write(top_left);
}

}  // namespace spinlab::window
