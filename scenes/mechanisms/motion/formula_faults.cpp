#include "scenes/mechanisms/motion/formula_faults.hpp"

#include "scenes/language/text.hpp"
#include "scenes/language/typed_text.hpp"

namespace spinlab::mechanism {

std::string formula_fault(const LegModel& model, const Frame& frame) {
    const LiveFormulas& live = model.live();
    for (int i = 0; i < live.count(); ++i) {
        const LiveFormula& formula = live[i].formula();
        const double value = live.value(i, frame);
        if (!std::isfinite(value)) return has_no_value(formula);
        if (!formula.may_be_negative && value < -live[i].error())
            return i18n("%1: the formula %2 becomes negative there, which %3 may not be.",
                        {formula.part, in_quotes(formula.text), formula.key});
    }
    return {};
}

std::string formula_fault(const Assembly& assembly, const Situation& situation) {
    std::string fault;
    const auto look_at = [&](const std::optional<Motor>& motor) {
        if (motor && fault.empty()) fault = motor->fault(situation.frame.t);
    };
    for (const LinkInLeg& each : situation.links) {
        if (each.acts) look_at(each.link->motor);
    }
    for (const Touch& touch : situation.touches) look_at(assembly.solids[touch.site.pair().first].motor);
    if (!fault.empty() || !assembly.is_live) return fault;
    return formula_fault(LegModel(assembly, situation), situation.frame);
}

std::string fault_ahead(const LegTrajectory& leg, double within) {
    const LegModel& model = model_of(leg);
    const LiveFormulas& live = model.live();
    const auto frame_after = [&](double time) {
        BasicState<Large> state = leg.last_state;
        state.q.head(state.u.size()) += time * state.u;
        state.q[state.u.size()] += time;
        return model.frame_of(state);
    };
    const double typical_energy = model.masses().maxCoeff() * std::pow(model.situation().speed, 2);
    for (int i = 0; i < live.count(); ++i) {
        const double size = std::abs(live.value(i, frame_after(0)));
        const bool soars = typical_energy > 0 && size > 2 * std::abs(live.value(i, frame_after(-within))) &&
                           size * std::max(model.length(), 1.0) > tolerance::visible * typical_energy;
        if (soars || !std::isfinite(size + live.value(i, frame_after(within)))) return has_no_value(live[i].formula());
    }
    return {};
}

}  // namespace spinlab::mechanism
