#include "scenes/mechanisms/motion/blows.hpp"

#include "engine/contacts/impact.hpp"
#include "engine/dynamics/dynamics.hpp"
#include "scenes/language/text.hpp"
#include "scenes/mechanisms/motion/leg_model.hpp"
#include "scenes/mechanisms/motion/short_step.hpp"

namespace spinlab::mechanism {
namespace {

Large::RowSet touching_rows(const BasicDynamics<Large>& dynamics, const LegModel& model) {
    const Situation& situation = model.situation();
    const double near = situation.crowd ? deepest_overlap * situation.length : situation.touching;
    Large::RowSet touching;
    for (const Constraint& each : model.constraints())
        touching.set(each.row, each.one_sided && dynamics.equations().gap[each.row] <= near);
    for (const Touch& touch : situation.touches) {
        if (touch.bearing != Bearing::closed) touching.reset(touch.row);
    }
    return touching;
}

int struck_without_mass(const Assembly& assembly, std::span<const Link* const> blows) {
    const auto light = std::ranges::find_if(
        blows, [&](const Link* blow) { return assembly.bodies[blow->bodies.front()].lacks_inertia(); });
    return (light == blows.end() ? blows.front() : *light)->bodies.front();
}

}  // namespace

std::string deal_blows(const Assembly& assembly, Situation& situation) {
    std::vector<const Link*> due;
    for (LinkInLeg& each : situation.links) {
        const std::optional<Blow>& blow = each.link->blow;
        if (blow && blow->time <= situation.frame.t && !std::exchange(each.has_struck, true))
            due.push_back(each.link.get());
    }
    if (due.empty()) return {};

    const LegModel model(assembly, situation);
    BasicEquations<Large> blows(model.layout());
    RowWriter writer = model.writer_for(blows);
    for (const Link* link : due) {
        const Blow& blow = link->blow.value();
        writer.apply(blow.at.body, blow.at.arm(situation.frame), blow.impulse);
    }
    BasicDynamics<Large> dynamics(model, model.layout());
    dynamics.move_to(model.first_state());
    if (!apply_impulse(dynamics, touching_rows(dynamics, model), blows.force))
        return i18n("the blow %1 has no consistent result.", {due.front()->name});

    // Where no mass takes up a part of the impulse, its work is found nowhere.
    const double work = std::abs(dynamics.state().work - situation.work);
    const double total = model.total_energy(model.first_state());
    if (std::abs(model.total_energy(dynamics.state()) - total) >
        tolerance::slight * (work + std::abs(total) + model.masses().dot(model.first_state().u.cwiseAbs2())))
        return i18n("%1 would have to move infinitely fast, since it has no mass or no inertia.",
                    {assembly.solid_of(struck_without_mass(assembly, due)).name});

    model.fill(situation.frame, dynamics.state());
    situation.heat = dynamics.state().heat;
    situation.work = dynamics.state().work;
    situation.only_paused = false;
    situation.next_step = 0;
    for (const int body : situation.bodies) {
        if (situation.speed > 0)
            situation.speed =
                std::max(situation.speed, speed_of_outline(assembly.solid_of(body), situation.frame[body]));
    }
    if (situation.crowd) situation.crowd->steady_steps = situation.crowd->resting_steps = 0;
    return {};
}

}  // namespace spinlab::mechanism
