#include "app/core/workbench/new_solids.hpp"

#include "app/core/workbench/handles.hpp"
#include "app/core/workbench/moving.hpp"
#include "app/core/workbench/track_shape.hpp"
#include "language/text.hpp"

namespace spinlab::workbench {
namespace {

/// A ball rolls on a gentle slope with this, and slips on a steep one.
constexpr double first_friction = 0.3;

/// Each click snaps to the parts, and to round angles from the click before. One on the same place is dropped.
Placing along_clicks(const Clicks& clicks, bool has_round_angles, bool* ends_on_landmark = nullptr) {
    Placing placing{{clicks.draft.design()}};
    Snapper snapper(clicks.scale);
    snapper.add_parts(clicks.draft);
    for (const Vector2& place : clicks.places) {
        const Spot spot = snapper(place);
        if (!placing.line.empty() && (spot.at - placing.line.back()).norm() < clicks.scale.reach() / 2) continue;
        if (!placing.line.empty()) placing.reading = size_and_angle(spot.at - placing.line.back(), "m");
        placing.line.push_back(spot.at);
        placing.guides = spot.guides;
        if (ends_on_landmark) *ends_on_landmark = spot.is_landmark;
        if (has_round_angles) snapper.add_round_angles(spot.at);
    }
    return placing;
}

Field points_field(const Polyline& points) {
    std::vector<Field> items(points.size());
    std::ranges::transform(points, items.begin(), point_field);
    return list_field(std::move(items));
}

/// It stands on the track or the body that it is put on. With its middle on a rod or in a body, it is fixed to that.
Placing with_body(const Clicks& clicks, std::string_view name, std::string_view kind, const Profile& profile,
                  const Vector2& middle, const Field& figure) {
    Placing placing{{clicks.draft.design()}};
    Field body = table_field({{"kind", text_field(std::string(kind))}});
    Names under = bodies_at(clicks.draft, middle, clicks.scale);
    const auto seat = profile.is_pulley || !under.empty()
                          ? std::nullopt
                          : seat_near(clicks.draft, middle, {0, profile.height}, clicks.scale);
    const Spot spot = spot_for(clicks.draft, profile, middle, {}, clicks.scale);
    if (seat) {
        put(body, "on", text_field(seat->track));
        put(body, "along", number_field(seat->along));
        placing.reading = i18n("on %1", {seat->track});
    } else {
        put(body, "at", point_field(spot.at));
        placing.reading = reading_on_rod(clicks.draft, spot.at);
        placing.guides = spot.guides;
    }
    body.items.insert(body.items.end(), figure.items.begin(), figure.items.end());
    put(body, "mass", number_field(1));
    under = bodies_at(clicks.draft, spot.at, {.pixel = 1e-9});
    if (!seat && !profile.is_pulley && !under.empty()) put(body, "fixed_to", text_field(under.front()));
    add_part(placing, name, std::move(body));
    placing.is_complete = true;
    return placing;
}

double drawn_radius(const Clicks& clicks) {
    const double step = clicks.scale.step() / 2;
    if (clicks.places.size() < 2) return clicks.scale.body / 2;
    return std::max(to_nearest((clicks.places.back() - clicks.places.front()).norm(), step), step);
}

}  // namespace

void add_part(Placing& placing, std::string_view name, Field part) {
    Field& parts = placing.design.mechanism.parts;
    placing.name = free_name(parts, name);
    put(parts, placing.name, std::move(part));
}

Placing place_track(const Clicks& clicks) {
    bool ends_exactly = false;
    Placing placing = along_clicks(clicks, true, &ends_exactly);
    if (placing.line.size() < 2) return placing;
    const Eigen::AlignedBox2d& all = clicks.draft.assembly().bounds;
    const Vector2 inside = (all.isEmpty() ? placing.line.front() : all.center()) + Vector2(clicks.scale.pixel, 0);
    Field track = track_through(placing.line, ends_exactly, inside, clicks.scale);
    put(track, "mu", number_field(first_friction));
    const Vector2 span = (placing.line.back() - placing.line.front()).cwiseAbs();
    add_part(placing,
             placing.line.size() > 2 ? "track"
             : span.y() < 1e-9       ? "floor"
             : span.x() < 1e-9       ? "wall"
                                     : "slope",
             std::move(track));
    return placing;
}

Placing place_curve(const Clicks& clicks) {
    Placing placing = along_clicks(clicks, false);
    placing.reading.clear();
    Polyline places = placing.line;
    std::ranges::stable_sort(places, {}, [](const Vector2& place) { return place.x(); });
    const auto is_above = [](const Vector2& one, const Vector2& other) { return one.x() == other.x(); };
    places.erase(std::unique(places.begin(), places.end(), is_above), places.end());
    if (places.size() > 1)
        add_part(placing, "curve",
                 table_field({{"kind", text_field("track")},
                              {"through", points_field(places)},
                              {"mu", number_field(first_friction)}}));
    return placing;
}

Placing place_loop(const Clicks& clicks) {
    const Scale& scale = clicks.scale;
    Placing placing{{clicks.draft.design()}};
    Scale wide = scale;
    wide.snaps = true;
    const auto seat = seat_near(clicks.draft, clicks.places.front(), {0, scale.body}, wide);
    const double radius = clicks.places.size() < 2
                              ? 1.5 * scale.body
                              : std::max(to_nearest(drawn_radius(clicks) / 2, scale.step()), scale.step());
    Revision revision(clicks.draft);
    if (!seat || !insert_loop(revision, seat->track, seat->along, radius)) {
        placing.objection = i18n("A loop needs a straight stretch of track. Click on one.");
        return placing;
    }
    return {{revision.design(), {}, "r = " + with_unit(brief(radius), "m")}, seat->track, {}, true};
}

Placing place_ball(const Clicks& clicks) {
    const double radius = drawn_radius(clicks);
    return with_body(clicks, "ball", "disc", {.radius = radius, .height = radius}, clicks.places.front(),
                     table_field({{"radius", number_field(radius)}, {"beta", number_field(2.5)}}));
}

Placing place_pulley(const Clicks& clicks) {
    const double radius = drawn_radius(clicks);
    Placing placing = with_body(clicks, "pulley", "disc", {.radius = radius, .height = radius, .is_pulley = true},
                                clicks.places.front(), table_field({{"radius", number_field(radius)}}));
    const std::string pulley = placing.name;
    // It may reach into the edge of its table, and a weight that rises ends the run there rather than striking it.
    put(*entry_of(placing.design.mechanism.parts, pulley), "solid", flag_field(false));
    add_part(placing, "axle", table_field({{"kind", text_field("pin")}, {"joins", list_field({text_field(pulley)})}}));
    placing.name = pulley;
    return placing;
}

Placing place_block(const Clicks& clicks) {
    const double step = clicks.scale.step();
    const Vector2 span = (clicks.places.back() - clicks.places.front()).cwiseAbs();
    Vector2 size(1.5 * clicks.scale.body, clicks.scale.body);
    if (clicks.places.size() > 1)
        size = {std::max(to_nearest(span.x(), step), step), std::max(to_nearest(span.y(), step), step)};
    const Vector2 half = size / 2;
    return with_body(clicks, "block", "block",
                     {{-half, {half.x(), -half.y()}, half, {-half.x(), half.y()}}, 0, half.y()},
                     (clicks.places.front() + clicks.places.back()) / 2, table_field({{"size", point_field(size)}}));
}

Placing place_plate(const Clicks& clicks) {
    Placing placing = along_clicks(clicks, true);
    Polyline corners = placing.line;
    placing.is_complete = corners.size() > 3 && (clicks.places.back() - corners.front()).norm() < clicks.scale.reach();
    if (placing.is_complete) corners.pop_back();
    // One place or two give a wedge.
    if (corners.size() == 1) corners.emplace_back(corners.front() + clicks.scale.body * Vector2(-4, 2));
    if (corners.size() == 2) {
        const auto [low, high] =
            std::minmax(corners[0], corners[1], [](const Vector2& a, const Vector2& b) { return a.y() < b.y(); });
        if ((high - low).cwiseAbs().minCoeff() < clicks.scale.pixel) return placing;
        corners.push_back(Vector2(high.x(), low.y()).eval());
    }
    if (cross(corners[1] - corners[0], corners[2] - corners[1]) < 0) std::ranges::reverse(corners);
    add_part(
        placing, "plate",
        table_field({{"kind", text_field("plate")}, {"corners", points_field(corners)}, {"mass", number_field(1)}}));
    return placing;
}

Placing place_rod(const Clicks& clicks) {
    Placing placing = along_clicks(clicks, true);
    const Vector2 from = placing.line.front();
    const Vector2 to =
        placing.line.size() > 1 ? placing.line.back() : Vector2(from + Vector2(5 * clicks.scale.body, 0));
    Field rod = table_field({{"kind", text_field("rod")}, {"from", point_field(from)}});
    Revision revision(clicks.draft);
    aim_rod(revision, rod, from, to, clicks.scale);
    put(rod, "mass", number_field(1));
    add_part(placing, "rod", std::move(rod));
    placing.is_complete = true;
    return placing;
}

Placing place_point(const Clicks& clicks) { return with_body(clicks, "weight", "point", {}, clicks.places.back(), {}); }

}  // namespace spinlab::workbench
