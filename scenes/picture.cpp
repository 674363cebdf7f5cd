#include "scenes/picture.hpp"

#include <algorithm>

namespace spinlab {

Vector3 RigidBody::torque_of(const Arrow& load) const {
    return load.quantity == Quantity::torque ? load.value : (load.from - centre).cross(load.value);
}

std::vector<Arrow> RigidBody::free_body() const {
    std::vector<Arrow> arrows = loads;
    const auto weight = std::ranges::find(loads, "mg", &Arrow::symbol);
    if (along && std::abs(along->x() * along->z()) > 1e-6 && weight != loads.end()) {
        const Vector3 downhill = weight->value.dot(*along) * *along;
        arrows.push_back({Quantity::force, "mg sin θ", centre, downhill, weight->colour, false, 0, true});
        arrows.push_back(
            {Quantity::force, "mg cos θ", centre, weight->value - downhill, weight->colour, false, 0, true});
    }
    const double magnification = drawn_as.linear().col(0).norm();
    for (Arrow& arrow : arrows) {
        arrow.from = drawn_as * arrow.from;
        arrow.value = drawn_as.linear() * arrow.value / magnification;
        arrow.curl *= magnification;
    }
    return arrows;
}

}  // namespace spinlab
