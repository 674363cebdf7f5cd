#include "app/presenter/body_points.hpp"

#include "app/figure/art/forms.hpp"

namespace spinlab::presenter {
namespace {

/// A plate's corners hold the angle at which it starts, and that may differ from run to run.
Quaternion attitude_of(const Shape& shape) {
    if (shape.form != Form::plate) return shape.attitude;
    const Vector2 side = shape.corners[1] - shape.corners[0];
    return shape.attitude * turn_by(-std::atan2(side.y(), side.x()) * Vector3::UnitY());
}

}  // namespace

const Shape* shape_of(const Picture& picture, std::size_t body) {
    const auto found = std::ranges::find(picture.shapes, body, &Shape::body);
    return found == picture.shapes.end() ? nullptr : &*found;
}

std::optional<std::size_t> body_named(const Picture& picture, std::string_view name) {
    const auto found = std::ranges::find(picture.bodies, name, &RigidBody::name);
    if (found == picture.bodies.end() || name.empty()) return std::nullopt;
    return found - picture.bodies.begin();
}

Stance::Stance(const Picture& start, const Picture& now, std::size_t index)
    : body(now.bodies.at(index)), shape(shape_of(now, index)) {
    if (const Shape* first = shape_of(start, index); first && shape)
        turn = attitude_of(*shape) * attitude_of(*first).conjugate();
}

std::vector<Vector3> Stance::outer_points(const Vector3& axis, const Vector3& ahead) const {
    if (!shape || (body.inertia.isZero(0) && shape->form == Form::sphere)) return {};
    std::vector<Vector3> places;
    // A rod has two ends, and not four corners.
    const Vector2 sides(shape->size.x(), shape->size.z());
    const Vector2 kept =
        shape->form == Form::box ? Vector2((sides.array() > sides.maxCoeff() / 8).select(sides, 0)) : sides;
    for (const Vector2& corner : figure::profile_of(*shape)) {
        const Vector3 place =
            shape->centre + shape->attitude * Vector3(kept.x() * corner.x(), 0, kept.y() * corner.y());
        if (std::ranges::count(places, place) == 0) places.push_back(place);
    }
    if (places.empty()) {
        const Vector3 across = ahead - ahead.dot(axis) * axis;
        Vector3 arm =
            shape->size.x() / 2 * (across.norm() > 1e-6 * ahead.norm() ? across.normalized() : axis.unitOrthogonal());
        for (int quarter = 0; quarter < 4; ++quarter, arm = axis.cross(arm)) places.emplace_back(shape->centre + arm);
    }
    for (Vector3& place : places) {
        // In a plane, shapes are stacked only so that they hide each other rightly.
        if (body.along) place.y() = (body.drawn_as * body.centre).y();
        place = offset_of(place);
    }
    return places;
}

RigidBody centre_of_all(const Picture& picture) {
    RigidBody all;
    Vector3 drawn = Vector3::Zero();
    for (const RigidBody& body : picture.bodies) all.mass += body.mass;
    for (const RigidBody& body : picture.bodies) {
        const double share = all.mass > 0 ? body.mass / all.mass : 0;
        all.centre += share * body.centre;
        all.velocity += share * body.velocity;
        all.acceleration += share * body.acceleration;
        drawn += share * (body.drawn_as * body.centre);
    }
    all.drawn_as.translation() = drawn - all.centre;
    return all;
}

}  // namespace spinlab::presenter
