#include "app/core/workbench/handles.hpp"

#include "app/core/workbench/following.hpp"
#include "app/core/workbench/track_shape.hpp"
#include "language/text.hpp"
#include "scenes/kit/kit.hpp"

namespace spinlab::workbench {
namespace {

/// The point of a hinged body whose speed stands for its spin: the one farthest from the hinge.
Vector2 lever_of(const Draft& draft, const mechanism::Solid& solid, const Vector2& hinge) {
    const Vector2 middle = middle_of(*draft.body(solid.name));
    if (solid.outline.is_round())
        return middle +
               radius_of(solid) * ((middle - hinge).norm() > 1e-9 ? (middle - hinge).normalized() : Vector2::UnitY());
    return std::ranges::max(corners_of(draft, solid), {},
                            [&](const Vector2& corner) { return (corner - hinge).norm(); });
}

PartHandle handle_for_motion(const Draft& draft, const Field& part, const Scale& scale) {
    const mechanism::Solid& solid = *draft.solid(part.key);
    const mechanism::Body& body = *draft.body(part.key);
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
        solid.is_rod() ? 0 : draft.point(part.find("size")).value_or(Vector2(2 * solid.reach, 0)).x() / 2;
    return {PartHandle::Kind::velocity, body.start + (half + stub) * way, 0, body.start, true};
}

std::vector<PartHandle> handles_of_body(const Draft& draft, const Field& part, const Scale& scale) {
    const mechanism::Solid& solid = *draft.solid(part.key);
    const mechanism::Body& body = *draft.body(part.key);
    std::vector<PartHandle> handles;
    if (solid.is_disc())
        handles.push_back({PartHandle::Kind::radius, middle_of(body) + radius_of(solid) * direction_of(135)});
    if (kind_name(part) == "block") {
        const Vector2 up = direction_of(kit::degrees(body.start_angle) + 90);
        const Polyline corners = corners_of(draft, solid);
        const Vector2 way = up + Vector2(up.y(), -up.x());
        handles.push_back({PartHandle::Kind::size,
                           std::ranges::max(corners, {}, [&](const Vector2& each) { return each.dot(way); })});
        if (!body.track)
            handles.push_back({PartHandle::Kind::angle,
                               middle_of(body) + ((handles[0].at - middle_of(body)).dot(up) + 24 * scale.pixel) * up});
    }
    for (std::size_t i = 0; i < 2 && solid.is_rod(); ++i)
        handles.push_back({PartHandle::Kind::corner, body.landmarks[i].second, i});
    if (!part.find("fixed_to")) handles.push_back(handle_for_motion(draft, part, scale));
    return handles;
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
                                   &HandleDrag::aim_guide};
        (this->*drags.at(static_cast<std::size_t>(handle_.kind)))();
        let_attachments_follow(revision_, {old_.key});
        return {revision_.design(), guides_, reading_};
    }

private:
    [[nodiscard]] const mechanism::Body& body() const { return *draft_.body(old_.key); }
    [[nodiscard]] double length(double wanted, double step) const { return std::max(to_nearest(wanted, step), step); }

    void size_disc() {
        const double wanted = length((pointer_ - middle_of(body())).norm(), scale_.step() / 2);
        revision_.set_measure(part_, "radius", wanted);
        reading_ = with_unit(brief(wanted), "m");
    }

    // On a track its base stays where it is, and elsewhere its middle.
    void size_block() {
        const Vector2 arm = mechanism::Placement::of(middle_of(body()), body().start_angle).in_own(pointer_);
        const double old_height = draft_.point(old_.find("size")).value_or(Vector2::Zero()).y();
        const Vector2 wanted(length(2 * arm.x(), scale_.step()),
                             length(body().track ? arm.y() + old_height / 2 : 2 * arm.y(), scale_.step()));
        for (const int axis : {0, 1}) revision_.set_measure(items_at(part_, "size")[axis], wanted[axis]);
        reading_ = brief(wanted.x()) + " × " + with_unit(brief(wanted.y()), "m");
    }

    void turn_block() {
        const double degrees = round_angle(std::remainder(degrees_of(pointer_ - middle_of(body())) - 90, 360), scale_);
        revision_.set_measure(part_, "angle", degrees);
        reading_ = with_unit(brief(degrees), "°");
    }

    void place_corner() {
        const std::string kind = kind_name(old_);
        Polyline corners = kind == "track" ? corners_of_track(draft_, old_) : Polyline();
        if (kind == "rod") corners = {body().landmarks[0].second, body().landmarks[1].second};
        Snapper snapper(scale_);
        snapper.add_parts(draft_, with_followers(draft_, {old_.key}));
        const auto neighbour =
            corners.empty() ? std::nullopt : std::optional(corners[handle_.index == 0 ? 1 : handle_.index - 1]);
        if (neighbour && !old_.find("through")) snapper.add_round_angles(*neighbour);
        const Spot spot = snapper(pointer_);
        guides_ = spot.guides;
        if (neighbour) reading_ = size_and_angle(handle_.index == 0 ? *neighbour - spot.at : spot.at - *neighbour, "m");
        if (neighbour && (spot.at - *neighbour).norm() < scale_.pixel) return;
        if (kind == "track") return move_corner(revision_, old_.key, handle_.index, spot.at);
        if (kind == "plate") return revision_.set_point(items_at(part_, "corners")[handle_.index], spot.at);
        corners[handle_.index] = spot.at;
        aim_rod(revision_, part_, corners[0], corners[1], scale_);
    }

    void round_bend() {
        reading_ = "r = " + with_unit(brief(size_bend(revision_, old_.key, handle_.index, pointer_, scale_)), "m");
    }

