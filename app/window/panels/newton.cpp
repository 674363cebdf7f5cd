#include "app/window/panels/newton.hpp"

#include "app/figure/apart/balances.hpp"
#include "app/window/support/look.hpp"
#include "app/window/support/words.hpp"

namespace spinlab::window {
namespace {
using figure::Balance;

std::string signed_text(double value) { return (value < 0 ? "−" : "") + brief(std::abs(value), 6); }

QString row_for(const Balance& balance) {
    QString sum = balance.is_of_torques() ? "Στ =" : "ΣF =";
    for (const Balance::Term& term : balance.terms) {
        const bool is_first = &term == balance.terms.data();
        const std::string sign = term.value < 0 ? "− " : "+ ";
        sum += QString(" <nobr>%1 <font color=%2>(%3)</font></nobr>")
                   .arg(qt(is_first ? signed_text(term.value) : sign + signed_text(std::abs(term.value))),
                        ink(term.load->colour).name(),
                        with_subscripts(balance.is_of_torques() && term.load->quantity == Quantity::force
                                            ? i18n("of %1", {term.symbol})
                                            : term.symbol));
    }
    const auto number = [](double value, std::string_view unit) { return shown_number(value, unit, 4); };
    std::string effect = "dL/dt = " + number(balance.rate, "N m");
    if (balance.inertia && balance.is_of_torques())
        effect = "I α = " + number(*balance.inertia, "kg m²") + " · " + number(balance.rate, "rad/s²");
    else if (balance.inertia)
        effect = "m a = " + number(*balance.inertia, "kg") + " · " + number(balance.rate, "m/s²");
    return QString("<div><i>%1:</i> %2 <nobr>= <b>%3</b></nobr> <nobr>= %4</nobr></div>")
        .arg(with_subscripts(balance.direction), sum,
             qt(with_unit(signed_text(balance.sum), balance.is_of_torques() ? "N m" : "N")), qt(effect));
}

}  // namespace

QString newton_text(const RigidBody& body) {
    QString text = "<div><b>" + with_subscripts(i18n("%1: what acts on it now", {body.label})) + "</b></div>";
    const std::vector<Balance> balances = figure::balances_of(body);
    for (const Balance& balance : balances) text += row_for(rounded_together(balance));
    return balances.empty() ? text + ui("No force and no torque.") : text;
}

}  // namespace spinlab::window
