#include "app/window/stage/legend.hpp"

#include <set>

#include "app/window/stage/overlay_style.hpp"
#include "app/window/support/words.hpp"

namespace spinlab::window {
namespace {
using namespace overlay;

struct LegendKey {
    std::string text;
    std::optional<Colour> colour;
    bool dashed = false;
    bool dotted = false;
};

/// What the tracks' colours mean, and last the scale, whose stroke is as long as the ruler.
std::vector<LegendKey> keys_for(const ShownRun& shown, const std::vector<SharedRun>& ghosts, const ViewOptions& options,
                                const Scales& scales, bool measured) {
    std::set<Regime> regimes;
    if (!shown.contacts.empty()) regimes = {Regime::slipping, shown.contacts.back().holds_as};
    for (const ContactHistory& contact : shown.contacts) {
        for (const Stretch& stretch : contact.stretches) {
            if (stretch.regime != Regime::free) regimes.insert(stretch.regime);
        }
    }
    if (options.concealed) regimes.clear();
    std::vector<LegendKey> keys;
    keys.reserve(regimes.size() + ghosts.size() + 2);
    for (const Regime regime : regimes)
        keys.push_back({word_for(regime).label, colour_of(regime), regime == Regime::slipping});
    for (std::size_t i = 0; const SharedRun& ghost : ghosts) {
        keys.push_back({ghost_label(ghost->run->settings(), shown.run->settings()), ghost_colour(i++)});
    }
    if (measured) keys.push_back({i18n("measured"), Colour::orange, false, true});
    if (options.strobe && !options.concealed)
        keys.push_back({i18n("a flash every %1 s", {brief(strobe_interval(*shown.run))})});
    std::string scale = shown.stage.ground || shown.stage.is_planar ? with_unit(brief(scales.ruler), "m") : "";
    for (std::size_t i = 0; i < quantity_count; ++i) {
        if (scales.per_ruler[i] == 0) continue;
        scale += (scale.empty() ? "" : " " + i18n("or") + " ") +
                 with_unit(brief(scales.per_ruler[i]), unit_of(static_cast<Quantity>(i)));
    }
    keys.push_back({scale});
    return keys;
}

/// Where each key's stroke starts, in rows that count from 0.
std::vector<QPointF> lay_out(const std::vector<LegendKey>& keys, double ruler_width, int width) {
    const double pad = 0.7 * line_height();
    std::vector<QPointF> places;
    QPointF next(pad, 0);
    for (const LegendKey& key : keys) {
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

}  // namespace

int legend_room(const Session& session, const Scales& scales, int width) {
    const auto keys = keys_for(*session.runner.shown(), session.runner.ghosts(), session.view.options(), scales,
                               session.document.measured() != nullptr);
    return qRound(legend_height(lay_out(keys, width / 8.0, width).back().y()));
}

double paint_legend(QPainter& painter, const Shot& shot) {
    const QSize size = shot.lens.size();
    const auto keys = keys_for(*shot.shown, shot.ghosts, shot.options, shot.scales, !shot.markers.empty());
    const double ruler = shot.scales.ruler / shot.lens.pixel();
    const bool ruler_fits = ruler < size.width() / 3.0;
    const auto places = lay_out(keys, ruler_fits ? ruler : 0, size.width());
    const double top = size.height() - legend_height(places.back().y());
    painter.fillRect(QRectF(0, top, size.width(), size.height() - top), veil(215));
    for (std::size_t i = 0; i < keys.size(); ++i) {
        QPointF at(places[i].x(), top + (0.9 + 1.3 * places[i].y()) * line_height());
        const QPointF start = at;
        if (const auto colour = keys[i].colour) {
            QPen pen(ink(*colour), 5 * look().line_scale(), Qt::SolidLine, Qt::FlatCap);
            if (keys[i].dashed) pen.setDashPattern({1.8, 0.9});
            if (keys[i].dotted) pen = QPen(pen.brush(), 7 * look().scale(), Qt::DotLine, Qt::RoundCap);
            if (keys[i].dotted) pen.setDashPattern({0.01, 1.7});
            painter.setPen(pen);
            painter.drawLine(start, at += QPointF(2.0 * line_height(), 0));
        } else if (i + 1 == keys.size()) {
            if (!ruler_fits || keys[i].text.empty()) break;
            painter.setPen(QPen(text_colour(), 2));
            painter.drawLine(start, at += QPointF(ruler, 0));
            for (const QPointF end : {start, at}) painter.drawLine(end - QPointF(0, 5), end + QPointF(0, 5));
        }
        const double room = size.width() - at.x() - 0.5 * line_height();
        fitting(keys[i].text, 1, false, room).draw(painter, at + QPointF(0.35, -0.5) * line_height(), text_colour());
    }
    return top;
}

}  // namespace spinlab::window
