#include "app/workbench/handles.hpp"

#include "app/workbench/faces.hpp"
#include "app/workbench/following.hpp"
#include "app/workbench/track_shape.hpp"
#include "scenes/kit/kit.hpp"
#include "scenes/language/text.hpp"

namespace spinlab::workbench {
namespace {

/// The point of a hinged body whose speed stands for its spin: the one farthest from the hinge.
Vector2 lever_of(const Draft& draft, const Solid& solid, const Vector2& hinge) {
    const Vector2 middle = draft.body(solid.name)->middle();
    if (solid.outline.is_round())
        return middle +
               solid.radius() * ((middle - hinge).norm() > 1e-9 ? (middle - hinge).normalized() : Vector2::UnitY());
    return std::ranges::max(corners_of(draft, solid), {},
                            [&](const Vector2& corner) { return (corner - hinge).norm(); });
}

PartHandle handle_for_motion(const Draft& draft, const Field& part, const Scale& scale) {
    const Solid& solid = *draft.solid(part.key);
    const Body& body = *draft.body(part.key);
    const double stub = 24 * scale.pixel;
    if (const auto hinge = body.turns ? draft.hinge_of(part.key) : std::nullopt) {
        const Vector2 lever = lever_of(draft, solid, *hinge);
        const Vector2 arrow = body.spin.value_or(0) * left_of(lever - *hinge) * scale.body / scale.speed;
        const bool is_idle = arrow.norm() < scale.pixel;
        return {PartHandle::Kind::spin,
                lever + (is_idle ? Vector2(stub * left_of(lever - *hinge).normalized()) : arrow), 0, lever, is_idle};
    }
    const Vector2 arrow = body.velocity.value_or(Vector2::Zero()) * scale.body / scale.speed;
    if (arrow.norm() >= scale.pixel) return {PartHandle::Kind::velocity, body.start + arrow, 0, body.start};
    const Vector2 way = body.track       ? draft.assembly().solids[*body.track].outline.place_at(body.along).tangent
                        : solid.is_rod() ? left_of(direction_of(kit::degrees(body.start_angle)))
                                         : Vector2::UnitX();
    const double half =
        solid.is_rod()
            ? 0
            : draft.point(part.find(key_with(part, Meaning::sides))).value_or(Vector2(2 * solid.reach, 0)).x() / 2;
    return {PartHandle::Kind::velocity, body.start + (half + stub) * way, 0, body.start, true};
}

std::vector<PartHandle> handles_of_body(const Draft& draft, const Field& part, const Scale& scale) {
    const Solid& solid = *draft.solid(part.key);
    const Body& body = *draft.body(part.key);
    std::vector<PartHandle> handles;
    if (!key_with(part, Meaning::radius).empty())
        handles.push_back({PartHandle::Kind::radius, body.middle() + solid.radius() * direction_of(135)});
    if (!key_with(part, Meaning::sides).empty()) {
        const Vector2 up = direction_of(kit::degrees(body.start_angle) + 90);
        const Polyline corners = corners_of(draft, solid);
        const Vector2 way = up + Vector2(up.y(), -up.x());
        handles.push_back({PartHandle::Kind::size,
                           std::ranges::max(corners, {}, [&](const Vector2& each) { return each.dot(way); })});
        if (!body.track && !key_with(part, Meaning::angle).empty())
            handles.push_back({PartHandle::Kind::angle,
                               body.middle() + ((handles[0].at - body.middle()).dot(up) + 24 * scale.pixel) * up});
    }
    for (std::size_t i = 0; i < 2 && solid.is_rod(); ++i)
        handles.push_back({PartHandle::Kind::corner, body.landmarks[i].second, i});
    if (!part.find("fixed_to")) handles.push_back(handle_for_motion(draft, part, scale));
    return handles;
}

void add_handles_of_ends(const Draft& draft, const Field& part, const Scale& scale, std::vector<PartHandle>& handles) {
    const std::vector<End> ends = ends_of(draft, part);
    for (std::size_t i = 0; i < ends.size() && ends.size() > 1; ++i) {
        if (ends[i].radius == 0) handles.push_back({PartHandle::Kind::end, ends[i].place, i});
        const auto pull = draft.number(items_at(part, key_with(part, Meaning::ends))[i].find("pull"));
        if (!pull) continue;
        const Vector2 outward = i == 0 ? Vector2(-stretch_between(ends[0], ends[1]).direction)
                                       : stretch_between(ends[i - 1], ends[i]).direction;
        const double length = std::max(*pull * scale.body / scale.force, 2 * scale.reach());
        if (outward.allFinite())
            handles.push_back({PartHandle::Kind::pull, ends[i].place + length * outward, i, ends[i].place});
    }
}

/// In round numbers, if it has them: either `to`, or `length` and `angle`.
void aim_rod(Revision& revision, Field& rod, const Vector2& from, const Vector2& to, const Scale& scale) {
    const auto is_typed = [&](std::string_view key) {
        return std::ranges::any_of(items_at(rod, key),
                                   [](const Field& each) { return each.type == Field::Type::text; });
    };
    const Vector2 span = to - from;
    const bool is_polar = is_typed("length") || is_typed("angle") || (!is_typed("to") && scale.is_polar(from, to));
    revision.set_point(*entry_of(rod, "from"), from);
    if (is_polar) {
        if (!rod.find("length")) replace(rod, "to", "length", number_field(0));
        revision.set_measure(rod, "length", span.norm());
        return revision.set_measure(rod, "angle", degrees_of(span));
    }
    if (!rod.find("to")) replace(rod, "length", "to", point_field(to));
    drop(rod, {"angle"});
    revision.set_point(*entry_of(rod, "to"), to);
}

class HandleDrag {
public:
    HandleDrag(const Draft& draft, std::string_view name, const PartHandle& handle, const Vector2& pointer,
               const Scale& scale)
        : draft_(draft),
          revision_(draft),
          old_(*draft.part(name)),
          part_(revision_.part(name)),
          handle_(handle),
          pointer_(pointer),
          scale_(scale) {}

