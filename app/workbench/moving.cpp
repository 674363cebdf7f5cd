#include "app/workbench/moving.hpp"

#include "app/workbench/faces.hpp"
#include "app/workbench/following.hpp"
#include "app/workbench/track_shape.hpp"
#include "scenes/language/text.hpp"
#include "scenes/language/typed_text.hpp"

namespace spinlab::workbench {
namespace {

Profile profile_of(const Draft& draft, const Field& part) {
    const Solid& solid = *draft.solid(part.key);
    const Body& body = *draft.body(part.key);
    Profile profile{.radius = solid.radius(), .height = solid.radius()};
    profile.is_pulley = solid.is_disc() && !body.track &&
                        (draft.hinge_of(part.key) || draft.is_pulley(solid) || draft.has_rope_round(part.key));
    if (solid.outline.is_round()) return profile;
    const Vector2 half = draft.point(part.find(key_with(part, Meaning::sides))).value_or(Vector2::Zero()) / 2;
    profile.height = half.y();
    // It comes off a track level.
    profile.corners =
        body.track ? Polyline{-half, {half.x(), -half.y()}, half, {-half.x(), half.y()}} : corners_of(draft, solid);
    for (Vector2& corner : profile.corners) corner -= body.track ? Vector2::Zero() : body.middle();
    return profile;
}

Edit with_body_moved(const Draft& draft, const Field& part, const Vector2& by, const Scale& scale) {
    const Profile profile = profile_of(draft, part);
    const Vector2 middle = draft.body(part.key)->middle() + by;
    const bool is_free = !profile.is_pulley && !part.find("fixed_to") && !draft.hinge_of(part.key);
    const auto seat = is_free ? seat_near(draft, middle, {profile.height / 2, profile.height}, scale,
                                          with_followers(draft, {part.key}))
                              : std::nullopt;
    const Spot spot = seat ? Spot() : spot_for(draft, profile, middle, with_followers(draft, {part.key}), scale);
    Revision revision(draft);
    revision.seat(part.key, seat, spot.at);
    let_attachments_follow(revision, {part.key});
    drop_idle_faces(revision);
    return {revision.design(), spot.guides, seat ? i18n("on %1", {seat->base}) : reading_on_rod(draft, spot.at)};
}

/// The ends, corners and centres of these parts.
Polyline key_points(const Draft& draft, const Names& names, const Scale& scale) {
    Polyline points;
    for (const std::string& name : names) {
        const Field& part = *draft.part(name);
        const Solid* solid = draft.solid(name);
        Polyline own = solid && solid->is_track() ? corners_of_track(draft, part) : Polyline();
        if (solid && !solid->is_track() && solid->is_disc()) own = {draft.body(name)->middle()};
        if (own.empty() && !is_of(part, Family::gate)) own = silhouette_of(draft, part, scale).line;
        points.insert(points.end(), own.begin(), own.end());
    }
    return points;
}

}  // namespace

Spot spot_for(const Draft& draft, const Profile& profile, const Vector2& middle, const Names& ignored,
              const Scale& scale) {
    Snapper snapper(scale);
    snapper.add_rope_lines(draft, ignored, profile.is_pulley ? profile.radius : 0);
    if (!profile.is_pulley) snapper.add_contacts(draft, ignored, profile.corners, profile.radius);
    // Its middle goes onto rods and centres, where it is to be fixed, but not into a track.
    Names others = ignored;
    for (const Solid& solid : draft.assembly().solids) {
        if (solid.is_track() && profile.height > 0) others.push_back(solid.name);
    }
    snapper.add_parts(draft, others);
    return snapper(middle);
}

Names with_inner_links(const Draft& draft, Names names) {
    const Names given = names;
    for (const Field& part : draft.parts()) {
        const Names named = draft.named_by(part);
        const bool is_inner =
            !named.empty() && std::ranges::all_of(named, [&](const auto& name) { return has_name(given, name); });
        if (is_inner && (!draft.solid(part.key) || face_of(draft, part)) && !part.find("on") &&
            !has_name(names, part.key))
            names.push_back(part.key);
    }
    return names;
}

Design nudged(const Draft& draft, const Names& names, const Vector2& by) {
    Revision revision(draft);
    const Names all = with_followers(draft, names);
    for (const std::string& name : all) {
        if (!has_name(all, text_at(*draft.part(name), "on"))) revision.shift(name, by);
    }
    let_attachments_follow(revision, all);
    return revision.design();
}

Edit moved(const Draft& draft, const Names& names, const Vector2& from, const Vector2& to, const Scale& scale) {
    if (names.size() == 1 && draft.body(names.front()) && find_key(kind_of(*draft.part(names.front())).keys, "on"))
        return with_body_moved(draft, *draft.part(names.front()), to - from, scale);
    Polyline points = key_points(draft, names, scale);
    std::ranges::sort(points, {}, [&](const Vector2& point) { return (point - from).norm(); });
    Snapper snapper(scale);
    snapper.add_parts(draft, with_followers(draft, names));
    // The nearest point that finds something to snap to decides. Otherwise all moves by whole steps of the grid.
    for (const Vector2& point : points) {
        const Spot spot = snapper(point + to - from);
        if (spot.is_landmark || !spot.guides.empty()) return {nudged(draft, names, spot.at - point), spot.guides};
    }
    return {nudged(draft, names, Snapper(scale)(to - from).at)};
}

}  // namespace spinlab::workbench
