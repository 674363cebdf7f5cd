#include "app/figure/notes/legend.hpp"

#include <utility>
#include "app/figure/text/font.hpp"
#include "app/figure/text/numbers.hpp"
#include "scenes/language/text.hpp"

namespace spinlab::figure {
namespace {

/// Its mark starts at the origin.
struct LegendEntry {
    Item mark;
    double mark_width = 0;
    std::string text;
};

LegendEntry entry_for(const LegendKey& key, const Theme& theme) {
    using Mark = LegendKey::Mark;
    if (key.mark == Mark::none) return {{}, 0, key.text};
    const double length = theme.em(2.3);
    Path path{
        {Point::Zero(), {length, 0}}, theme.ink(key.colour), (key.mark == Mark::thin_line ? 1.8 : 5) * theme.line};
    if (theme.paper == Theme::Paper::print) path.stroke = mixed(path.stroke, theme.backdrop(), 0.35);
    if (key.mark == Mark::dashes) path.dash = length / 2.5;
    if (key.mark == Mark::dots)
        path = {
            {{0.15 * length, 0}, {length / 2, 0}, {0.85 * length, 0}}, path.stroke, theme.em(0.5), Path::Style::dots};
    return {{.paths = {path}}, length, key.text};
}

LegendEntry arrow_entry(double length, ArrowStyle style, std::string text, const Theme& theme) {
    return {arrow_item({Point::Zero(), {length, 0}}, style, theme.ink(), 2.4 * theme.line, theme), length,
            std::move(text)};
}

std::vector<LegendEntry> entries_for(const Subject& subject, const ArrowPlan& arrows, bool has_lengthened,
                                     const Theme& theme) {
    std::vector<LegendEntry> entries;
    entries.reserve(subject.keys.size() + quantity_count + 2);
    for (const LegendKey& key : subject.keys) entries.push_back(entry_for(key, theme));
    for (std::size_t i = 0; i < quantity_count && subject.has_values; ++i) {
        const double per_unit = arrows.scales[i].per_unit;
        if (!(per_unit > 0)) continue;
        const double value = round_step(theme.em(1.9) / per_unit);
        entries.push_back(arrow_entry(value * per_unit, ArrowStyle::to_scale,
                                      with_unit(brief(value), unit_of(static_cast<Quantity>(i))), theme));
    }
    if (has_lengthened) entries.push_back(arrow_entry(theme.em(1.5), ArrowStyle::lengthened, i18n("enlarged"), theme));
    return entries;
}

void translate(Item& item, const Vector2& by) {
    if (item.text) item.text->box.translate(by);
    for (Path& path : item.paths) {
        for (Point& point : path.points) point += by;
    }
}

}  // namespace

double ruler_for(double pixel, const Theme& theme) { return round_step(theme.em(2.6) * pixel); }

Legend::Legend(const Subject& subject, const ArrowPlan& arrows, bool has_lengthened, const Vector2& size,
               const Theme& theme) {
    const double pad = theme.em(0.8);
    const double pitch = theme.em(1.55);
    Point next(pad, 0);
    const auto take = [&](double width) {
        if (next.x() > pad && next.x() + width > size.x() - pad) next = {pad, next.y() + pitch};
        height_ = next.y() + pitch + pad / 2;
        return std::exchange(next, next + Point(width + 1.6 * pad, 0));
    };
    for (auto& [mark, mark_width, text] : entries_for(subject, arrows, has_lengthened, theme)) {
        const double indent = mark_width > 0 ? mark_width + pad / 2 : 0;
        const double text_size = size_to_fit(text, theme.em(1), size.x() - 2 * pad - indent);
        const Point at = take(indent + width_of(text, text_size));
        translate(mark, at);
        items_.push_back({Item::Role::note, std::move(mark.paths)});
        items_.push_back(note_at(at + Point(indent, -0.6 * text_size), text, text_size, theme.ink()));
    }
    if (subject.has_ruler && (subject.stage.ground || subject.stage.is_planar))
        ruler_ = Point(size.x() - pad, take(theme.em(10.5)).y());

    const Point down(0, size.y() - height_ + pitch / 2 + pad / 4);
    if (ruler_) *ruler_ += down;
    for (Item& item : items_) translate(item, down);
}

void Legend::add_to(std::vector<Item>& items, double pixel, const Theme& theme) const {
    items.insert(items.end(), items_.begin(), items_.end());
    if (!ruler_) return;
    const double metres = ruler_for(pixel, theme);
    const std::string text = with_unit(brief(metres), "m");
    const double size = theme.text_size(1);
    const Point right = *ruler_ - Point(width_of(text, size) + theme.em(0.4), 0);
    const Point left = right - Point(metres / pixel, 0);
    const Point tick(0, theme.em(0.3));
    items.push_back(
        {Item::Role::note,
         {{{left - tick, left + tick, left, right, right - tick, right + tick}, theme.ink(), 1.4 * theme.line}}});
    items.push_back(note_at(right + Point(theme.em(0.4), -0.6 * size), text, size, theme.ink()));
}

}  // namespace spinlab::figure
