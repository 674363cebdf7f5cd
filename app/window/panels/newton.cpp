#include "app/window/panels/newton.hpp"

#include "app/window/support/look.hpp"
#include "app/window/support/words.hpp"

namespace spinlab::window {
namespace {

/// To four digits of the largest. If the rounded terms then miss the rounded sum, those that were nearest to being
/// rounded the other way give way.
void round_together(Balance& balance) {
    double largest = 0;
    double sum = 0;
    for (const Balance::Term& term : balance.terms) {
        largest = std::max(largest, std::abs(term.value));
        sum += term.value;
    }
    const double step = std::pow(10, std::floor(std::log10(largest)) - 3);
    std::vector<double> rests;
    double missing = std::round(sum / step);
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
    if (std::abs(balance.inertia.value_or(1) * balance.rate) < 1e-6 * step) balance.rate = 0;
}

Balance balance_of_forces(const RigidBody& body, std::string direction, const Vector3& way,
                          const std::string& of_weight = {}) {
    Balance balance{.direction = std::move(direction), .inertia = body.mass, .rate = body.acceleration.dot(way)};
    for (const Arrow& load : body.loads) {
        if (load.quantity == Quantity::force && std::abs(load.value.dot(way)) > 1e-9 * load.value.norm())
            balance.terms.push_back(
                {load.symbol + (load.symbol == "mg" ? of_weight : ""), load.colour, load.value.dot(way)});
    }
    return balance;
}

Balance balance_of_torques(const RigidBody& body, std::string direction, const Vector3& axis) {
    const double inertia = axis.dot(body.inertia * axis);
    Balance balance{std::move(direction), true, {}, 0, inertia, body.angular_acceleration.dot(axis)};
    if (!body.along && !body.inertia.isApprox(inertia * Eigen::Matrix3d::Identity())) {
        balance.inertia.reset();
        balance.rate = axis.dot(body.inertia * body.angular_acceleration + body.spin.cross(body.inertia * body.spin));
    }
    double reach = 0;
    for (const Arrow& load : body.loads)
        reach = std::max({reach, (load.from - body.centre).norm(), 1e-3 * load.from.norm()});
    for (const Arrow& load : body.loads) {
        const double torque = body.torque_of(load).dot(axis);
        const bool is_force = load.quantity == Quantity::force;
        if (std::abs(torque) > 1e-9 * load.value.norm() * (is_force ? reach : 1))
            balance.terms.push_back({is_force ? i18n("of %1", {load.symbol}) : load.symbol, load.colour, torque});
    }
    return balance;
}

std::vector<Balance> planar_balances(const RigidBody& body, const Vector3& along) {
    const bool is_clockwise = body.angular_acceleration.y() > 0;
    Balance turning = is_clockwise ? balance_of_torques(body, i18n("clockwise"), Vector3::UnitY())
                                   : balance_of_torques(body, i18n("counter-clockwise"), -Vector3::UnitY());
    if (std::abs(along.x() * along.z()) <= 1e-6) {
        return {balance_of_forces(body, i18n("to the right"), Vector3::UnitX()),
                balance_of_forces(body, i18n("upward"), Vector3::UnitZ()), turning};
    }
    const Vector3 downhill = along.z() < 0 ? along : -along;
    const Vector3 normal = (Vector3::UnitZ() - downhill.z() * downhill).normalized();
    return {balance_of_forces(body, i18n("downhill"), downhill, " sin θ"),
            balance_of_forces(body, i18n("across the slope"), normal, " cos θ"), turning};
}

std::string signed_text(double value) { return (value < 0 ? "−" : "") + brief(std::abs(value), 6); }

QString row_for(const Balance& balance) {
    QString sum = balance.is_of_torques ? "Στ =" : "ΣF =";
    for (const Balance::Term& term : balance.terms) {
        const bool is_first = &term == balance.terms.data();
        const std::string sign = term.value < 0 ? "− " : "+ ";
        sum += QString(" <nobr>%1 <font color=%2>(%3)</font></nobr>")
                   .arg(qt(is_first ? signed_text(term.value) : sign + signed_text(std::abs(term.value))),
                        ink(term.colour).name(), with_subscripts(term.symbol));
    }
    const auto number = [](double value, std::string_view unit) { return shown_number(value, unit, 4); };
    std::string effect = "dL/dt = " + number(balance.rate, "N m");
    if (balance.inertia && balance.is_of_torques)
        effect = "I α = " + number(*balance.inertia, "kg m²") + " · " + number(balance.rate, "rad/s²");
    else if (balance.inertia)
        effect = "m a = " + number(*balance.inertia, "kg") + " · " + number(balance.rate, "m/s²");
    return QString("<div><i>%1:</i> %2 <nobr>= <b>%3</b></nobr> <nobr>= %4</nobr></div>")
        .arg(with_subscripts(balance.direction), sum,
             qt(with_unit(signed_text(balance.sum), balance.is_of_torques ? "N m" : "N")), qt(effect));
}

}  // namespace

std::vector<Balance> balances_of(const RigidBody& body) {
    std::vector<Balance> all;
    if (body.along) all = planar_balances(body, *body.along);
    for (int i = 0; i < 6 && !body.along; ++i) {
        const std::string name(1, "xyz"[i % 3]);
        all.push_back(i < 3 ? balance_of_forces(body, i18n("along %1", {name}), Vector3::Unit(i))
                            : balance_of_torques(body, i18n("about %1", {name}), Vector3::Unit(i - 3)));
    }
    std::erase_if(all, [](const Balance& balance) { return balance.terms.empty(); });
    std::ranges::for_each(all, round_together);
    return all;
}

QString newton_text(const RigidBody& body) {
    QString text = "<div><b>" + with_subscripts(i18n("%1: what acts on it now", {body.label})) + "</b></div>";
    const std::vector<Balance> balances = balances_of(body);
    for (const Balance& balance : balances) text += row_for(balance);
    return balances.empty() ? text + ui("No force and no torque.") : text;
}

}  // namespace spinlab::window
