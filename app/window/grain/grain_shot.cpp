#include "app/window/grain/grain_shot.hpp"

#include "app/figure/art/mesh_builder.hpp"
#include "app/figure/labels/lettering.hpp"
#include "app/figure/notes/side_notes.hpp"
#include "app/figure/text/font.hpp"
#include "app/window/support/words.hpp"

namespace spinlab::window {
namespace {

using figure::Box;
using figure::Item;
using figure::MeshBuilder;
using figure::Point;

struct ForceArrow {
    Vector3 from;
    Vector3 to;
    Colour colour;
    std::string label;
};

bool shows_tracer(const GrainShot& shot) { return shot.probe && shot.probe->separation; }

/// The force at each contact, and their sum with its components along and across the push.
std::vector<ForceArrow> force_arrows(const GrainShot& shot) {
    if (!shows_tracer(shot) || !shot.shows_results) return {};
    const auto contacts = shot.map->prober->contacts(*shot.probe);
    Vector3 total = Vector3::Zero();
    Vector3 middle = Vector3::Zero();
    double weight = 0;
    for (const grains::Contact& contact : contacts) {
        total += contact.force;
        middle += contact.force.norm() * contact.at;
        weight += contact.force.norm();
    }
    if (!(total.norm() > 0)) return {};
    middle /= weight;
    const double scale = 0.3 * shot.lens.frame().sizes().x() * shot.lens.pixel() / total.norm();
    std::vector<ForceArrow> arrows;
    for (const grains::Contact& contact :
         std::span(contacts).first(contacts.size() > 1 ? std::min<std::size_t>(contacts.size(), 100) : 0)) {
        arrows.push_back({contact.at, contact.at + scale * contact.force, Colour::grey});
    }
    const Vector3 corner = middle + scale * total.dot(shot.probe->direction) * shot.probe->direction;
    arrows.push_back({middle, corner, Colour::purple, i18n("along")});
    if (shot.probe->mu > 1e-6) {
        arrows.push_back({corner, middle + scale * total, Colour::red, i18n("sideways")});
        arrows.push_back({middle, middle + scale * total, Colour::black, "F"});
    }
    return arrows;
}

void add_clumps(MeshBuilder& mesh, const GrainShot& shot) {
    const grains::Experiment& experiment = shot.map->prober->experiment();
    const auto core = experiment.central.core();
    const bool flat = experiment.central.dimension == 2;
    for (std::size_t i = 0; const grains::Sphere& sphere : experiment.central.spheres) {
        // Discs are seen from above, where a core that is drawn as a sphere would hide its bumps' roots.
        const Vector3 sunk = flat && core == i ? Vector3(0, 0, -0.02 * sphere.radius) : Vector3::Zero();
        mesh.dome(sphere.centre + sunk, sphere.radius, shot.theme.solid(core == i++ ? Colour::steel : Colour::wood),
                  flat);
    }
    if (!shows_tracer(shot)) return;
    const Vector3 origin = *shot.probe->separation * shot.probe->direction;
    std::vector<grains::Sphere> spheres = experiment.tracer.spheres;
    for (grains::Sphere& sphere : spheres) sphere.centre = origin + shot.probe->rotation * sphere.centre;
    std::ranges::stable_sort(spheres, {}, [&](const auto& sphere) { return shot.lens.backward().dot(sphere.centre); });
    const figure::Rgba colour = figure::with_opacity(shot.theme.ink(Colour::teal), 0.4);
    for (const grains::Sphere& sphere : spheres) mesh.dome(sphere.centre, sphere.radius, colour, flat);
    mesh.dashed_line(std::array<Vector3, 2>{Vector3::Zero(), origin},
                     {shot.theme.ink(Colour::grey), 2 * shot.theme.line, true});
}

void add_surface(MeshBuilder& mesh, const GrainShot& shot) {
    const auto& [summary, spots, triangles, outline, sample] = shot.map->survey;
    std::vector<Vector3> places;
    std::vector<figure::Rgba> colours;
    for (const auto& spot : spots) {
        places.emplace_back(spot.separation.value_or(0) * spot.direction);
        colours.push_back(shot.shows_results ? shot.map->scale.colour(spot.mu).rgba()
                                             : shot.theme.solid(Colour::steel));
    }
    std::vector<std::array<std::uint32_t, 3>> whole = triangles;
    const auto missed = [&spots = spots](std::uint32_t i) { return !spots[i].separation; };
    std::erase_if(whole, [&](const auto& corners) { return std::ranges::any_of(corners, missed); });
    // In two dimensions it is a band just inside the outline.
    const auto count = static_cast<std::uint32_t>(spots.size());
    for (std::uint32_t i = 0; i < outline.size(); ++i) {
        places.emplace_back(places[i] * 0.84);
        colours.push_back(colours[i]);
        const std::uint32_t here = outline[i];
        const std::uint32_t next = outline[(i + 1) % outline.size()];
        if (!missed(here) && !missed(next))
            whole.insert(whole.end(), {{here, next, count + next}, {here, count + next, count + here}});
    }
    mesh.surface(places, colours, whole);
}

// Each name goes on the outer side of the triangle that the last three arrows make.
void add_forces(const GrainShot& shot, std::vector<Item>& items) {
    const figure::Theme& theme = shot.theme;
    const Lens lens = shot.clumps_lens();
    const std::vector<ForceArrow> arrows = force_arrows(shot);
    const Box area(Point(2, theme.em(2)), lens.frame().max() + Point(theme.em(2), -theme.em(2)));
    figure::Sheet sheet{0, {area, 4}};
    Vector3 inside = Vector3::Zero();
    for (const ForceArrow& arrow : arrows)
        inside += arrow.label.empty() ? Vector3::Zero() : Vector3((arrow.from + arrow.to) / 6);
    for (const auto& [from, to, colour, label] : arrows) {
        const figure::Polyline spine{lens.project(from), lens.project(to)};
        sheet.drawn.add(items.emplace_back(arrow_item(spine, figure::ArrowStyle::to_scale, theme.ink(colour),
                                                      (label.empty() ? 2 : 3.2) * theme.line, theme)));
        const Point middle = (spine[0] + spine[1]) / 2;
        const Vector2 side = left_of(spine[1] - spine[0]);
        const double sense = std::copysign(1.0, side.dot(middle - lens.project(inside)));
        if (!label.empty())
            sheet.tags.push_back(figure::tag_at(middle, sense * side, label, theme.ink(colour), theme.text_size(1.2)));
    }
    write_labels(sheet, {}, area, theme, items);
    for (Item& item : items) {
        if (item.role == Item::Role::label && item.text) item.text->halo = theme.backdrop();
    }
}

void add_scale_bar(const GrainShot& shot, const Box& bar, std::vector<Item>& items) {
    constexpr int shades = 64;
    const figure::Theme& theme = shot.theme;
    const ColourScale& scale = shot.map->scale;
    const auto height_of = [&](double share) { return bar.max().y() - share * bar.sizes().y(); };
    for (int i = 0; i < shades; ++i) {
        const Box shade(Point(bar.min().x(), height_of((i + 1.0) / shades) - 1),
                        Point(bar.max().x(), height_of(1.0 * i / shades)));
        items.push_back(figure::note_box(
            shade, scale.colour(std::lerp(scale.range.low, scale.range.high, (i + 0.5) / shades)).rgba()));
    }
    items.push_back(figure::note_at(bar.min() - Point(0, theme.em(2.3)), "μ", theme.text_size(1.2), theme.ink()));
    for (const double tick : scale.ticks()) {
        const double share = (tick - scale.range.low) / (scale.range.high - scale.range.low);
        const bool is_open = (share < 1e-9 && scale.open_below) || (share > 1 - 1e-9 && scale.open_above);
        const std::string sign = !is_open ? "" : share < 0.5 ? "≤" : "≥";
        items.push_back(figure::note_at({bar.max().x() + 3, height_of(share) - theme.em(0.55)}, sign + tick_text(tick),
                                        theme.text_size(0.9), theme.ink()));
    }
}

void add_grain_notes(const GrainShot& shot, const Vector2& whole, std::vector<Item>& items) {
    const figure::Theme& theme = shot.theme;
    const double half = shot.lens.frame().sizes().x();
    const auto caption = [&](const std::string& text, double x, double y) {
        items.push_back(
            figure::note_about({x, y}, text, figure::size_to_fit(text, theme.em(1.15), half - 8), theme.ink()));
        items.back().text->halo = theme.backdrop();
    };
    caption(i18n("The grain and the tracer"), half / 2, theme.em(1.1));
    caption(i18n("Where the tracer's centre can go"), 1.5 * half, theme.em(1.1));
    if (!shot.shows_results || !shot.probe) return;
    const double bottom = whole.y() - theme.em(1.2);
    caption(shows_tracer(shot)
                ? i18n("μ = sideways / along the centres = %1", {rounded(shot.probe->mu < 1e-12 ? 0 : shot.probe->mu)})
                : i18n("Here the tracer misses."),
            half / 2, bottom);
    const grains::Sampling& sampling = shot.map->prober->experiment().sampling;
    if (sampling.orientations * sampling.rolls > 1) caption(i18n("mean over the tracer's turns"), 1.5 * half, bottom);
    add_forces(shot, items);
    if (shows_tracer(shot) &&
        (shot.lens.backward().dot(shot.probe->direction) > -0.15 || shot.map->survey.triangles.empty())) {
        const auto ring =
            figure::circle(shot.lens.project(*shot.probe->separation * shot.probe->direction) + Point(half, 0), 9);
        for (const auto& [colour, width] : {std::pair(0xffffffff, 5), {0xff000000, 2}})
            items.push_back({Item::Role::note, {{ring, colour, width * theme.line, figure::Path::Style::closed}}});
    }
    add_scale_bar(shot, figure::box_at({2 * half, 0.18 * whole.y()}, {theme.em(1), 0.68 * whole.y()}), items);
}

}  // namespace

Lens GrainShot::clumps_lens() const {
    Camera camera = lens.camera();
    if (shows_tracer(*this))
        camera.target +=
            std::max(0.4 * map->prober->experiment().central.reach(), map->prober->experiment().tracer.reach()) *
            probe->direction;
    // A spot that faces the camera would show its forces end on, so it is looked at from aside.
    if (shows_tracer(*this) && lens.backward().dot(probe->direction) > 0.9) {
        if (std::abs(camera.elevation) > 45)
            camera.elevation -= std::copysign(60, camera.elevation);
        else
            camera.azimuth += lens.right().dot(probe->direction) > 0 ? -60 : 60;
    }
    return {camera, Quaternion::Identity(), lens.frame()};
}

Vector2 grain_view_size(const Vector2& whole, const figure::Theme& theme) {
    return {std::max(1.0, std::floor((whole.x() - theme.em(4.6)) / 2)), whole.y()};
}

figure::Figure grain_figure(const GrainShot& shot, const Vector2& whole) {
    figure::Figure figure{whole, shot.theme, shot.lens};
    for (const auto add : {add_clumps, add_surface}) {
        MeshBuilder mesh(add == add_clumps ? shot.clumps_lens() : shot.lens, shot.theme);
        if (shot.map) add(mesh, shot);
        figure.solids.push_back(mesh.finish());
    }
    figure.solids.back().place.translate(Point(shot.lens.frame().sizes().x(), 0));
    add_grain_notes(shot, whole, figure.items);
    add_notice(shot.notice, {Point::Zero(), Point(whole.x(), 0.6 * whole.y())}, shot.theme, figure.items);
    return figure;
}

}  // namespace spinlab::window
