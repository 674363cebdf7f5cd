#include "scenes/picture.hpp"

#include <algorithm>
#include "scenes/language/symbols.hpp"

namespace spinlab {

Vector3 RigidBody::torque_of(const Arrow& load) const {
    return load.quantity == Quantity::torque ? load.value : (load.from - centre).cross(load.value);
}

std::vector<Arrow> RigidBody::free_body(bool resolves_weight) const {
    std::vector<Arrow> arrows = loads;
    const auto weight = std::ranges::find(loads, load_colour::weight, &Arrow::colour);
    if (resolves_weight && along && is_on_slope() && weight != loads.end()) {
        const Vector3 downhill = weight->value.dot(*along) * *along;
        for (const auto& [factor, value] : {std::pair(" sin θ", downhill), {" cos θ", weight->value - downhill}})
            arrows.push_back({Quantity::force, weight->symbol + factor, centre, value, weight->colour, false, 0, true});
    }
    const double magnification = drawn_as.linear().col(0).norm();
    for (Arrow& arrow : arrows) {
        arrow.from = drawn_as * arrow.from;
        arrow.value = drawn_as.linear() * arrow.value / magnification;
        arrow.curl *= magnification;
        arrow.part = name;
    }
    return arrows;
}

void RigidBody::add_subscript(std::string_view subscript) {
    symbol = subscripted(symbol, subscript);
    for (Arrow& load : loads)
        load.symbol =
            load.colour == load_colour::weight ? product_of(symbol, "g") : subscripted(load.symbol, subscript);
}

std::vector<LeverArm> RigidBody::lever_arms(const Vector3& point, const Vector3& drawn_point) const {
    // In a plane, the point stands for an axis through all lanes.
    const auto toward = [&](const Vector3& place, const Vector3& from, const Vector3& way) -> Vector3 {
        Vector3 offset = place - from;
        if (along) offset.y() = 0;
        return offset - offset.dot(way) * way;
    };
    double reach = 0;
    double strongest = 0;
    for (const Arrow& load : loads) {
        reach = std::max({reach, (load.from - point).norm(), (load.from - centre).norm()});
        if (load.quantity == Quantity::force) strongest = std::max(strongest, load.value.norm());
    }
    std::vector<LeverArm> arms;
    for (const Arrow& load : loads) {
        if (load.quantity != Quantity::force || !(load.value.norm() > 1e-9 * strongest)) continue;
        const double length = toward(load.from, point, load.value.normalized()).norm();
        if (!(length > 1e-6 * reach)) continue;
        const Vector3 force_at = drawn_as * load.from;
        Vector3 pivot = drawn_point;
        if (along) pivot.y() = force_at.y();
        const Vector3 way = (drawn_as.linear() * load.value).normalized();
        arms.push_back({pivot, pivot + toward(force_at, pivot, way), force_at, length, load.colour, load.symbol});
    }
    return arms;
}

}  // namespace spinlab
