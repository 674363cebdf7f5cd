#include "scenes/mechanisms/motion/jam.hpp"

#include <algorithm>
#include <set>

#include "engine/model/tolerances.hpp"
#include "scenes/language/text.hpp"
#include "scenes/language/typed_text.hpp"

namespace spinlab::mechanism {
namespace {

using PartNames = std::set<std::string_view>;

/// The parts that bear a jam's forces.
struct Jammed {
    PartNames motors;
    PartNames driven_bodies;
    PartNames tracks;
    PartNames others;

    void add(const Solid& solid) { (solid.motor ? motors : solid.is_track() ? tracks : others).insert(solid.name); }
    void add(const Link& link, const Assembly& assembly) {
        (link.motor ? motors : others).insert(link.name);
        for (const int body : link.bodies) {
            if (link.motor && body != room) driven_bodies.insert(assembly.solid_of(body).name);
        }
    }
};

Jammed jammed_parts(const LegModel& model, const Eigen::VectorXd& powers) {
    const Situation& situation = model.situation();
    const double least = tolerance::well_conditioned * powers.maxCoeff();
    Jammed parts;
    for (const Touch& touch : situation.touches) {
        if (powers[touch.row] < least) continue;
        for (const int solid : {touch.site.vertex_solid, touch.site.solid}) parts.add(model.assembly().solids[solid]);
    }
    for (const LinkInLeg& each : situation.links) {
        const auto is_own = [&](const Constraint& row) {
            return row.part == each.link->name && powers[row.row] >= least;
        };
        if (!each.stuck && std::ranges::any_of(model.constraints(), is_own)) parts.add(*each.link, model.assembly());
    }
    return parts;
}

std::string listed_names(const PartNames& names) { return listed(std::vector(names.begin(), names.end())); }

}  // namespace

std::string blame_for_jam(const LegModel& model, const Eigen::VectorXd& powers) {
    if (powers.size() == 0 || !powers.allFinite()) return {};
    Jammed parts = jammed_parts(model, powers);
    if (parts.motors.empty()) return {};
    std::erase_if(parts.others, [&](std::string_view name) { return parts.driven_bodies.contains(name); });
    const std::string motors = listed_names(parts.motors);
    const std::string obstacles = listed_names(parts.tracks.empty() ? parts.others : parts.tracks);
    if (parts.motors.size() > 1) {
        return obstacles.empty()
                   ? i18n("the motors of %1 work against each other.", {motors})
                   : i18n("the motors of %1 work against %2, which cannot give way.", {motors, obstacles});
    }
    return i18n("the motor of %1 works against %2, which cannot give way.",
                {motors, obstacles.empty() ? listed_names(parts.driven_bodies) : obstacles});
}

}  // namespace spinlab::mechanism
