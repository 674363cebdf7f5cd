#include "engine/motion/event_names.hpp"

namespace spinlab {

void report_change(const Structure& structure, const Mode* before, const Mode& after, RowSet struck, double t,
                   std::vector<Event>& events) {
    const auto report = [&](bool happened, std::string_view name, std::string_view part) {
        if (happened && !name.empty()) events.push_back({t, name, part});
    };
    for (const Constraint& constraint : structure.constraints) {
        if (!before) break;
        const bool was_closed = before->closed[constraint.row];
        const bool is_closed = after.closed[constraint.row];
        report(!was_closed && is_closed, constraint.on_land, constraint.part);
        report(struck[constraint.row] && !is_closed, constraint.on_bounce, constraint.part);
        report(was_closed && !is_closed, constraint.on_leave, constraint.part);
    }
    bool all_held = true;
    bool all_hold = true;
    for (std::size_t i = 0; const Friction& friction : structure.frictions) {
        const Grip was = before ? before->frictions[i].grip : Grip::apart;
        const Grip is = after.frictions[i++].grip;
        report(was != Grip::slipping && is == Grip::slipping, friction.on_slip, friction.part);
        report(was == Grip::slipping && is == Grip::holding, friction.on_hold, friction.part);
        all_held = all_held && was == Grip::holding;
        all_hold = all_hold && is == Grip::holding;
    }
    if (before && all_hold && !all_held) report(true, structure.on_rest.event, structure.on_rest.part);
}

}  // namespace spinlab