    Edit result() && {
        constexpr std::array drags{&HandleDrag::size_disc,    &HandleDrag::size_block, &HandleDrag::turn_block,
                                   &HandleDrag::place_corner, &HandleDrag::round_bend, &HandleDrag::place_end,
                                   &HandleDrag::aim_velocity, &HandleDrag::aim_spin,   &HandleDrag::aim_force,
                                   &HandleDrag::aim_guide,    &HandleDrag::size_pull};
        (this->*drags.at(static_cast<std::size_t>(handle_.kind)))();
        let_attachments_follow(revision_, {old_.key});
        return {revision_.design(), guides_, reading_};
    }

private:
    [[nodiscard]] const Body& body() const { return *draft_.body(old_.key); }
    [[nodiscard]] std::string_view key(Meaning meaning) const { return key_with(old_, meaning); }

    void size_disc() {
        const double wanted = scale_.round_length((pointer_ - body().middle()).norm(), 0.5);
        revision_.set_measure(part_, key(Meaning::radius), wanted);
        reading_ = with_unit(brief(wanted), "m");
    }

    // On a track its base stays where it is, and elsewhere its middle.
    void size_block() {
        const Vector2 arm = Placement::of(body().middle(), body().start_angle).in_own(pointer_);
        const double old_height = draft_.point(old_.find(key(Meaning::sides))).value_or(Vector2::Zero()).y();
        const Vector2 wanted(scale_.round_length(2 * arm.x()),
                             scale_.round_length(body().track ? arm.y() + old_height / 2 : 2 * arm.y()));
        for (const int axis : {0, 1}) revision_.set_measure(items_at(part_, key(Meaning::sides))[axis], wanted[axis]);
        reading_ = brief(wanted.x()) + " × " + with_unit(brief(wanted.y()), "m");
    }

    void turn_block() {
        const double degrees = scale_.round_angle(std::remainder(degrees_of(pointer_ - body().middle()) - 90, 360));
        revision_.set_measure(part_, key(Meaning::angle), degrees);
        reading_ = with_unit(brief(degrees), "°");
    }

