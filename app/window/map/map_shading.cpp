#include "app/window/map/map_shading.hpp"

#include "app/presenter/panels/plots.hpp"
#include "app/window/support/look.hpp"
#include "app/window/support/words.hpp"

namespace spinlab::window {
namespace {

enum class MapPattern : std::uint8_t { plain, falling, level, upright, crossed, dotted };

void fill_pattern(QPainter& painter, const QRectF& area, MapPattern pattern, const QColor& colour) {
    constexpr int gap = 8;
    const QRect box = area.toAlignedRect();
    painter.save();
    painter.setClipRect(area, Qt::IntersectClip);
    painter.setRenderHint(QPainter::Antialiasing, pattern == MapPattern::falling || pattern == MapPattern::crossed);
    painter.setPen(QPen(colour, pattern == MapPattern::crossed ? 1 : 2));
    for (int x = box.left() - box.height() / gap * gap - gap / 2; x <= box.right(); x += gap) {
        if (pattern == MapPattern::falling || pattern == MapPattern::crossed)
            painter.drawLine(x, box.top(), x + box.height(), box.top() + box.height());
        if (pattern == MapPattern::crossed) painter.drawLine(x, box.top() + box.height(), x + box.height(), box.top());
        if (pattern == MapPattern::upright) painter.drawLine(x, box.top(), x, box.bottom());
        for (int y = box.top() + gap / 2; pattern == MapPattern::dotted && y <= box.bottom(); y += gap)
            painter.drawPoint(x, y);
    }
    for (int y = box.top() + gap / 2; pattern == MapPattern::level && y <= box.bottom(); y += gap)
        painter.drawLine(box.left(), y, box.right(), y);
    painter.restore();
}

void fill_word(QPainter& painter, const QRectF& area, std::string_view name, std::size_t index) {
    const QColor lines(255, 255, 255, 130);
    for (const Regime regime : {Regime::slipping, Regime::rolling, Regime::holding, Regime::airborne}) {
        if (word_for(regime).name != name) continue;
        painter.setRenderHint(QPainter::Antialiasing);
        fill_regime(painter, area, regime);
        painter.setRenderHint(QPainter::Antialiasing, false);
        if (regime == Regime::airborne) fill_pattern(painter, area, MapPattern::level, lines);
        return;
    }
    constexpr std::array colours{Colour::amber, Colour::purple, Colour::green, Colour::orange, Colour::teal};
    constexpr std::array patterns{MapPattern::plain, MapPattern::falling, MapPattern::level, MapPattern::dotted};
    painter.fillRect(area, paint(colours[index % colours.size()]));
    fill_pattern(painter, area, patterns[index % patterns.size()], lines);
}

}  // namespace

MapShading::MapShading(std::shared_ptr<const SweepMap> map, std::size_t outcome)
    : map_(std::move(map)), outcome_(outcome) {
    const std::int64_t stride = map_->stride();
    size_ = QSize(static_cast<int>((map_->across().size() - 1) / stride) + 1,
                  static_cast<int>((map_->up().size() - 1) / stride) + 1);
    std::vector<double> values;
    for (int y = 0; y < size_.height(); ++y) {
        for (int x = 0; x < size_.width(); ++x) {
            const SweepPoint& point = map_->at(x * stride, y * stride);
            Patch& added = patches_.emplace_back(patch_of(point));
            added.is_approximate = point.status == PointStatus::approximate;
            if (added.kind == number)
                values.push_back(added.value);
            else if (std::ranges::find(kinds_, added.kind) == kinds_.end())
                kinds_.push_back(added.kind);
        }
    }
    std::ranges::sort(kinds_, {}, [](int kind) { return std::pair(kind < 0, std::abs(kind)); });
    if (std::ranges::any_of(patches_, &Patch::is_approximate)) kinds_.push_back(approximate);
    if (!values.empty()) scale_ = ColourScale::fitted_to(std::move(values), column().counts);
}

MapShading::Patch MapShading::patch_of(const SweepPoint& point) const {
    if (point.status == PointStatus::impossible) return {impossible};
    if (point.status == PointStatus::stopped) return {stopped};
    const Cell& cell = point.outcomes.at(outcome_);
    if (const auto* value = std::get_if<double>(&cell)) return {number, *value * presenter::plotted_factor(column())};
    const auto* name = std::get_if<std::string_view>(&cell);
    const auto word = name ? std::ranges::find(column().words, *name, &Word::name) : column().words.end();
    return {word == column().words.end() ? no_value : static_cast<int>(word - column().words.begin())};
}

std::string MapShading::label_of(int kind) const {
    if (kind >= 0) return column().words.at(kind).label;
    if (kind == impossible) return i18n("impossible");
    if (kind == approximate) return i18n("approximate");
    return kind == stopped ? i18n("run stopped") : i18n("no value");
}

std::string MapShading::text_of(const SweepPoint& point) const {
    const int kind = patch_of(point).kind;
    const std::string text = kind == number ? shown_cell(column(), point.outcomes.at(outcome_)) : label_of(kind);
    return point.status == PointStatus::approximate ? text + " (" + label_of(approximate) + ")" : text;
}

QString MapShading::title() const {
    const std::string_view unit = presenter::plotted_unit(column());
    return without_subscripts(column().label) + (unit.empty() ? QString() : " (" + qt(unit) + ")");
}

QString MapShading::summary() const {
    QStringList entries;
    if (scale_) entries << ui("from %1 to %2", {tick_text(scale_->range.low), tick_text(scale_->range.high)});
    for (const int kind : kinds_) entries << qt(label_of(kind));
    return title() + ": " + entries.join(", ");
}

QPointF MapShading::place(const QRectF& area, double x, double y) const {
    const auto stride = static_cast<double>(map_->stride());
    return area.bottomLeft() + QPointF(area.width() * x * stride / static_cast<double>(map_->across().size() - 1),
                                       -area.height() * y * stride / static_cast<double>(map_->up().size() - 1));
}

QRect MapShading::bounds(const QRect& area, int left, int right, int y) const {
    return {place(area, left - 0.5, y + 0.5).toPoint(), place(area, right + 0.5, y - 0.5).toPoint() - QPoint(1, 1)};
}

QRegion MapShading::region_of(int kind, const QRect& area) const {
    QRegion region;
    for (int y = size_.height() - 1; y >= 0; --y) {
        for (int x = 0; x < size_.width(); ++x) {
            if (!patch(x, y).shows(kind)) continue;
            const int left = x;
            while (x + 1 < size_.width() && patch(x + 1, y).shows(kind)) ++x;
            region += bounds(area, left, x, y);
        }
    }
    return region;
}

/// One of the marching squares: the level crosses the edges whose ends lie on either side of it.
void MapShading::add_contour(QList<QLineF>& lines, const QRectF& area, QPoint corner, double level) const {
    const std::array corners{corner, corner + QPoint(1, 0), corner + QPoint(1, 1), corner + QPoint(0, 1)};
    std::array<QPointF, 4> crossings;
    std::size_t count = 0;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const QPoint from = corners[i];
        const QPoint to = corners[(i + 1) % corners.size()];
        if (patch(from.x(), from.y()).kind != number) return;
        const double before = patch(from.x(), from.y()).value - level;
        const double after = patch(to.x(), to.y()).value - level;
        if ((before < 0) == (after < 0)) continue;
        const QPointF crossing = from + QPointF(to - from) * before / (before - after);
        crossings[count++] = place(area, crossing.x(), crossing.y());
    }
    for (std::size_t i = 0; i < count; i += 2) lines.emplace_back(crossings[i], crossings[i + 1]);
}

