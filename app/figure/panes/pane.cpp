#include "app/figure/panes/pane.hpp"

#include <algorithm>
#include "app/figure/art/line_art.hpp"
#include "app/figure/labels/lettering.hpp"
#include "app/figure/panes/framing.hpp"
#include "app/figure/text/numbers.hpp"
#include "scenes/language/text.hpp"

namespace spinlab::figure {
namespace {

/// Draws what moves in a pane, and lists what is to be labelled.
class Draughtsman {
public:
    Draughtsman(const Pane& pane, const Subject& subject, const Picture& picture, const Lens& lens, const Theme& theme,
                std::vector<Item>& items)
        : pane_(pane), subject_(subject), picture_(picture), lens_(lens), theme_(theme), items_(items) {}

    /// The items must hold the line art already.
    std::vector<Tag> annotate() && {
        for (const Label& label : subject_.stage.labels) add(label);
        const std::vector<PlacedArrow> arrows = place_arrows(picture_.arrows, lens_, pane_.arrows);
        for (const LeverArm& arm : picture_.lever_arms) items_.push_back(lever_arm_item(lens_, theme_, arm));
        for (const PlacedArrow& placed : arrows) add(placed);
        for (const Label& label : picture_.labels) add(label);
        for (const LeverArm& arm : picture_.lever_arms) add(arm);
        for (const PlacedArrow& placed : arrows) add_note(placed);
        for (const Label& pivot : picture_.pivots) {
            const Polyline ring = circle(lens_.project(pivot.at), 4 * theme_.line);
            items_.push_back(
                {Item::Role::note, {{ring, theme_.ink(), 2 * theme_.line, Path::Style::closed, theme_.backdrop()}}});
            add(tag_at(lens_.project(pivot.at), {-1, 1}, pivot.text, theme_.ink(), pane_.label_size));
        }
        return std::move(tags_);
    }

private:
    void add(Tag tag) {
        constexpr std::size_t most = 150;
        const auto is_in_view = [&](const Tag::Anchor& anchor) {
            return grown(pane_.area, tag.size).contains(anchor.at);
        };
        const std::span anchors = std::span(tag.anchors).first(tag.kind == Tag::Kind::arrow ? 3 : 1);
        if (tag.text.empty() || tags_.size() == most || std::ranges::none_of(anchors, is_in_view)) return;
        while (std::ranges::count(tags_, tag.id, &Tag::id) > 0) tag.id += '+';
        tags_.push_back(std::move(tag));
    }

    // Of action and reaction, the first has the value.
    void add(const PlacedArrow& placed) {
        const Arrow& arrow = *placed.arrow;
        items_.push_back(arrow_item(placed, theme_));
        if (arrow.colour == load_colour::weight && !arrow.is_component)
            items_.back().paths.push_back(
                {{lens_.project(arrow.from)}, theme_.ink(), 6.5 * theme_.line, Path::Style::dots});
        if (picture_.bodies.size() > Subject::most_labelled_bodies && !subject_.chosen) return;
        Tag tag = tag_of(placed, theme_, std::round(pane_.label_size * (arrow.is_component ? 0.88 : 1)));
        const bool is_first = std::ranges::count(tags_, arrow.symbol, &Tag::text) == 0;
        if (subject_.has_values && is_first && !arrow.is_component &&
            (arrow.is_load() || placed.style == ArrowStyle::broken))
            tag.value = " = " + shown_number(arrow.value.norm(), unit_of(arrow.quantity));
        add(std::move(tag));
    }

    void add_note(const PlacedArrow& placed) {
        if (placed.arrow->note.empty()) return;
        Tag tag = tag_of(placed, theme_, std::round(0.8 * pane_.label_size));
        tag.id += ".note";
        tag.anchors[0] = {tag.anchors[1].at, -left_of(tag.anchors[1].way)};
        tag.text = placed.arrow->note;
        tag.colour = theme_.faint_ink();
        add(std::move(tag));
    }

    // One that has no side, and names a part, stands on that body or beside it.
    void add(const Label& label) {
        Tag tag = tag_at(lens_.project(label.at), lens_.on_page(label.side), label.text, theme_.ink(label.colour),
                         pane_.label_size);
        const std::size_t equals = std::min(label.text.find(" = "), label.text.size());
        tag.id = (label.part.empty() ? "" : label.part + ":") + label.text.substr(0, equals);
        tag.part = label.part;
        tag.text = label.text.substr(0, equals);
        tag.value = label.text.substr(equals);
        tag.needs_value = true;
        Box outline;
        for (const Item& item : items_) {
            const bool is_own = item.role == Item::Role::ink && !label.part.empty() && item.part == label.part;
            if (is_own && label.side.isZero(0) && !item.paths.empty())
                outline.extend(box_round(item.paths.front().points));
        }
        if (!outline.isEmpty()) {
            tag.kind = Tag::Kind::body;
            tag.reach = Vector2::Constant(std::min(outline.sizes().minCoeff() / 2, 3 * tag.size));
        }
        add(std::move(tag));
    }