    void place_corner() {
        if (const auto wedge = wedge_of(draft_, old_); wedge && wedge->top == handle_.index && scale_.snaps)
            return steepen(*wedge);
        const bool is_track = is_of(old_, Family::track);
        const bool is_rod = !is_track && key(Meaning::places).empty();
        Polyline corners = is_track ? corners_of_track(draft_, old_) : Polyline();
        if (is_rod) corners = {body().landmarks[0].second, body().landmarks[1].second};
        Snapper snapper(scale_);
        snapper.add_parts(draft_, with_followers(draft_, {old_.key}));
        const auto neighbour =
            corners.empty() ? std::nullopt : std::optional(corners[handle_.index == 0 ? 1 : handle_.index - 1]);
        if (neighbour && !old_.find("through")) snapper.add_round_angles(*neighbour);
        const Spot spot = snapper(pointer_);
        guides_ = spot.guides;
        if (neighbour) reading_ = size_and_angle(handle_.index == 0 ? *neighbour - spot.at : spot.at - *neighbour, "m");
        if (neighbour && (spot.at - *neighbour).norm() < scale_.pixel) return;
        if (is_track) return move_corner(revision_, old_.key, handle_.index, spot.at);
        if (!is_rod) return revision_.set_point(items_at(part_, key(Meaning::places))[handle_.index], spot.at);
        corners[handle_.index] = spot.at;
        aim_rod(revision_, part_, corners[0], corners[1], scale_);
    }

    void steepen(const Wedge& wedge) {
        const double base = std::abs(wedge.toe.x() - wedge.heel.x());
        const double degrees =
            std::clamp(scale_.round_angle(degrees_of({base, pointer_.y() - wedge.heel.y()})), 1.0, 89.0);
        const Vector2 slope = direction_of(degrees);
        revision_.set_number(items_at(part_, "corners")[wedge.top].items.at(1),
                             wedge.heel.y() + base * slope.y() / slope.x());
        reading_ = with_unit(brief(degrees), "°");
    }

    void aim_hand(Field& hand, const std::vector<End>& ends) {
        const End pointer{{}, pointer_};
        const Vector2 outward = handle_.index == 0 ? Vector2(-stretch_between(pointer, ends[1]).direction)
                                                   : stretch_between(ends[handle_.index - 1], pointer).direction;
        if (!outward.allFinite()) return;
        const double degrees = scale_.round_angle(degrees_of(outward));
        revision_.set_measure(*entry_of(hand, "heading"), degrees);
        reading_ = with_unit(brief(degrees), "°");
    }

    void size_pull() {
        const Vector2 tail = handle_.tail.value_or(pointer_);
        const double length = std::max((pointer_ - tail).dot((handle_.at - tail).normalized()), 0.0);
        const double pull = to_nearest(length * scale_.force / scale_.body, scale_.force / 10);
        revision_.set_measure(*entry_of(items_at(part_, "path")[handle_.index], "pull"), pull);
        reading_ = with_unit(brief(pull), "N");
    }

    void round_bend() {
        reading_ = "r = " + with_unit(brief(size_bend(revision_, old_.key, handle_.index, pointer_, scale_)), "m");
    }

    void place_end() {
        const std::vector<End> ends = ends_of(draft_, old_);
        if (ends.empty()) return place_on_body();
        if (Field& hand = items_at(part_, key(Meaning::ends))[handle_.index]; hand.find("heading"))
            return aim_hand(hand, ends);
        const SnappedEnd found = end_near(draft_, pointer_, scale_, ends[handle_.index == 0 ? 1 : handle_.index - 1]);
        guides_ = found.guides;
        reading_ = reading_on_rod(draft_, found.end.place);
        Field& entry = items_at(part_, key(Meaning::ends))[handle_.index];
        Field& place = entry.find("pull") ? *entry_of(entry, "at") : entry;
        if (place.type == Field::Type::list && (found.end.body.empty() || &place != &entry))
            revision_.set_point(place, found.end.place);
        else
            assign(place, end_field(draft_.assembly(), found.end));
    }

    /// A pin may leave its bodies' figures. A force or a trace goes to whichever body is there.
    void place_on_body() {
        const Names own = draft_.named_by(old_);
        const SnappedEnd found = end_near(draft_, pointer_, scale_);
        const bool is_pin = is_of(old_, Joint::hinge);
        const bool keeps_body = found.end.body.empty() || (is_pin && !has_name(own, found.end.body));
        if (own.empty() || (keeps_body && !is_pin)) return;
        put(part_, key(Meaning::end),
            end_field(draft_.assembly(), {keeps_body ? "" : found.end.body, found.end.place}));
    }

