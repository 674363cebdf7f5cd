#include "app/window/picture/overlay.hpp"

#include <QApplication>
#include <set>

#include "app/window/picture/lettering.hpp"
#include "app/window/picture/side_notes.hpp"
#include "app/window/support/words.hpp"

namespace spinlab::window {
namespace {

const QColor text_colour = paint(Colour::black);
const QColor faint_colour(0x454b55);

QFont font(double size, bool bold = false) { return scaled(QApplication::font(), size, bold); }
int line_height() { return QFontMetrics(font(1)).height(); }
int heading_height() { return qRound(3.1 * line_height()); }

QColor veil(int opacity) {
    QColor colour = backdrop();
    colour.setAlpha(opacity);
    return colour;
}

std::string time_text(double t, double end) {
    const int decimals = std::clamp(2 - static_cast<int>(std::floor(std::log10(std::max(end, 1e-9)))), 1, 9);
    return "t = " + QLocale().toString(t, 'f', decimals).toStdString() + " s";
}

Regime sole_regime(const Run& run, double t) {
    return run.parts().size() == 1 ? run.regime(run.parts().front().mode_at(t)) : Regime::free;
}

/// Each is a label and a value.
std::vector<std::pair<std::string, std::string>> readouts(const ShownRun& shown, double t) {
    const std::vector<Cell> row = shown.clean_row(t);
    std::vector<std::pair<std::string, std::string>> texts;
    for (const std::string_view name : shown.run->scene().readouts) {
        const auto column = std::ranges::find(shown.columns, name, &Column::name);
        texts.emplace_back(column->label, shown_cell(*column, row.at(column - shown.columns.begin())));
    }
    return texts;
}

void paint_heading(QPainter& painter, const Shot& shot) {
    const Run& run = *shot.shown->run;
    const double pad = 0.7 * line_height();
    const Lettering time(time_text(shot.t, run.end()), font(1.75, true));
    const double middle = heading_height() / 2.0;
    time.draw(painter, {pad, middle - time.size().height() / 2}, text_colour, backdrop());
    double left = 1.8 * pad + Lettering(time_text(run.end(), run.end()), font(1.75, true)).width();
    if (shot.options.concealed) return;

    if (const Regime regime = sole_regime(run, shot.t); regime != Regime::free) {
        const Lettering word(qt(word_for(regime).label).toUpper().toStdString(), font(1.2, true));
        const QRectF pill(left, middle - 0.85 * line_height(), word.width() + 1.6 * pad, 1.7 * line_height());
        painter.setPen(Qt::NoPen);
        painter.setBrush(paint(colour_of(regime)));
        painter.drawRoundedRect(pill, 6, 6);
        word.draw(painter, {left + 0.8 * pad, middle - word.size().height() / 2}, Qt::white);
        left = pill.right();
    }
    const auto texts = readouts(*shot.shown, shot.t);
    // Widths do not depend on the values, so that the numbers stay in place. Those that do not fit are left out.
    std::vector<double> widths;
    double x = shot.lens.size().width();
    for (const auto& [label, value] : texts) {
        const double width = std::max(Lettering(label, font(1)).width(), 6.6 * line_height()) + pad;
        if (x - width < left + pad) break;
        widths.push_back(width);
        x -= width;
    }
    for (std::size_t i = 0; i < widths.size(); x += widths[i++]) {
        Lettering(texts[i].first, font(1)).draw(painter, {x, middle - 1.2 * line_height()}, faint_colour, backdrop());
        double size = 1.25;
        while (size > 0.9 && Lettering(texts[i].second, font(size, true)).width() > widths[i] - pad / 2) size -= 0.08;
        Lettering(texts[i].second, font(size, true))
            .draw(painter, {x, middle - 0.1 * line_height()}, text_colour, backdrop());
    }
}

struct Key {
    std::string text;
    std::optional<Colour> colour;
    bool dashed = false;
};

/// What the tracks' colours mean, and last the scale, whose stroke is as long as the ruler.
std::vector<Key> keys_for(const ShownRun& shown, const std::vector<SharedRun>& ghosts, const ViewOptions& options,
                          const Scales& scales) {
    std::set<Regime> regimes;
    if (shown.run->scene().holding != Regime::free) regimes = {Regime::slipping, shown.run->scene().holding};
    for (const auto& stretches : shown.stretches) {
        for (const Stretch& stretch : stretches) {
            if (stretch.regime != Regime::free) regimes.insert(stretch.regime);
        }
    }
    std::vector<Key> keys;
    keys.reserve(regimes.size() + ghosts.size() + 2);
    for (const Regime regime : regimes)
        keys.push_back({word_for(regime).label, colour_of(regime), regime == Regime::slipping});
    for (std::size_t i = 0; const SharedRun& ghost : ghosts) {
        keys.push_back({ghost_label(ghost->run->settings(), shown.run->settings()), ghost_colour(i++)});
    }
    if (options.strobe) keys.push_back({i18n("a flash every %1 s", {brief(strobe_interval(*shown.run))})});
    std::string scale = shown.stage.ground ? with_unit(brief(scales.ruler), "m") : "";
    for (std::size_t i = 0; i < quantity_count; ++i) {
        if (scales.per_ruler[i] == 0) continue;
        scale +=
            (scale.empty() ? "" : " · ") + with_unit(brief(scales.per_ruler[i]), unit_of(static_cast<Quantity>(i)));
    }
    keys.push_back({scale});
    return keys;
}

/// Where each key's stroke starts, in rows that count from 0.
std::vector<QPointF> lay_out(const std::vector<Key>& keys, double ruler_width, int width) {
    const double pad = 0.7 * line_height();
    std::vector<QPointF> places;
    QPointF next(pad, 0);
    for (const Key& key : keys) {
        const bool scale = &key == &keys.back();
        const double stroke = key.colour ? 2.0 * line_height() : 0;
        const double needed = (scale ? ruler_width : stroke) + pad / 2 + Lettering(key.text, font(1)).width();
        if (next.x() > pad && next.x() + needed > width - pad) next = {pad, next.y() + 1};
        places.emplace_back(scale ? std::max(pad, width - pad - needed) : next.x(), next.y());
        next.rx() += needed + 1.5 * pad;
    }
    return places;
}

double legend_height(double last_row) { return (1.3 * last_row + 1.8) * line_height(); }

/// Returns its top.
double paint_legend(QPainter& painter, const Shot& shot) {
    const QSize size = shot.lens.size();
    const auto keys = keys_for(*shot.shown, shot.ghosts, shot.options, shot.scales);
    const double ruler = shot.scales.ruler / shot.lens.pixel();
    const bool ruler_fits = ruler < size.width() / 3.0;
    const auto places = lay_out(keys, ruler_fits ? ruler : 0, size.width());
    const double top = size.height() - legend_height(places.back().y());
    painter.fillRect(QRectF(0, top, size.width(), size.height() - top), veil(215));
    for (std::size_t i = 0; i < keys.size(); ++i) {
        QPointF at(places[i].x(), top + (0.9 + 1.3 * places[i].y()) * line_height());
        const QPointF start = at;
        if (const auto colour = keys[i].colour) {
            QPen pen(paint(*colour), 5 * look().line_scale(), Qt::SolidLine, Qt::FlatCap);
            if (keys[i].dashed) pen.setDashPattern({1.8, 0.9});
            painter.setPen(pen);
            painter.drawLine(start, at += QPointF(2.0 * line_height(), 0));
        } else if (i + 1 == keys.size()) {
            if (!ruler_fits || keys[i].text.empty()) break;
            painter.setPen(QPen(text_colour, 2));
            painter.drawLine(start, at += QPointF(ruler, 0));
            for (const QPointF end : {start, at}) painter.drawLine(end - QPointF(0, 5), end + QPointF(0, 5));
        }
        Lettering(keys[i].text, font(1)).draw(painter, at + QPointF(0.35, -0.5) * line_height(), text_colour);
    }
    return top;
}

/// Which way x and y point. Returns the area that it covers.
QRectF paint_compass(QPainter& painter, const Lens& lens, double bottom) {
    const double arm = 1.4 * line_height();
    const QPointF centre(1.75 * arm, bottom - 1.5 * arm);
    for (const int axis : {0, 1}) {
        const QPointF way(lens.right()[axis], -lens.up()[axis]);
        painter.setPen(QPen(faint_colour, 2, Qt::SolidLine, Qt::RoundCap));
        painter.drawLine(centre, centre + arm * way);
        const Lettering name(axis == 0 ? "x" : "y", font(1, true));
        const QPointF beyond = way * (arm + 0.55 * line_height() / std::max(0.1, std::hypot(way.x(), way.y())));
        name.draw(painter, centre + beyond - QPointF(name.width(), name.size().height()) / 2, faint_colour, backdrop());
    }
    return {centre - 1.5 * QPointF(arm, arm), QSizeF(3 * arm, 3 * arm)};
}

void paint_labels(QPainter& painter, const Shot& shot, LabelPlacer& placer) {
    const QRectF view({}, shot.lens.size());
    const auto write = [&](const std::string& text, QPointF anchor, QPointF direction, Colour colour, double size) {
        if (!view.contains(anchor)) return;
        const Lettering lettering(text, font(size, true));
        lettering.draw(painter, placer.place(anchor, direction, lettering.size()).topLeft(), paint(colour).darker(112),
                       backdrop());
    };
    const auto arrows = place_arrows(shot.picture, shot.options.free_body, shot.scales);
    for (const auto& [arrow, points] : arrows) {
        for (std::size_t i = 1; i < points.size(); ++i)
            placer.avoid({shot.lens.project(points[i - 1]), shot.lens.project(points[i])});
        const QPointF tip = shot.lens.project(points.back());
        const QLineF shaft(tip, shot.lens.project(points[points.size() - 2]));
        const double head = 9 * look().line_scale();
        const QPointF middle = shaft.length() > head ? shaft.pointAt(head / shaft.length()) : tip;
        placer.keep_clear({middle - QPointF(head, head), QSizeF(2 * head, 2 * head)});
    }
    for (const Line& line : shot.picture.lines) {
        for (std::size_t i = 1; i < line.points.size(); ++i)
            placer.avoid({shot.lens.project(line.points[i - 1]), shot.lens.project(line.points[i])});
    }
    for (const auto* labels : {&shot.shown->stage.labels, &shot.picture.labels}) {
        for (const Label& label : *labels) {
            const QPointF side(shot.lens.right().dot(label.side), -shot.lens.up().dot(label.side));
            write(label.text, shot.lens.project(label.at), side, label.colour, 1.15);
        }
    }
    for (const auto& [arrow, points] : arrows) {
        const bool valued =
            !shot.options.concealed && (arrow.quantity == Quantity::force || arrow.quantity == Quantity::torque);
        const std::string value = valued ? " = " + shown_number(arrow.value.norm(), unit_of(arrow.quantity)) : "";
        const QPointF anchor = shot.lens.project(arrow.curl > 0 ? points[points.size() / 2] : points.back());
        const QPointF direction = anchor - shot.lens.project(arrow.curl > 0 ? arrow.from : points.front());
        write(arrow.symbol + value, anchor, direction + QPointF(0, -1e-3), arrow.colour, valued ? 1.1 : 1.45);
    }
}

}  // namespace

QRect close_up_area(QSize size) {
    const int side = std::min(qRound(8.5 * line_height()), size.height() / 3);
    return {size.width() - side - line_height() / 2, heading_height(), side, side};
}

QMargins overlay_margins(const Session& session, const Scales& scales, QSize size, bool close_up) {
    const ShownRun& shown = *session.shown();
    const auto keys = keys_for(shown, session.ghosts(), session.options(), scales);
    const int pad = qRound(1.5 * line_height());
    const int notes = std::max(close_up ? close_up_area(size).width() : 0, side_notes_width(shown, session.options()));
    return {pad * 3 / 2, heading_height() + pad * 7 / 6, notes + pad * 3 / 2,
            qRound(legend_height(lay_out(keys, size.width() / 8.0, size.width()).back().y())) + pad * 2 / 3};
}

void paint_shot(QPainter& painter, const Shot& shot, const std::vector<QImage>& images) {
    const QRect view({}, shot.lens.size());
    const bool drawn = !images.empty();
    if (drawn)
        painter.drawImage(view, images.front());
    else
        painter.fillRect(view, backdrop());
    painter.setRenderHint(QPainter::Antialiasing);
    QLinearGradient fade(0, 0.75 * heading_height(), 0, 1.15 * heading_height());
    fade.setStops({{0, veil(215)}, {1, veil(0)}});
    painter.fillRect(QRectF(0, 0, view.width(), fade.finalStop().y()), fade);
    paint_heading(painter, shot);
    const double bottom = drawn ? paint_legend(painter, shot) : view.height();
    LabelPlacer placer(QRectF(4, heading_height(), view.width() - 8, bottom - heading_height()));

    double notes_top = heading_height();
    if (images.size() > 1 && shot.close_up) {
        painter.drawImage(*shot.close_up, images[1]);
        painter.setPen(QPen(paint(Colour::grey), 2));
        painter.setBrush(Qt::NoBrush);
        painter.drawRect(*shot.close_up);
        // The ring shows where the body that is too small to see is.
        if (shot.picture.focus) painter.drawEllipse(shot.lens.project(shot.picture.focus->centre), 15, 15);
        placer.keep_clear(*shot.close_up);
        notes_top = shot.close_up->bottom() + line_height() / 2.0;
    }
    placer.keep_clear(paint_side_notes(painter, shot, notes_top));
    if (drawn && shot.camera_hint) {
        const Lettering hint(i18n("F frames the action again"), font(0.95));
        hint.draw(painter, placer.place({1.0 * view.width(), bottom}, {}, hint.size()).topLeft(), faint_colour,
                  backdrop());
    }
    if (drawn && shot.shown->stage.compass) placer.keep_clear(paint_compass(painter, shot.lens, bottom));
    if (drawn) paint_labels(painter, shot, placer);

    QString notice = shot.pending ? ui("Working…") : qt(shot.shown->run->early_stop());
    if (!drawn)
        notice = ui("The 3D picture needs OpenGL 3.3, which this computer does not offer. Install its graphics driver, "
                    "or Mesa. The controls, numbers and export work without it.") +
                 "\n" + notice;
    if (notice.isEmpty()) return;
    painter.setFont(font(1.1));
    const QRectF room = QRectF(0, 0, view.width(), drawn ? bottom : 0.6 * view.height()).adjusted(40, 0, -40, -16);
    constexpr int flags = static_cast<int>(Qt::AlignHCenter | Qt::AlignBottom) | static_cast<int>(Qt::TextWordWrap);
    painter.setPen(QPen(paint(Colour::amber), 2));
    painter.setBrush(QColor(0xfff6dd));
    painter.drawRoundedRect(painter.boundingRect(room, flags, notice.trimmed()).adjusted(-12, -8, 12, 8), 6, 6);
    painter.setPen(text_colour);
    painter.drawText(room, flags, notice.trimmed());
}

QString spoken_summary(const Session& session) {
    const ShownRun& shown = *session.shown();
    QStringList parts{qt(shown.run->scene().title), qt(time_text(session.time(), shown.run->end()))};
    if (session.options().concealed) return parts.join(", ");
    parts << qt(word_for(sole_regime(*shown.run, session.time())).label);
    for (const auto& [label, value] : readouts(shown, session.time())) parts << without_subscripts(label + " " + value);
    for (const std::string& line : shown.run->picture(session.time(), shown.viewpoint).board)
        parts << without_subscripts(line);
    parts << qt(shown.run->early_stop());
    parts.removeAll(QString());
    return parts.join(", ");
}

}  // namespace spinlab::window
