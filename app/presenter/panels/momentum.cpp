#include "app/presenter/panels/momentum.hpp"

#include <algorithm>

namespace spinlab::presenter {

std::vector<Turning> turnings_of(std::span<const RigidBody> bodies, const Vector3& point, const Vector3& axis) {
    std::vector<Turning> all;
    Turning whole;
    for (const RigidBody& body : bodies) {
        const Vector3 arm = body.centre - point;
        const double own_inertia = axis.dot(body.inertia * axis);
        const double squared_distance = arm.cross(axis).squaredNorm();
        const double sweep = axis.dot(arm.cross(body.velocity));
        Turning& one =
            all.emplace_back(Turning{own_inertia, own_inertia + body.mass * squared_distance, axis.dot(body.spin),
                                     axis.dot(body.inertia * body.spin) + body.mass * sweep,
                                     body.translation_energy() + body.rotation_energy()});
        if (own_inertia == 0 && body.mass > 0 && squared_distance > 0) one.spin = sweep / squared_distance;
        whole.inertia += one.inertia;
        whole.angular_momentum += one.angular_momentum;
        whole.kinetic_energy += one.kinetic_energy;
    }
    const double spin = whole.inertia > 0 ? whole.angular_momentum / whole.inertia : 0;
    const auto turns_along = [&](const Turning& one) {
        return one.inertia == 0 || std::abs(one.spin.value_or(0) - spin) <= 1e-7 * std::abs(spin);
    };
    if (std::ranges::all_of(all, turns_along)) whole.spin = spin;
    all.push_back(whole);
    return all;
}

}  // namespace spinlab::presenter