    void aim_velocity() {
        const Vector2 wanted = scale_.arrow_value(pointer_ - body().start, scale_.speed);
        const Vector2 tangent = body().track
                                    ? draft_.assembly().solids[*body().track].outline.place_at(body().along).tangent
                                    : Vector2::Zero();
        const bool runs_along = body().track && std::abs(cross(tangent, (pointer_ - body().start).normalized())) < 0.25;
        reading_ = runs_along ? with_unit(brief(wanted.norm()), "m/s") : size_and_angle(wanted, "m/s");
        drop(part_, {runs_along ? "velocity" : "speed"});
        if (wanted.isZero(0)) return drop(part_, {"velocity", "speed"});
        if (runs_along) return revision_.set_measure(part_, "speed", std::copysign(wanted.norm(), wanted.dot(tangent)));
        aim("velocity", wanted);
    }

    void aim_spin() {
        const Vector2 lever = handle_.tail.value_or(pointer_);
        const Vector2 way = left_of(lever - draft_.hinge_of(old_.key).value_or(lever));
        const double rate = (pointer_ - lever).dot(way) / way.squaredNorm() * scale_.speed / scale_.body;
        const bool is_none = !(std::abs((pointer_ - lever).dot(way.normalized())) > scale_.reach());
        const double wanted = is_none ? 0 : to_nearest(rate, std::pow(10, std::floor(std::log10(std::abs(rate))) - 1));
        reading_ = with_unit(brief(wanted), "rad/s");
        drop(part_, {"velocity"});
        is_none ? drop(part_, {"spin"}) : revision_.set_measure(part_, "spin", wanted);
    }

    void aim_force() {
        const Vector2 wanted = scale_.arrow_value(pointer_ - handle_.tail.value_or(pointer_), arrow_unit(old_, scale_));
        reading_ = size_and_angle(wanted, find_key(kind_of(old_).keys, arrow_key(old_))->unit);
        aim(arrow_key(old_), wanted);
    }

    void aim_guide() {
        const double degrees = scale_.round_angle(degrees_of(pointer_ - handle_.tail.value_or(pointer_)));
        revision_.set_measure(part_, key(Meaning::heading), degrees);
        reading_ = with_unit(brief(degrees), "°");
    }

    void aim(std::string_view name, const Vector2& vector) {
        if (items_at(part_, name).size() != 2) return put(part_, name, point_field(vector));
        for (const int axis : {0, 1}) revision_.set_measure(items_at(part_, name)[axis], vector[axis]);
    }

    const Draft& draft_;
    Revision revision_;
    const Field& old_;
    Field& part_;
    const PartHandle& handle_;
    const Vector2& pointer_;
    const Scale& scale_;
    std::vector<Segment> guides_;
    std::string reading_;
};

}  // namespace

std::vector<PartHandle> handles_of(const Draft& draft, const Field& part, const Scale& scale) {
    std::vector<PartHandle> handles;
    if (is_of(part, Family::track)) {
        for (std::size_t i = 0; const Vector2& place : corners_of_track(draft, part))
            handles.push_back({PartHandle::Kind::corner, place, i++});
        for (const Bend& each : bends_of(draft, part))
            handles.push_back({PartHandle::Kind::bend, each.handle, each.piece});
        return handles;
    }
    if (draft.body(part.key)) handles = handles_of_body(draft, part, scale);
    for (std::size_t i = 0; const Field& item : items_at(part, key_with(part, Meaning::places))) {
        if (const auto place = draft.point(&item)) handles.push_back({PartHandle::Kind::corner, *place, i});
        ++i;
    }
    add_handles_of_ends(draft, part, scale, handles);
    const auto place = draft.place_of(part);
    if (!place) return handles;
    // A live force has no one arrow. A figure draws an impulse to a scale of its own, so that handle brings its arrow.
    const std::string_view key = arrow_key(part);
    if (const auto arrow = draft.point(part.find(key)); !key.empty() && (arrow || !part.find(key))) {
        const double unit = arrow_unit(part, scale);
        handles.push_back({PartHandle::Kind::force, *place + arrow.value_or(Vector2(unit / 2, 0)) * scale.body / unit,
                           0, *place, !arrow || key_with(part, Meaning::force).empty()});
    }
    if (!key_with(part, Meaning::end).empty()) handles.push_back({PartHandle::Kind::end, *place});
    if (!key_with(part, Meaning::heading).empty())
        handles.push_back({PartHandle::Kind::heading, silhouette_of(draft, part, scale).line.back(), 0, *place, true});
    return handles;
}

Edit dragged(const Draft& draft, std::string_view part, const PartHandle& handle, const Vector2& pointer,
             const Scale& scale) {
    return HandleDrag(draft, part, handle, pointer, scale).result();
}

}  // namespace spinlab::workbench
