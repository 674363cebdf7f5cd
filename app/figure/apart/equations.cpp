#include "app/figure/apart/equations.hpp"

#include <algorithm>
#include "app/figure/apart/balances.hpp"
#include "app/figure/text/numbers.hpp"
#include "scenes/language/symbols.hpp"
#include "scenes/language/text.hpp"

namespace spinlab::figure {
namespace {

using Term = Balance::Term;

std::string arrow_along(const Vector3& way) {
    constexpr std::array<std::string_view, 9> arrows{"↙", "↓", "↘", "←", "", "→", "↖", "↑", "↗"};
    const auto step = [](double part) { return std::abs(part) < 1e-6 ? 1 : part > 0 ? 2 : 0; };
    return std::string(arrows.at(3 * step(way.z()) + step(way.x())));
}

std::string axis_name(const RigidBody& body, std::size_t row) {
    if (body.is_on_slope()) return row == 0 ? "∥" : "⊥";
    return {"xyz"[row % 3]};
}

std::string with_subscript(const std::string& letter, const std::string& subscript) {
    return subscript.empty() ? letter : letter + "_{" + subscript + "}";
}

/// The terms have their signs in their values, and only their sizes in their symbols.
Equation sum_of(std::vector<Term> terms) {
    std::stable_partition(terms.begin(), terms.end(), [](const Term& term) { return term.value > 0; });
    Equation sum;
    for (const auto& [load, symbol, value] : terms) {
        const std::string sign = sum.symbols.empty() ? value < 0 ? "−" : "" : value < 0 ? " − " : " + ";
        sum.symbols += sign + symbol;
        sum.numbers += sign + rounded(std::abs(value));
    }
    return sum;
}

/// A force that lies aslant has only a component in it.
Equation sum_of_forces(Balance balance, const std::string& axis) {
    for (auto& [load, symbol, value] : balance.terms) {
        if (symbol == load->symbol && std::abs(value) < (1 - 1e-7) * load->value.norm())
            symbol = subscripted(symbol, axis);
    }
    return sum_of(std::move(balance.terms));
}

/// Forces that all act along a wheel's rim share its radius. Any other has a torque that is named after it.
Equation sum_of_torques(Balance balance, std::optional<double> radius) {
    const auto arm_of = [](const Term& term) { return std::abs(term.value) / term.load->value.norm(); };
    const double arm = arm_of(balance.terms.front());
    const bool is_at_rim =
        radius && std::abs(arm / *radius - 1) < 0.05 && std::ranges::all_of(balance.terms, [&](const Term& term) {
            return term.load->quantity == Quantity::force && std::abs(arm_of(term) / arm - 1) < 1e-6;
        });
    for (auto& [load, symbol, value] : balance.terms) {
        if (is_at_rim) {
            value /= arm;
        } else if (load->quantity == Quantity::force) {
            std::erase_if(symbol, [](char sign) { return sign == '_' || sign == '{' || sign == '}'; });
            symbol = with_subscript("τ", symbol);
        }
    }
    Equation sum = sum_of(balance.terms);
    if (!is_at_rim) return sum;
    if (balance.terms.size() > 1) sum = {"(" + sum.symbols + ")", "(" + sum.numbers + ")"};
    return {sum.symbols + " r", sum.numbers + " × " + brief(arm, 3)};
}

std::optional<double> radius_of(const Picture& picture, std::size_t body) {
    const auto shape = std::ranges::find(picture.shapes, body, &Shape::body);
    if (shape == picture.shapes.end() || shape->form > Form::ring || !picture.bodies[body].along) return std::nullopt;
    return shape->size.x() / 2 / picture.bodies[body].drawn_as.linear().col(0).norm();
}

/// `owner` and `axis` are subscripts.
Equation effect_of(const Balance& balance, const RigidBody& body, const std::string& owner, const std::string& axis) {
    const std::string rate = shown_number(balance.rate, "");
    if (!balance.inertia) return {"d" + with_subscript("L", axis) + "/dt", rate};
    return {balance.is_of_torques() ? with_subscript("I", owner) + with_subscript("α", owner + axis)
                                    : product_of(body.symbol, with_subscript("a", owner + axis)),
            brief(*balance.inertia, 3) + " × " + (balance.rate < 0 ? "(" + rate + ")" : rate)};
}

/// The subscript that tells its acceleration from those of other bodies.
std::string owner_of(const Balance& balance, const RigidBody& body, const Picture& picture) {
    if (std::ranges::count_if(picture.bodies, [](const RigidBody& each) { return each.mass > 0; }) < 2) return {};
    const std::string subscript = subscript_of(body.symbol);
    return subscript.empty() && !balance.is_of_torques() ? body.symbol : subscript;
}

void reverse(Balance& balance) {
    balance.way = -balance.way;
    balance.rate = -balance.rate;
    for (Term& term : balance.terms) term.value = -term.value;
}

std::string positive_way(const Balance& balance, const RigidBody& body) {
    if (!body.along) return (balance.is_of_torques() ? "↺" : "") + axis_name(body, balance.row) + ":";
    if (balance.is_of_torques()) return balance.way.y() > 0 ? "↻" : "↺";
    return arrow_along(balance.way);
}

}  // namespace

Equations::Equations(std::span<const Sample> samples, std::size_t body) : body_(body) {
    for (auto& rates : first_rates_) rates.fill(Vector3::Zero());
    std::array<std::array<int, 6>, 2> counts{};
    for (const Sample& sample : samples) {
        const RigidBody& own = sample.picture.bodies.at(body);
        const std::size_t kind = own.is_on_slope() ? 1 : 0;
        for (const Balance& balance : balances_of(own)) {
            if (balance.inertia == 0.0 || balance.rate == 0) continue;
            if (counts.at(kind).at(balance.row)++ == 0)
                first_rates_.at(kind).at(balance.row) = balance.rate * balance.way;
        }
    }
    // A tumble at the end of a run does not set the form for all of it.
    for (const std::size_t kind : {0, 1}) {
        for (std::size_t row = 0; row < 6; ++row) {
            if (2 * counts[kind][row] < std::ranges::max(counts[kind])) first_rates_[kind][row].setZero();
        }
    }
}

std::vector<Equation> Equations::at(const Picture& picture) const {
    const RigidBody& body = picture.bodies.at(body_);
    const auto& first_rates = first_rates_.at(body.is_on_slope() ? 1 : 0);
    const auto changes = [](const Vector3& rate) { return !rate.isZero(0); };
    const auto ways = std::ranges::count_if(std::span(first_rates).first(3), changes);

    std::vector<Equation> equations;
    for (Balance& balance : balances_of(body)) {
        const Vector3& first_rate = first_rates.at(balance.row);
        const bool is_steady = !changes(first_rate) && (balance.rate == 0 || balance.inertia == 0.0);
        // That a sliding block does not tip is no part of its lesson.
        if (balance.is_of_torques() && is_steady && ways > 0 && body.mass > 0) continue;
        const bool is_only_way = body.along && (balance.is_of_torques() || (ways == 1 && changes(first_rate)));
        if (is_only_way && (changes(first_rate) ? first_rate : -Vector3::UnitY()).dot(balance.way) < 0)
            reverse(balance);

        const std::string axis = axis_name(body, balance.row);
        const Equation sum =
            balance.is_of_torques() ? sum_of_torques(balance, radius_of(picture, body_)) : sum_of_forces(balance, axis);
        const Equation effect =
            is_steady ? Equation{"0", "0"}
                      : effect_of(balance, body, owner_of(balance, body, picture), is_only_way ? "" : axis);
        equations.push_back({positive_way(balance, body) + "  " + sum.symbols + " = " + effect.symbols,
                             sum.numbers + " = " + effect.numbers});
    }
    return equations;
}

}  // namespace spinlab::figure