    void place_end() {
        const std::vector<End> ends = ends_of(draft_, old_);
        if (ends.empty()) return place_on_body();
        const SnappedEnd found = end_near(draft_, pointer_, scale_, ends[handle_.index == 0 ? 1 : handle_.index - 1]);
        guides_ = found.guides;
        reading_ = reading_on_rod(draft_, found.end.place);
        Field& entry = items_at(part_, kind_name(old_) == "rope" ? "path" : "ends")[handle_.index];
        Field& place = entry.find("pull") ? *entry_of(entry, "at") : entry;
        if (place.type == Field::Type::list && (found.end.body.empty() || &place != &entry))
            revision_.set_point(place, found.end.place);
        else
            assign(place, end_field(draft_, found.end.body, found.end.place));
    }

    /// A pin may leave its bodies' figures. A force or a trace goes to whichever body is there.
    void place_on_body() {
        const Names own = draft_.named_by(old_);
        const SnappedEnd found = end_near(draft_, pointer_, scale_);
        const bool is_pin = kind_name(old_) == "pin";
        const bool keeps_body = found.end.body.empty() || (is_pin && !has_name(own, found.end.body));
        if (own.empty() || (keeps_body && !is_pin)) return;
        put(part_, "at", end_field(draft_, keeps_body ? "" : found.end.body, found.end.place));
    }

    void aim_velocity() {
        const Vector2 wanted = arrow_value(pointer_ - body().start, scale_.speed, scale_);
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
        const Vector2 wanted = arrow_value(pointer_ - handle_.tail.value_or(pointer_), scale_.force, scale_);
        reading_ = size_and_angle(wanted, "N");
        aim("force", wanted);
    }

    void aim_guide() {
        const double degrees = round_angle(degrees_of(pointer_ - handle_.tail.value_or(pointer_)), scale_);
        revision_.set_measure(part_, "heading", degrees);
        reading_ = with_unit(brief(degrees), "°");
    }

    void aim(std::string_view key, const Vector2& vector) {
        if (items_at(part_, key).size() != 2) return put(part_, key, point_field(vector));
        for (const int axis : {0, 1}) revision_.set_measure(items_at(part_, key)[axis], vector[axis]);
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

Vector2 arrow_value(const Vector2& arrow, double per_body, const Scale& scale) {
    if (arrow.norm() < scale.reach()) return Vector2::Zero();
    const double step = per_body / 10;
    const Vector2 value = arrow * per_body / scale.body;
    const double degrees = round_angle(degrees_of(arrow), scale);
    if (std::remainder(degrees, 15) == 0) return to_nearest(value.norm(), step) * direction_of(degrees);
    return {to_nearest(value.x(), step), to_nearest(value.y(), step)};
}

std::string size_and_angle(const Vector2& vector, std::string_view unit) {
    return with_unit(brief(vector.norm(), 4), unit) + "  " + with_unit(brief(tidy(degrees_of(vector)), 3), "°");
}

void aim_rod(Revision& revision, Field& rod, const Vector2& from, const Vector2& to, const Scale& scale) {
    const auto is_round = [](double value, double step) { return std::abs(value - to_nearest(value, step)) < 1e-9; };
    const auto is_typed = [&](std::string_view key) {
        return std::ranges::any_of(items_at(rod, key),
                                   [](const Field& each) { return each.type == Field::Type::text; });
    };
    const Vector2 span = to - from;
    const bool has_round_end = is_round(to.x(), scale.grid / 10) && is_round(to.y(), scale.grid / 10);
    const bool is_polar =
        is_typed("length") || is_typed("angle") ||
        (!is_typed("to") && !has_round_end && is_round(degrees_of(span), 1) && is_round(span.norm(), scale.grid / 10));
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

std::vector<PartHandle> handles_of(const Draft& draft, const Field& part, const Scale& scale) {
    const std::string kind = kind_name(part);
    std::vector<PartHandle> handles =
        draft.body(part.key) ? handles_of_body(draft, part, scale) : std::vector<PartHandle>();
    for (std::size_t i = 0; const Field& item : items_at(part, "corners")) {
        if (const auto place = draft.point(&item)) handles.push_back({PartHandle::Kind::corner, *place, i});
        ++i;
    }
    if (kind == "track") {
        for (std::size_t i = 0; const Vector2& place : corners_of_track(draft, part))
            handles.push_back({PartHandle::Kind::corner, place, i++});
        for (const Bend& each : bends_of(draft, part))
            handles.push_back({PartHandle::Kind::bend, each.handle, each.piece});
    }
    const std::vector<End> ends = kind == "rope" || kind == "spring" ? ends_of(draft, part) : std::vector<End>();
    for (std::size_t i = 0; i < ends.size() && ends.size() > 1; ++i) {
        if (ends[i].radius == 0) handles.push_back({PartHandle::Kind::end, ends[i].place, i});
    }
    const auto place = draft.solid(part.key) ? std::nullopt : draft.place_of(part);
    if (!place) return handles;
    if (kind == "force")
        handles.push_back({PartHandle::Kind::force,
                           *place + draft.point(part.find("force")).value_or(Vector2(0.5 * scale.force, 0)) *
                                        scale.body / scale.force,
                           0, *place, !part.find("force")});
    if (kind == "pin" || kind == "force" || kind == "trace") handles.push_back({PartHandle::Kind::end, *place});
    if (kind == "guide")
        handles.push_back({PartHandle::Kind::heading, figure_of(draft, part, scale).line.back(), 0, *place, true});
    return handles;
}

Edit dragged(const Draft& draft, std::string_view part, const PartHandle& handle, const Vector2& pointer,
             const Scale& scale) {
    return HandleDrag(draft, part, handle, pointer, scale).result();
}

}  // namespace spinlab::workbench
