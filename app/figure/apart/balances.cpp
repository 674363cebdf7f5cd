#include "app/figure/apart/balances.hpp"

#include <algorithm>
#include "scenes/language/text.hpp"

namespace spinlab::figure {
namespace {

Balance balance_of_forces(const RigidBody& body, std::size_t row, std::string direction, const Vector3& way,
                          const std::string& of_weight = {}) {
    Balance balance{row, std::move(direction), way, {}, 0, body.mass, body.acceleration.dot(way)};
    for (const Arrow& load : body.loads) {
        if (load.quantity == Quantity::force && std::abs(load.value.dot(way)) > 1e-9 * load.value.norm())
            balance.terms.push_back(
                {&load, load.symbol + (load.colour == load_colour::weight ? of_weight : ""), load.value.dot(way)});
    }
    return balance;
}

Balance balance_of_torques(const RigidBody& body, std::size_t row, std::string direction, const Vector3& axis) {
    const double inertia = axis.dot(body.inertia * axis);
    Balance balance{row, std::move(direction), axis, {}, 0, inertia, body.angular_acceleration.dot(axis)};
    if (!body.along && !body.inertia.isApprox(inertia * Eigen::Matrix3d::Identity())) {
        balance.inertia.reset();
        balance.rate = axis.dot(body.inertia * body.angular_acceleration + body.spin.cross(body.inertia * body.spin));
    }
    double reach = 0;
    for (const Arrow& load : body.loads)
        reach = std::max({reach, (load.from - body.centre).norm(), 1e-3 * load.from.norm()});
    for (const Arrow& load : body.loads) {
        const double torque = body.torque_of(load).dot(axis);
        if (std::abs(torque) > 1e-9 * load.value.norm() * (load.quantity == Quantity::force ? reach : 1))
            balance.terms.push_back({&load, load.symbol, torque});
    }
    return balance;
}

std::vector<Balance> planar_balances(const RigidBody& body, const Vector3& along) {
    const bool is_clockwise = body.angular_acceleration.y() > 0;
    Balance turning = is_clockwise ? balance_of_torques(body, 4, i18n("clockwise"), Vector3::UnitY())
                                   : balance_of_torques(body, 4, i18n("counter-clockwise"), -Vector3::UnitY());
    if (!body.is_on_slope()) {
        return {balance_of_forces(body, 0, i18n("to the right"), Vector3::UnitX()),
                balance_of_forces(body, 1, i18n("upward"), Vector3::UnitZ()), turning};
    }
    const Vector3 downhill = along.z() < 0 ? along : -along;
    const Vector3 normal = (Vector3::UnitZ() - downhill.z() * downhill).normalized();
    return {balance_of_forces(body, 0, i18n("downhill"), downhill, " sin θ"),
            balance_of_forces(body, 1, i18n("across the slope"), normal, " cos θ"), turning};
}

}  // namespace

std::vector<Balance> balances_of(const RigidBody& body) {
    std::vector<Balance> all;
    if (body.along) all = planar_balances(body, *body.along);
    for (int i = 0; i < 6 && !body.along; ++i) {
        const std::string name(1, "xyz"[i % 3]);
        all.push_back(i < 3 ? balance_of_forces(body, i, i18n("along %1", {name}), Vector3::Unit(i))
                            : balance_of_torques(body, i, i18n("about %1", {name}), Vector3::Unit(i - 3)));
    }
    std::erase_if(all, [](const Balance& balance) { return balance.terms.empty(); });
    for (Balance& balance : all) {
        double largest = 0;
        for (const Balance::Term& term : balance.terms) {
            largest = std::max(largest, std::abs(term.value));
            balance.sum += term.value;
        }
        if (std::abs(balance.inertia.value_or(1) * balance.rate) < 1e-9 * largest) balance.rate = 0;
    }
    return all;
}

// To four digits of the largest. If the rounded terms then miss the rounded sum, those that were nearest to being
// rounded the other way give way.
Balance rounded_together(Balance balance) {
    double largest = 0;
    for (const Balance::Term& term : balance.terms) largest = std::max(largest, std::abs(term.value));
    const double step = std::pow(10, std::floor(std::log10(largest)) - 3);
    std::vector<double> rests;
    double missing = std::round(balance.sum / step);
    balance.sum = missing * step;
    for (Balance::Term& term : balance.terms) {
        const double steps = std::round(term.value / step);
        rests.push_back(term.value / step - steps);
        term.value = steps * step;
        missing -= steps;
    }
    while (std::abs(missing) > 0.5) {
        const double way = std::copysign(1.0, missing);
        const auto nearest = std::ranges::max_element(rests, {}, [&](double rest) { return way * rest; });
        balance.terms[nearest - rests.begin()].value += way * step;
        *nearest -= way;
        missing -= way;
    }
    return balance;
}

}  // namespace spinlab::figure
