#include "app/presenter/aids.hpp"

#include <utility>

#include "app/figure/panes/framing.hpp"
#include "scenes/language/text.hpp"

namespace spinlab::presenter {

Aids::Aids(const ShownRun& shown, const Inspection& inspection)
    : shown_(shown), inspection_(inspection), chosen_(body_named(shown.samples.front(), inspection.body)) {
    if (!shows(Aid::velocity_field) && !shows(Aid::instant_centre)) return;
    std::vector<Vector3> extent;
    figure::add_extent(shown.stage, extent);
    double most = 0;
    for (const Picture& picture : shown.samples) {
        for (const Shape& shape : picture.shapes) {
            if (!shape.body) continue;
            extent.insert(extent.end(), {shape.centre - Vector3::Constant(shape.size.maxCoeff()),
                                         shape.centre + Vector3::Constant(shape.size.maxCoeff())});
            const RigidBody& body = picture.bodies[*shape.body];
            // A pulley turns about its axle, which nobody needs to be shown.
            const double merit =
                (body.rotation_energy() + 1e-9 * body.spin.norm()) * (body.velocity.isZero(0) ? 1e-6 : 1);
            if (merit > most) std::tie(most, turning_) = std::pair(merit, *shape.body);
        }
    }
    turning_ = chosen_.value_or(turning_);
    for (const Vector3& point : extent) surroundings_.extend(point);
}

// The point of least speed lies at ω × v / ω² from the centre of mass. In a plane it is at rest.
std::optional<Vector3> Aids::instant_centre(const Picture& picture, const Ride& ride) const {
    if (!shape_of(picture, turning_)) return std::nullopt;
    const RigidBody body = ride.relative(picture.bodies[turning_]);
    if (!(body.spin.norm() > 1e3 * shown_.rounding_in("rad/s"))) return std::nullopt;
    const Vector3 centre = body.drawn_as * (body.centre + body.spin.cross(body.velocity) / body.spin.squaredNorm());
    return surroundings_.contains(centre) ? std::optional(centre) : std::nullopt;
}

void Aids::add_arrows(Picture& picture, const Ride& ride, Quantity quantity) const {
    const bool is_velocity = quantity == Quantity::velocity;
    for (std::size_t i = 0; i < picture.bodies.size(); ++i) {
        if (!shape_of(picture, i) || chosen_.value_or(i) != i) continue;
        const RigidBody body = ride.relative(picture.bodies[i]);
        const std::size_t lowered = body.symbol.find('_');
        const std::string subscript = picture.bodies.size() == 1     ? ""
                                      : lowered != std::string::npos ? body.symbol.substr(lowered)
                                                                     : "_{" + body.label + "}";
        const Vector3 value = is_velocity ? body.velocity : body.acceleration;
        const bool is_rounding = value.norm() < 1e3 * shown_.rounding_in(is_velocity ? "m/s" : "m/s²");
        picture.arrows.push_back({.quantity = quantity,
                                  .symbol = (is_velocity ? "v" : "a") + subscript,
                                  .from = body.drawn_as * body.centre,
                                  .value = is_rounding ? Vector3::Zero() : value,
                                  .colour = is_velocity ? Colour::teal : Colour::red,
                                  .part = body.name});
    }
}

// Only the first point has its arrows named.
void Aids::add_field(Picture& picture, const Ride& ride) const {
    if (!shape_of(picture, turning_)) return;
    const Stance stance(shown_.samples.front(), picture, turning_);
    const RigidBody body = ride.relative(stance.body);
    const Vector3 axis = body.along || body.spin.isZero(0) ? Vector3::UnitY() : body.spin.normalized();
    const std::optional<Vector3> centre = shows(Aid::instant_centre) ? instant_centre(picture, ride) : std::nullopt;
    const Vector3 up = body.along ? Vector3(Vector3::UnitY().cross(-*body.along)) : Vector3::UnitZ();
    for (bool is_named = true; const Vector3& offset : stance.outer_points(axis, up)) {
        const Vector3 at = stance.drawn_place(offset);
        const Vector3 turning = body.spin.cross(stance.turn * offset);
        const Vector3 sum = (body.velocity + turning).norm() > 1e-9 * turning.norm() ? Vector3(body.velocity + turning)
                                                                                     : Vector3::Zero();
        picture.arrows.insert(
            picture.arrows.end(),
            {{Quantity::velocity, is_named ? "v" : "", at, body.velocity, Colour::teal, false, 0, true},
             {Quantity::velocity, is_named ? "ω × r" : "", at, turning, Colour::orange, true, 0, true},
             {Quantity::velocity, "", at, sum, Colour::black}});
        if (centre) picture.lines.push_back({{*centre, at}, Colour::grey, true, 0.2});
        is_named = false;
    }
}

void Aids::add_to(Picture& picture, const Ride& ride, bool only_given) const {
    // The scene's own velocities are those of the room.
    const bool has_own = !ride.is_room() || shows(Aid::velocity) || shows(Aid::velocity_field);
    const bool had_any = has_own && std::erase_if(picture.arrows, [](const Arrow& arrow) {
                                        return arrow.quantity == Quantity::velocity;
                                    }) > 0;
    if (!ride.is_room() && inspection_.turns_with_ride)
        std::erase_if(picture.arrows, [](const Arrow& arrow) { return arrow.quantity == Quantity::spin; });
    if (shows(Aid::velocity) || had_any) add_arrows(picture, ride, Quantity::velocity);
    if (const RigidBody all = shows(Aid::centre_of_mass) ? centre_of_all(picture) : RigidBody(); all.mass > 0)
        picture.pivots.push_back({all.drawn_as * all.centre, i18n("cm")});
    if (only_given) return;
    if (shows(Aid::acceleration)) add_arrows(picture, ride, Quantity::acceleration);
    if (shows(Aid::velocity_field)) add_field(picture, ride);
    if (const auto centre = shows(Aid::instant_centre) ? instant_centre(picture, ride) : std::nullopt)
        picture.pivots.push_back({*centre, i18n("IC")});
}

void Aids::add_paths(Stage& stage) const {
    const auto add = [&](Colour colour, const auto& place_in) {
        bool is_broken = true;
        for (const auto& [t, picture] : shown_.film()) {
            const Ride ride(inspection_, shown_.samples.front(), picture);
            const std::optional<Vector3> place = place_in(picture, ride);
            if (std::exchange(is_broken, !place) && place)
                stage.lines.push_back({.colour = colour, .dashed = true, .width = 0.4});
            if (place) stage.lines.back().points.push_back(ride.to_seen() * *place);
        }
        std::erase_if(stage.lines, [](const Line& line) { return line.points.size() < 2; });
    };
    if (shows(Aid::instant_centre))
        add(instant_centre_colour,
            [&](const Picture& picture, const Ride& ride) { return instant_centre(picture, ride); });
    if (!shows(Aid::centre_of_mass)) return;
    add(centre_of_mass_colour, [](const Picture& picture, const Ride& /*ride*/) {
        const RigidBody all = centre_of_all(picture);
        return all.mass > 0 ? std::optional<Vector3>(all.drawn_as * all.centre) : std::nullopt;
    });
}

}  // namespace spinlab::presenter