    void add(const LeverArm& arm) {
        if (!subject_.has_values) return;
        const Point foot = lens_.project(arm.foot);
        const Vector2 span = lens_.project(arm.pivot) - foot;
        const double sense = -std::copysign(1.0, cross(span, lens_.project(arm.force_at) - foot));
        Tag tag = tag_at(foot + span / 2, sense * left_of(span), with_unit(rounded(arm.length), "m"),
                         theme_.ink(arm.colour), std::round(0.88 * pane_.label_size));
        tag.id = "arm of " + arm.symbol;
        add(std::move(tag));
    }

    const Pane& pane_;
    const Subject& subject_;
    const Picture& picture_;
    const Lens& lens_;
    const Theme& theme_;
    std::vector<Item>& items_;
    std::vector<Tag> tags_;
};

Occupancy blank_for(const Pane& pane) {
    Occupancy blank(pane.area, std::max(1.0, pane.label_size / 5));
    for (const Box& box : pane.reserved) blank.add(box, Occupancy::arrows_and_notes);
    return blank;
}

Box room_for_labels(const Pane& pane) { return grown(pane.area, -0.15 * pane.label_size); }

}  // namespace

void Pane::plan(const Subject& subject, const Theme& theme, const LabelPlan* before) {
    const Stage& stage = subject.stage;
    const auto lens_at = [&](const Sample& sample) { return lens.moved(origin_of(stage, sample.picture)); };
    const bool is_crowd =
        subject.samples.front().picture.bodies.size() > Subject::most_labelled_bodies && !subject.chosen;
    std::vector<std::vector<PlacedArrow>> placed;
    for (std::size_t i = 0; i < subject.samples.size() && !is_crowd; i += 3)
        placed.push_back(place_arrows(subject.samples[i].picture.arrows, lens_at(subject.samples[i]), arrows));
    set_apart(arrows, placed, theme);

    // What stands still is drawn only once.
    Occupancy still = blank_for(*this);
    const Stage bare{.ground = std::nullopt};
    if (!stage.follows_focus) {
        for (const Item& item : line_art(lens, theme, stage, {}, trails_of(lens, theme, subject, {}))) still.add(item);
    }
    std::vector<Sheet> sheets;
    sheets.reserve(subject.samples.size());
    for (const Sample& sample : subject.samples) {
        const Picture& picture = sample.picture;
        if (picture.labels.empty() && stage.labels.empty() && (is_crowd || picture.arrows.empty())) continue;
        const Lens now = lens_at(sample);
        std::vector<Item> items = line_art(now, theme, stage.follows_focus ? stage : bare, picture);
        Sheet& sheet = sheets.emplace_back(
            Sheet{sample.t, still, Draughtsman(*this, subject, picture, now, theme, items).annotate()});
        for (const Item& item : items) sheet.drawn.add(item);
    }
    labels = plan_labels(sheets, room_for_labels(*this), before);
}

void Pane::draw(const Subject& subject, const Moment& moment, const Lens& now, const Theme& theme,
                std::span<const Box> notices, bool is_over_solids, std::vector<Item>& items) const {
    std::vector<Item> own =
        line_art(now, theme, subject.stage, moment.picture,
                 is_over_solids ? std::vector<Item>() : trails_of(now, theme, subject, moment.ghosts), subject.chosen);
    const std::size_t drawn_as_solids = is_over_solids ? own.size() : 0;
    if (!subject.markers.empty())
        own.push_back({Item::Role::trail,
                       {{now.project(subject.markers), theme.ink(Colour::orange), theme.em(0.52), Path::Style::dots}}});
    Sheet sheet{moment.t, blank_for(*this), Draughtsman(*this, subject, moment.picture, now, theme, own).annotate()};
    for (const Box& box : notices) sheet.drawn.add(box, Occupancy::arrows_and_notes);
    for (std::size_t i = 0; i < own.size(); ++i) {
        if (!sheet.tags.empty()) sheet.drawn.add(own[i]);
        if (i >= drawn_as_solids) crop(own[i], area);
        for (Path& path : own[i].paths) {
            if (i < drawn_as_solids) path.stroke = path.fill = 0;
        }
    }
    write_labels(sheet, labels, room_for_labels(*this), theme, own);
    for (Item& item : own) {
        if (item.text && is_over_solids) item.text->halo = theme.backdrop();
        if (item.text || !item.paths.empty()) items.push_back(std::move(item));
    }
}

}  // namespace spinlab::figure
