#pragma once

#include "app/lessons/view_options.hpp"
#include "scenes/picture.hpp"

namespace spinlab::presenter {

/// Null once the body has left the picture.
[[nodiscard]] const Shape* shape_of(const Picture& picture, std::size_t body);
[[nodiscard]] std::optional<std::size_t> body_named(const Picture& picture, std::string_view name);

/// How one body stands at one time, against how it stood at the start.
struct Stance {
    Stance(const Picture& start, const Picture& now, std::size_t index);

    // An offset is as in a `Pinpoint`.
    [[nodiscard]] Vector3 true_place(const Vector3& offset) const { return body.centre + turn * offset; }
    [[nodiscard]] Vector3 drawn_place(const Vector3& offset) const { return body.drawn_as * true_place(offset); }
    [[nodiscard]] Vector3 offset_of(const Vector3& drawn) const {
        return turn.conjugate() * (body.drawn_as.inverse() * drawn - body.centre);
    }
    /// The offsets of its corners or ends, or of four points on its rim. A round body has its first one toward `ahead`,
    /// and all in the plane across `axis`.
    [[nodiscard]] std::vector<Vector3> outer_points(const Vector3& axis, const Vector3& ahead) const;

    const RigidBody& body;
    const Shape* shape;
    Quaternion turn = Quaternion::Identity();
};

/// All bodies as one, which does not turn. Its mass may be 0.
[[nodiscard]] RigidBody centre_of_all(const Picture& picture);

}  // namespace spinlab::presenter
