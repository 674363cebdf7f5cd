#include "scenes/mechanisms/motion/start.hpp"

#include <algorithm>
#include <numeric>

#include "engine/dynamics/dynamics.hpp"
#include "scenes/language/text.hpp"
#include "scenes/mechanisms/description/fields.hpp"
#include "scenes/mechanisms/motion/islands.hpp"

namespace spinlab::mechanism {
namespace {

/// Rows that keep the velocities which are given for one body.
class GivenVelocities final : public Link {
public:
    GivenVelocities(const Assembly& assembly, int body) : given_(assembly.bodies[body]) {
        static_cast<Part&>(*this) = assembly.solid_of(body);
        bodies = {body};
        speed = given_.velocity.value_or(Vector2::Zero()).norm() +
                std::abs(given_.spin.value_or(0)) * assembly.solid_of(body).reach;
    }

    void declare(const LinkState& /*state*/, RowDeclarer& rows) const override {
        for (int row = 0; row < (given_.velocity ? 2 : 0) + (given_.spin ? 1 : 0); ++row) rows.constraint();
    }
    void write(const LinkView& /*now*/, RowWriter& rows) const override {
        for (int axis = 0; given_.velocity && axis < 2; ++axis) {
            rows.add_along_axis(bodies[0], {0, 0}, axis, 1);
            rows.end_row(0, 0, {.rate = (*given_.velocity)[axis]});
        }
        if (given_.spin) write_turning(rows, bodies[0], room, 0, {.rate = *given_.spin});
    }
    void read(const LinkView& /*now*/, const LegSnapshot& /*forces*/, std::span<Cell> /*cells*/) const override {}
    void draw(const LinkView& /*now*/, const LegSnapshot& /*forces*/, Sketch& /*sketch*/) const override {}

private:
    Body given_;
};

std::vector<int> all_bodies(const Assembly& assembly) {
    std::vector<int> all(assembly.bodies.size() - 1);
    std::iota(all.begin(), all.end(), 1);
    return all;
}

/// Names the parts whose rows make up a contradiction. The given velocities come last, and the last of all is blamed.
[[noreturn]] void refuse_velocities(const LegModel& model, const Eigen::VectorXd& unmet) {
    std::vector<const Link*> involved;
    for (const LinkInLeg& each : model.situation().links) {
        const auto is_unmet = [&](const Constraint& row) {
            return row.part.data() == each.link->name.data() &&
                   std::abs(unmet[row.row]) >= 1e-6 * unmet.lpNorm<Eigen::Infinity>();
        };
        if (std::ranges::any_of(model.constraints(), is_unmet)) involved.push_back(each.link.get());
    }
    std::string others;
    for (const Link* link : std::span(involved).first(involved.size() - 1))
        others += (others.empty() ? "" : ", ") + link->name;
    throw MechanismError(
        involved.back()->name, involved.back()->line,
        i18n("its velocity or spin at the start contradicts %1. Leave out what follows from the joints", {others}),
        involved.back()->role == Link::Role::load
            ? std::optional(
                  Cure{i18n("Let its velocity follow from the joints"), {}, {"velocity", "speed", "spin", "rolling"}})
            : std::nullopt);
}

// This is an impact on bodies at rest, which leaves the least kinetic energy that the rows allow.
void find_velocities_of(std::vector<int> bodies, Assembly& assembly) {
    Situation situation = first_situation(assembly, std::move(bodies));
    std::erase_if(situation.links, [](const LinkInLeg& each) { return each.link->role == Link::Role::load; });
    if (situation.links.empty()) return;
    bool moves = std::ranges::any_of(situation.links, [](const LinkInLeg& each) {
        return each.link->motor && each.link->motor->at(0, 0).rate != 0;
    });
    for (const int body : situation.bodies) {
        const auto given = std::make_shared<GivenVelocities>(assembly, body);
        moves = moves || given->speed > 0;
        situation.links.push_back({given});
        situation.frame.poses[body] = Pose::at_rest(assembly.bodies[body].start);
    }
    if (!moves) return;
    switch_links(situation);
    const LegModel model(assembly, std::move(situation));
    const Structure structure = model.structure();
    BasicDynamics<Large> dynamics(model, structure);
    BasicState<Large> state = structure.gather<Large>(&Coordinate::start);
    dynamics.move_to(state);
    auto mode = BasicMode<Large>::apart(structure);
    for (const Constraint& constraint : structure.constraints) mode.closed.set(constraint.row);
    if (!dynamics.solve(mode, state.u, dynamics.rates())) return;

    const Eigen::VectorXd rates = dynamics.row_changes(dynamics.rates());
    const Eigen::MatrixXd& stresses = dynamics.system().self_stresses();
    for (const Constraint& constraint : structure.constraints) {
        if (std::abs(rates[constraint.row]) > 1e-9 * dynamics.rate_size(constraint.row))
            refuse_velocities(model, stresses.lazyProduct(stresses.row(constraint.row).transpose()));
    }
    state.u = dynamics.solution().acceleration;
    const Frame frame = model.frame_of(state);
    for (const int index : model.situation().bodies) {
        Body& body = assembly.bodies[index];
        body.velocity = body.velocity.value_or(frame[index].velocity);
        if (body.turns) body.spin = body.spin.value_or(frame[index].spin);
    }
}

}  // namespace

void find_start_velocities(Assembly& assembly) {
    for (std::vector<int>& bodies : first_groups(assembly)) find_velocities_of(std::move(bodies), assembly);
    for (Body& body : assembly.bodies) {
        if (!body.starts_rolling) continue;
        const Solid& track = assembly.solids[body.track.value()];
        if (track.is_fixed()) continue;
        const Body& carrier = assembly.bodies[track.body];
        const TrackPlace foot = track.outline.place_at(body.along);
        const Vector2 carried =
            carrier.velocity.value_or(Vector2::Zero()) + carrier.spin.value_or(0) * left_of(foot.at);
        body.spin = body.spin.value_or(0) + carried.dot(foot.tangent) / assembly.solids[body.solid].radius();
    }
}

void require_no_overlap(const Assembly& assembly) {
    Situation situation = first_situation(assembly, all_bodies(assembly));
    const Pairs pairs = find_pairs(assembly, situation);
    const double depth = assembly.touching_distance();
    for (const auto& [first, second] : pairs.meeting) {
        const Solid& one = assembly.solids[first];
        const Solid& other = assembly.solids[second];
        const Placement& placement = situation.frame[other.body];
        const auto is_in_loop = [&](const LoopPlace& loop) { return loop.body == other.body && loop.is_inside; };
        const bool overlaps =
            one.is_track() ? std::ranges::none_of(situation.loops, is_in_loop) &&
                                 cuts_into(one.outline, other.outline,
                                           Placement::of(placement.centre - situation.frame[one.body].centre, 0), depth)
                           : (situation.frame[one.body].centre - placement.centre).norm() < one.reach + other.reach &&
                                 separation(one.outline, situation.frame[one.body], other.outline, placement) < -depth;
        if (!overlaps) continue;
        const bool is_later = one.is_track() || other.line > one.line;
        const Solid& culprit = is_later ? other : one;
        const std::string& obstacle = (is_later ? one : other).name;
        throw MechanismError(
            culprit.name, culprit.line,
            i18n("it overlaps %1 at the start. Move one of them, or let them pass each other with: solid = false",
                 {obstacle}),
            Cure{i18n("Let %1 pass through other parts", {culprit.name}),
                 table_field({{"solid", flag_field(false)}}).items,
                 {},
                 i18n("it overlaps %1 at the start. Move one of them, join them, or turn off “meets others”",
                      {obstacle})});
    }
}

void require_determined_start(const Assembly& assembly) {
    const auto is_massless = [&](int body) { return assembly.bodies[body].lacks_inertia(); };
    if (std::ranges::none_of(all_bodies(assembly), is_massless)) return;
    for (const std::vector<int>& bodies : first_groups(assembly)) {
        const auto loose =
            std::ranges::any_of(bodies, is_massless) ? undetermined_at_start(assembly, bodies) : std::nullopt;
        if (!loose) continue;
        const Solid& solid = assembly.solid_of(*loose);
        throw MechanismError(solid.name, solid.line,
                             i18n("nothing determines how it moves, since it has no mass or no inertia. Give it a "
                                  "mass, or hold it with a joint"),
                             Cure{i18n("Give %1 a mass of 1 kg", {solid.name}),
                                  table_field({{"mass", number_field(1)}}).items,
                                  {"inertia"}});
    }
}

}  // namespace spinlab::mechanism
