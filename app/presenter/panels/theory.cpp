#include "app/presenter/panels/theory.hpp"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include "app/figure/apart/balances.hpp"
#include "app/figure/text/numbers.hpp"
#include "scenes/language/text.hpp"

namespace spinlab::presenter {
namespace {

/// What is left of a value that should be 0 is rounding, if it is this small.
constexpr double rounding_of_zero = 1e-10;

bool both_are_zero(const Prediction& prediction) {
    double largest = 0;
    for (const auto& term : prediction.terms) largest = std::max(largest, std::abs(term.second));
    const double noise = rounding_of_zero * std::min(largest, 1.0);
    return std::abs(prediction.predicted) <= noise * 1e-4 && std::abs(prediction.simulated.value_or(1)) <= noise;
}

std::string number_in_formula(double value, std::string_view unit) {
    std::string number = boost::replace_all_copy(brief(value, 4), "-", "−");
    const bool has_power = number.find('e') != std::string::npos;
    if (has_power) number = boost::replace_all_copy(number, "e", " × 10^{") + '}';
    number += unit;
    return value < 0 || has_power ? '(' + number + ')' : number;
}

std::string signed_text(double value) { return (value < 0 ? "−" : "") + brief(std::abs(value), 6); }

std::string effect_of(const figure::Balance& balance) {
    const auto number = [](double value, std::string_view unit) { return figure::shown_number(value, unit, 4); };
    if (!balance.inertia) return "dL/dt = " + number(balance.rate, "N m");
    const bool turns = balance.is_of_torques();
    const std::string rate = number(balance.rate, turns ? "rad/s²" : "m/s²");
    return (turns ? "I α = " : "m a = ") + number(*balance.inertia, turns ? "kg m²" : "kg") + " · " +
           (rate.starts_with("−") ? '(' + rate + ')' : rate);
}

NewtonLine newton_line(const figure::Balance& balance) {
    const bool turns = balance.is_of_torques();
    NewtonLine line{balance.direction,
                    turns ? "Στ =" : "ΣF =",
                    {},
                    with_unit(signed_text(balance.sum), turns ? "N m" : "N"),
                    effect_of(balance)};
    for (const auto& [load, symbol, value] : balance.terms) {
        const std::string sign = value < 0 ? "− " : "+ ";
        line.terms.push_back({line.terms.empty() ? signed_text(value) : sign + signed_text(std::abs(value)),
                              turns && load->quantity == Quantity::force ? i18n("of %1", {symbol}) : symbol,
                              load->colour});
    }
    return line;
}

}  // namespace

std::string agreement(const Prediction& prediction) {
    if (!prediction.simulated) return i18n("not measured in this run");
    if (both_are_zero(prediction)) return i18n("they agree");
    const double error = std::abs(*prediction.simulated - prediction.predicted) /
                         std::max(std::abs(*prediction.simulated), std::abs(prediction.predicted));
    const double digits = std::floor(-std::log10(std::max(error, 1e-15)) + 1e-9);
    if (digits >= 3) return i18n("%1 digits agree", {brief(digits)});
    const std::string percent = brief(100 * error, 2);
    return prediction.approximate ? i18n("an estimate, %1% off", {percent}) : i18n("they differ by %1%", {percent});
}

std::array<figure::Readout, 2> compared_values(const Prediction& prediction) {
    const auto text = [&](std::optional<double> value) {
        return value ? figure::shown_number(both_are_zero(prediction) ? 0 : *value, prediction.unit, 4) : "–";
    };
    return {{{i18n("theory"), text(prediction.predicted)}, {i18n("simulated"), text(prediction.simulated)}}};
}

std::string with_numbers(const Prediction& prediction) {
    if (!prediction.failed_premise.empty()) return {};
    const std::size_t relation = std::min(prediction.formula.find('='), prediction.formula.find("≈"));
    std::string tex = prediction.formula.substr(relation == std::string::npos ? 0 : relation);
    boost::replace_all(tex, "*", "·");
    for (const auto& [name, value] : prediction.terms) {
        const bool is_in_degrees = std::ranges::count(prediction.in_degrees, name) > 0;
        boost::replace_all(tex, '[' + name + ']', number_in_formula(value, is_in_degrees ? "°" : ""));
    }
    return tex;
}

WorkedFormula::WorkedFormula(const Prediction& prediction, figure::Rgba colour)
    : symbols(figure::typeset(prediction.formula, size, colour)),
      numbers(figure::typeset(with_numbers(prediction), size, colour)),
      spoken(figure::spoken_formula(prediction.formula + " " + with_numbers(prediction))) {}

figure::Formula WorkedFormula::within(double room) const {
    figure::Formula whole = symbols;
    const double gap = 0.3 * size;
    if (numbers.items.empty() || symbols.width + gap + numbers.width <= room)
        whole.insert(numbers, {symbols.width + gap, 0});
    else
        whole.insert(numbers, {size, symbols.descent + gap + numbers.ascent});
    return whole;
}

std::optional<NewtonSheet> newton_sheet(const Show& show, const Picture& now) {
    const std::vector<RigidBody>& bodies = now.bodies;
    if (!show.results() || bodies.empty()) return std::nullopt;
    const auto turning = std::ranges::find_if(bodies, [](const RigidBody& body) { return !body.inertia.isZero(0); });
    const auto& focus = show.results()->samples.front().focus;
    const auto usual = focus && focus->body ? *focus->body : static_cast<std::size_t>(turning - bodies.begin());
    const RigidBody& body = bodies[show.chosen_body().value_or(usual) % bodies.size()];
    NewtonSheet sheet{i18n("%1: what acts on it now", {body.label})};
    for (const figure::Balance& balance : figure::balances_of(body))
        sheet.lines.push_back(newton_line(rounded_together(balance)));
    if (sheet.lines.empty()) sheet.remark = i18n("No force and no torque.");
    return sheet;
}

}  // namespace spinlab::presenter
