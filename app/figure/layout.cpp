#include "app/figure/layout.hpp"

#include <algorithm>
#include "app/figure/art/line_art.hpp"
#include "app/figure/art/solids.hpp"
#include "app/figure/notes/heading.hpp"
#include "app/figure/notes/side_notes.hpp"
#include "app/figure/panes/framing.hpp"
#include "app/figure/text/font.hpp"
#include "app/figure/text/numbers.hpp"

namespace spinlab::figure {
namespace {

Camera first_camera(const Subject& subject) {
    const Stage& stage = subject.stage;
    return stage.is_planar && subject.is_oblique ? Camera{-65, 18} : Camera{stage.azimuth, stage.elevation};
}

/// Seen from below, the ground would hide everything.
Camera above_ground(Camera camera, const Stage& stage) {
    if (stage.ground) camera.elevation = std::max(camera.elevation, stage.is_planar ? 0.0 : 1.0);
    return camera;
}

/// A picture with so little height to spare has its heading at its left, and smaller labels.
bool is_squat(const Vector2& size, const Theme& theme) { return size.x() > 1.95 * size.y() && size.y() < theme.em(30); }

/// Of the page's width, with the bodies apart beside it.
double share_of_whole(const Subject& subject) {
    return subject.apart.empty() ? 1 : subject.apart.size() == 1 ? 0.52 : subject.apart.size() == 2 ? 0.4 : 0.31;
}

Box beside(const Box& area, const Box& heading) {
    if (heading.isEmpty()) return area;
    const bool is_at_left = heading.sizes().y() == area.sizes().y();
    return {is_at_left ? Point(heading.max().x(), area.min().y()) : Point(area.min().x(), heading.max().y()),
            area.max()};
}

/// A body that is so small cannot be seen to turn from the back of a room.
bool needs_close_up(const Subject& subject, const Lens& lens, const Theme& theme) {
    const auto& focus = subject.samples.front().picture.focus;
    return subject.has_heading && subject.apart.empty() && focus &&
           focus->size.x() < theme.em(lens.is_flat() ? 1 : 1.7) * lens.pixel();
}

bool any_is_lengthened(const Subject& subject, const Pane& pane) {
    return std::ranges::any_of(subject.samples, [&](const Sample& sample) {
        return std::ranges::count(place_arrows(sample.picture.arrows, pane.lens, pane.arrows), ArrowStyle::lengthened,
                                  &PlacedArrow::style) > 0;
    });
}

ArrowPlan scales_for(const Subject& subject, const Viewport& viewport, const Vector2& size, const ArrowPlan* held) {
    ArrowSamples arrows;
    arrows.reserve(subject.samples.size());
    for (const Sample& sample : subject.samples) arrows.emplace_back(sample.picture.arrows);
    const double share = std::clamp(0.8 * subject.stage.arrow_share, 0.16, 0.3);
    ArrowPlan plan = plan_scales(arrows, static_cast<double>(arrows.size()), share * std::min(size.x(), size.y()),
                                 viewport.theme, held);
    ArrowScale& handled = plan.scales[static_cast<std::size_t>(viewport.handled)];
    if (viewport.handled_scale > 0) handled = {viewport.handled_scale, 0, 1e6, handled.zero};
    return plan;
}

}  // namespace

Layout::Layout(std::shared_ptr<const Subject> subject, Viewport viewport, const Layout* before, bool held)
    : subject_(std::move(subject)),
      viewport_(std::move(viewport)),
      whole_{.lens = Lens(above_ground(viewport_.camera.value_or(first_camera(*subject_)), subject_->stage),
                          subject_->stage,
                          Box(Point::Zero(),
                              Point(std::round(share_of_whole(*subject_) * viewport_.size.x()), viewport_.size.y())))} {
    const Theme& theme = viewport_.theme;
    const Layout* kept = held ? before : nullptr;
    whole_.label_size = theme.text_size(is_squat(viewport_.size, theme) ? 1.1 : 1.3);
    whole_.arrows =
        scales_for(*subject_, viewport_, whole_.lens.frame().sizes(), kept ? &kept->whole_.arrows : nullptr);

    // The scales of the bodies apart depend on the room that the legend leaves, so it first gets a long key for them.
    const bool is_apart = !subject_->apart.empty();
    ArrowPlan all = whole_.arrows;
    if (is_apart) all.scales.front().per_unit = theme.em(1.9) / 21;
    if (subject_->has_legend)
        legend_ = {*subject_, all, is_apart || any_is_lengthened(*subject_, whole_), viewport_.size, theme};
    const double legend_room = legend_.height();
    foot_ = {Point::Zero(),
             Point(viewport_.size.x(), std::max(viewport_.size.y() - legend_room, viewport_.size.y() / 2))};
    frame(foot_, kept);
    whole_.plan(*subject_, theme, before ? &before->whole_.labels : nullptr);
    if (!is_apart) return;

    const double bottom = whole_.area.max().y();
    cells_ =
        cells_for(*subject_, {Point(whole_.area.max().x(), whole_.area.min().y()), Point(viewport_.size.x(), bottom)},
                  whole_, theme, before ? std::span(before->cells_) : std::span<const BodyCell>(), held);
    all = whole_.arrows;
    for (std::size_t i = 0; i < quantity_count; ++i) {
        if (cells_.front().pane.arrows.scales[i].per_unit > 0) all.scales[i] = cells_.front().pane.arrows.scales[i];
    }
    const bool has_lengthened =
        std::ranges::any_of(cells_, [](const BodyCell& cell) { return any_is_lengthened(cell.subject, cell.pane); });
    legend_ = {*subject_, all, has_lengthened, viewport_.size, theme};
}

// The heading goes where it leaves the action larger.
void Layout::frame(const Box& area, const Layout* held) {
    const Subject& subject = *subject_;
    const Theme& theme = viewport_.theme;
    const Box warnings = notice_box(subject.warnings, area, theme);
    const double bottom = warnings.isEmpty() ? area.max().y() : std::max(warnings.min().y(), 0.67 * area.max().y());
    const auto area_beside = [&](const Box& heading) {
        return Box(beside(area, heading).min(), Point(whole_.lens.frame().max().x(), bottom));
    };
    const double pad = theme.em(0.7);
    const Framing framing(subject, whole_.lens, area_beside({}), whole_.arrows, whole_.label_size);
    const Vector2 notes = side_notes_size(subject, theme);
    const double side = std::min(theme.em(10), viewport_.size.y() / 3);
    const auto lens_with = [&](const Box& heading, bool has_close_up) {
        const Vector2 corner = has_close_up ? Vector2(std::max(notes.x(), side), notes.y() + side + pad) : notes;
        return viewport_.camera ? whole_.lens : framing.fitted(grown(area_beside(heading), -pad), corner);
    };

    if (subject.has_heading) {
        const Box top = heading_box(area, false, theme);
        const Box left = heading_box(area, true, theme);
        bool is_at_left = is_squat(viewport_.size, theme);
        if (held)
            is_at_left = held->heading_.sizes().x() < area.sizes().x();
        else if (!is_at_left && area.sizes().x() > 4 * left.sizes().x())
            is_at_left = 1.12 * lens_with(left, false).pixel() < lens_with(top, false).pixel();
        heading_ = is_at_left && subject.apart.empty() ? left : top;
    }
    whole_.area = area_beside(heading_);
    Lens lens = lens_with(heading_, false);
    if (needs_close_up(subject, lens, theme)) lens = lens_with(heading_, true);
    const bool stays = held && !viewport_.camera && held->lens().pixel() < 2.7 * lens.pixel() &&
                       held->lens().backward() == lens.backward() && framing.is_within(held->lens(), whole_.area);
    whole_.lens = stays ? Lens(held->lens().camera(), subject.stage, lens.frame()) : lens;

    Point corner(whole_.area.max().x() - pad, whole_.area.min().y() + pad / 2);
    if (needs_close_up(subject, whole_.lens, theme)) {
        close_up_ = box_at(corner - Point(side, 0), {side, side});
        corner.y() += side + pad;
    }
    if (notes.x() > 0) side_notes_ = box_at(corner - Point(notes.x(), 0), notes).intersection(whole_.area);
    if (subject.stage.compass)
        compass_ = box_at({whole_.area.min().x(), bottom - theme.em(4.6)}, Vector2::Constant(theme.em(4.6)));
    whole_.reserved = {close_up_, side_notes_, compass_};
}

void Layout::add_close_up(const Moment& moment, Figure& figure) const {
    if (close_up_.isEmpty() || !moment.picture.focus) return;
    const Theme& theme = viewport_.theme;
    const Shape& focus = *moment.picture.focus;
    Camera camera = figure.lens.camera();
    camera.target = focus.centre;
    camera.distance = 5.5 * focus.size.x();
    const Lens lens(camera, subject_->stage, close_up_);
    if (!figure.solids.empty()) {
        figure.solids.push_back(solid_view(lens, theme, *subject_, moment, round_step(focus.size.x() / 2), true));
    } else {
        figure.items.push_back(note_box(close_up_, theme.backdrop()));
        for (Item& item :
             line_art(lens, theme, subject_->stage, moment.picture, trails_of(lens, theme, *subject_, {}))) {
            crop(item, close_up_);
            figure.items.push_back({Item::Role::note, std::move(item.paths)});
        }
    }
    figure.items.push_back(note_box(close_up_, 0, theme.ink(Colour::grey), 1.5 * theme.line));
}

void Layout::add_notes(const Moment& moment, Figure& figure) const {
    const Theme& theme = viewport_.theme;
    const Box legend(Point(0, foot_.max().y()), viewport_.size);
    for (const Box& box : {heading_, legend}) {
        if (!figure.solids.empty() && !box.isEmpty())
            figure.items.push_back(note_box(box, with_opacity(theme.backdrop(), 0.88)));
    }
    if (!heading_.isEmpty()) add_heading(moment, heading_, theme, figure.items);
    legend_.add_to(figure.items, figure.lens.pixel(), theme);
    if (!side_notes_.isEmpty()) add_side_notes(moment.picture, side_notes_, theme, figure.items);
    if (!compass_.isEmpty()) add_compass(figure.lens, compass_, theme, figure.items);
    if (!moment.hint.empty()) {
        const double size = theme.text_size(0.95);
        const Point at = whole_.area.max() - Point(width_of(moment.hint, size) + theme.em(0.5), theme.em(1.4));
        figure.items.emplace_back(note_at(at, moment.hint, size, theme.faint_ink())).text->halo = theme.backdrop();
    }
    add_notice(moment.notice, foot_, theme, figure.items);
}

Figure Layout::figure_at(const Moment& moment, const std::optional<Camera>& passing) const {
    const Subject& subject = *subject_;
    const Theme& theme = viewport_.theme;
    const Lens still =
        passing ? Lens(above_ground(*passing, subject.stage), subject.stage, whole_.lens.frame()) : whole_.lens;
    Figure figure{viewport_.size, theme, still.moved(origin_of(subject.stage, moment.picture))};
    const Lens& lens = figure.lens;
    const double spacing = ruler_for(lens.pixel(), theme);
    if (viewport_.has_solids && !lens.is_flat()) {
        figure.solids.push_back(solid_view(lens, theme, subject, moment, spacing, false));
    } else if (subject.stage.ground && !lens.is_flat() && !subject.stage.ground->size) {
        crop(figure.items.emplace_back(floor_grid(lens, theme, *subject.stage.ground, spacing)), whole_.area);
    }
    // A ring shows where the body that is too small to see is.
    if (!close_up_.isEmpty() && moment.picture.focus) {
        const Polyline ring = circle(lens.project(moment.picture.focus->centre), theme.em(1.1));
        crop(figure.items.emplace_back(
                 Item{Item::Role::backdrop, {{ring, theme.ink(Colour::grey), theme.line, Path::Style::closed}}}),
             whole_.area);
    }
    const std::array notices{notice_box(moment.notice, foot_, theme)};
    whole_.draw(subject, moment, lens, theme, notices, !figure.solids.empty(), figure.items);
    add_close_up(moment, figure);
    if (!cells_.empty()) {
        const Polyline rule{{whole_.area.max().x(), whole_.area.min().y() + theme.em(0.5)}, whole_.area.max()};
        figure.items.push_back({Item::Role::backdrop, {{rule, mixed(theme.backdrop(), theme.ink(), 0.2), theme.line}}});
    }
    for (const BodyCell& cell : cells_) cell.draw(subject, moment, theme, figure.items);
    add_notes(moment, figure);
    return figure;
}

}  // namespace spinlab::figure
