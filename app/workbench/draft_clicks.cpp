#include "app/workbench/draft_clicks.hpp"

#include "app/workbench/moving.hpp"
#include "app/workbench/pulleys.hpp"
#include "scenes/language/text.hpp"

namespace spinlab::workbench {
namespace {

// Between two others a rope turns the way that its path does. At a drum it takes the side that was clicked, unless only
// the other side lets it hang plumb.
double sense_at(const std::vector<End>& ends, std::span<const Vector2> clicks, std::size_t i) {
    const Vector2& centre = ends[i].place;
    if (i > 0 && i + 1 < ends.size()) return cross(centre - ends[i - 1].place, ends[i + 1].place - centre) > 0 ? 1 : -1;
    const Vector2 to_other = ends[i == 0 ? 1 : i - 1].place - centre;
    const bool is_plumb = std::abs(std::abs(to_other.x()) - ends[i].radius) < 1e-9;
    const Vector2 side = is_plumb ? Vector2(to_other.x(), 0) : Vector2(clicks[i] - centre);
    return (cross(side, to_other) > 0) == (i == 0) ? 1 : -1;
}

}  // namespace

// A click on the same place as the one before is dropped.
Polyline DraftClicks::snapped_line(bool has_round_angles) {
    Snapper snapper(scale);
    snapper.add_parts(draft_);
    for (const Vector2& place : places) {
        const Spot spot = snapper(place);
        if (!line_.empty() && (spot.at - line_.back()).norm() < scale.reach() / 2) continue;
        if (!line_.empty() && has_round_angles) reading = size_and_angle(spot.at - line_.back(), "m");
        line_.push_back(spot.at);
        guides_ = spot.guides;
        ends_on_landmark_ = spot.is_landmark;
        if (has_round_angles) snapper.add_round_angles(spot.at);
    }
    return line_;
}

// A rope goes round a pulley, or a disc whose rim is clicked. It is tied to any other.
std::optional<End> DraftClicks::pulley_at(const Vector2& place) const {
    for (const Solid& solid : assembly.solids) {
        if (solid.is_track() || !solid.is_disc()) continue;
        const Vector2 middle = assembly.bodies[solid.body].middle();
        const double inside = solid.radius() - (place - middle).norm();
        if (inside > -scale.reach() &&
            (draft_.is_pulley(solid) || inside < std::min(scale.reach(), solid.radius() / 3)))
            return End{solid.name, middle, solid.radius()};
    }
    return std::nullopt;
}

std::vector<End> DraftClicks::ends(bool takes_pulleys) {
    const Polyline clicked = distinct_places();
    std::vector<End> found;
    for (const Vector2& place : clicked) {
        const auto pulley = takes_pulleys ? pulley_at(place) : std::nullopt;
        const auto last = found.empty() ? std::nullopt : std::optional(found.back());
        if (pulley && last && last->body == pulley->body) break;
        const SnappedEnd near = end_near(draft_, place, scale, last, last ? Names{last->body} : Names());
        guides_ = pulley ? std::vector<Segment>() : near.guides;
        line_.push_back(found.emplace_back(pulley.value_or(near.end)).place);
        reading = reading_on_rod(draft_, found.back().place);
        if (last && !pulley) break;
    }
    for (std::size_t i = 0; i < found.size() && found.size() > 1; ++i) found[i].radius *= sense_at(found, clicked, i);
    return found;
}

End DraftClicks::end_at(const Vector2& place, bool exact) {
    End end = end_near(draft_, place, scale).end;
    if (!exact || end.body.empty()) return end;
    const bool is_meant = draft_.solid(end.body)->is_point() || (end.place - place).norm() < 2 * scale.reach();
    if (!is_meant) end.place = Snapper(scale)(place).at;
    reading = reading_on_rod(draft_, end.place);
    return end;
}

std::pair<Vector2, bool> DraftClicks::snapped(const Vector2& place, const Names& ignored) const {
    Snapper snapper(scale);
    snapper.add_parts(draft_, ignored);
    const Spot spot = snapper(place);
    return {spot.at, spot.is_landmark};
}

Names DraftClicks::bodies_at(const Vector2& place, bool exact) const {
    return workbench::bodies_at(draft_, place, exact ? Scale{.pixel = 1e-9} : scale);
}

Names DraftClicks::picked(const std::function<bool(const Solid&)>& will_do) {
    Names names;
    for (const Vector2& place : places) {
        const Names here = parts_at(draft_, place, scale);
        const auto found = std::ranges::find_if(here, [&](const std::string& name) {
            return draft_.solid(name) && will_do(*draft_.solid(name)) && !has_name(names, name);
        });
        if (found == here.end()) break;
        names.push_back(*found);
    }
    if (!names.empty()) line_.assign(places.begin(), places.end());
    return names;
}

std::string DraftClicks::add(std::string_view name, std::string_view kind, const Field& keys) {
    Field& parts = revision_.design().mechanism.parts;
    std::string free = free_name(parts, name);
    Field added = table_field({{"kind", text_field(std::string(kind))}});
    added.items.insert(added.items.end(), keys.items.begin(), keys.items.end());
    put(parts, free, std::move(added));
    complete_with(free);
    return free;
}

std::string DraftClicks::add_body(std::string_view name, std::string_view kind, const Field& keys,
                                  const Profile& profile, const Vector2& middle) {
    const Names here = bodies_at(middle, false);
    auto seat = profile.is_pulley ? std::nullopt : seat_near(draft_, middle, {0, profile.height}, scale);
    // On a body it is meant to be fixed, unless that is on the very side on which it could stand.
    if (seat && !here.empty() && !has_name(here, seat->base) &&
        !has_name(here, draft_.solid(seat->base)->carrier.value_or("")))
        seat.reset();
    const Spot spot = spot_for(draft_, profile, middle, {}, scale);
    reading = seat ? i18n("on %1", {seat->base}) : reading_on_rod(draft_, spot.at);
    if (!seat) guides_ = spot.guides;

    Field body = seat && !seat->side
                     ? table_field({{"on", text_field(seat->base)}, {"along", number_field(seat->along)}})
                     : table_field({{"at", point_field(spot.at)}});
    body.items.insert(body.items.end(), keys.items.begin(), keys.items.end());
    put(body, "mass", number_field(1));
    const Names under = bodies_at(spot.at, true);
    if (!seat && !profile.is_pulley && !under.empty()) put(body, "fixed_to", text_field(under.front()));
    std::string added = add(name, kind, body);
    if (seat && seat->side) revision_.seat(added, seat, spot.at);
    return added;
}

void DraftClicks::complete_with(const std::string& name) {
    if (name_.empty()) name_ = name;
    is_complete = true;
}

Placing DraftClicks::result() && {
    if (!objection.empty()) return {{draft_.design()}, {}, {}, false, objection};
    smooth_new_pegs(revision_);
    return {{std::move(revision_.design()), guides_, reading}, name_, line_, is_complete};
}

}  // namespace spinlab::workbench