void MapShading::paint_numbers(QPainter& painter, const QRect& area) const {
    for (int y = 0; y < size_.height(); ++y) {
        for (int x = 0; x < size_.width(); ++x) {
            if (patch(x, y).kind == number) painter.fillRect(bounds(area, x, x, y), scale_->colour(patch(x, y).value));
        }
    }
    QList<QLineF> lines;
    for (const double tick : scale_->ticks()) {
        if (tick == scale_->range.low) continue;
        // A plateau at a tick must not be crossed by contours of its rounding errors.
        const double level = tick - (scale_->counts ? 0.5 : 1e-6 * (scale_->range.high - scale_->range.low));
        for (int y = 0; y + 1 < size_.height(); ++y) {
            for (int x = 0; x + 1 < size_.width(); ++x) add_contour(lines, area, {x, y}, level);
        }
    }
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(QColor(255, 255, 255, 190), 1.1 * look().line_scale(), Qt::SolidLine, Qt::FlatCap));
    painter.drawLines(lines);
    painter.setRenderHint(QPainter::Antialiasing, false);
}

void MapShading::fill(QPainter& painter, const QRectF& area, int kind, const QPalette& palette) const {
    if (kind >= 0) return fill_word(painter, area, column().words.at(kind).name, kind);
    if (kind == approximate) {
        // Light and dark lines together show on every colour, and let that colour through.
        fill_pattern(painter, area, MapPattern::falling, QColor(255, 255, 255, 170));
        return fill_pattern(painter, area, MapPattern::crossed, paint(Colour::black));
    }
    if (kind == stopped) {
        painter.fillRect(area, paint(Colour::black));
        return fill_pattern(painter, area, MapPattern::upright, paint(Colour::steel));
    }
    painter.fillRect(area, kind == impossible ? palette.window() : palette.base());
    fill_pattern(painter, area, kind == impossible ? MapPattern::crossed : MapPattern::dotted, paint(Colour::grey));
}

void MapShading::paint_cells(QPainter& painter, const QRect& area, const QPalette& palette) const {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.setClipRect(area);
    if (scale_) paint_numbers(painter, area);
    for (const int kind : kinds_) {
        painter.setClipRegion(region_of(kind, area) & area);
        fill(painter, area, kind, palette);
    }
    painter.restore();
}

void MapShading::paint_legend(QPainter& painter, const QRectF& area, const QPalette& palette) const {
    const QColor text = palette.windowText().color();
    const QFont font = painter.font();
    const double line = painter.fontMetrics().height();
    painter.save();
    painter.setPen(text);
    painter.setFont(scaled(font, 1, true));
    QRectF heading;
    painter.drawText(area, Qt::TextWordWrap, title(), &heading);
    painter.setFont(font);
    double top = heading.bottom() + 0.3 * line;
    const double pitch = 1.3 * line;
    if (scale_) {
        const double height =
            std::clamp(area.bottom() - top - pitch * static_cast<double>(kinds_.size()), 2 * line, 14 * line);
        paint_scale_bar(painter, {area.left() + 1, top, area.width() - 1, height}, *scale_, text);
        top += height + 0.2 * line;
    }
    for (const int kind : kinds_) {
        const QRect swatch = QRectF(area.left() + 1, top, 1.2 * line, line).toRect();
        fill(painter, swatch, kind, palette);
        painter.drawRect(swatch);
        painter.drawText(QRectF(QPointF(swatch.right() + 8, top), QPointF(area.right(), top + line)), Qt::AlignVCenter,
                         qt(label_of(kind)));
        top += pitch;
    }
    painter.restore();
}

}  // namespace spinlab::window
