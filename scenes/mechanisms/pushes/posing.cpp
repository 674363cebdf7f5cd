#include "scenes/mechanisms/pushes/posing.hpp"

#include <numeric>
#include "scenes/mechanisms/motion/pairs.hpp"

namespace spinlab::mechanism {
namespace {

/// In seconds.
constexpr double glide = 1e-6;

bool has_rows(const Link& link) {
    Structure structure;
    RowDeclarer rows(structure);
    link.declare({}, rows);
    return !structure.constraints.empty();
}

void scale_velocities(Situation& situation, double factor) {
    for (const int body : situation.bodies) {
        situation.frame.poses[body].velocity *= factor;
        situation.frame.poses[body].spin *= factor;
    }
    situation.speed = situation.next_step = 0;
    situation.only_paused = false;
    situation.rattle = {};
}

}  // namespace

Posing::Posing(Assembly assembly, int body, const Vector2& offset, std::span<const std::string> left_out)
    : assembly_(std::move(assembly)), body_(body), offset_(offset) {
    std::erase_if(assembly_.links, [&](const auto& link) {
        return !has_rows(*link) || link->start > 0 || std::ranges::count(left_out, link->name) > 0;
    });
    const auto acts_on_it = [&](const auto& link) { return std::ranges::count(link->bodies, body) > 0; };
    const auto is_its_hinge = [&](const auto& link) { return link->hinge && acts_on_it(link); };
    // A body that is free to turn would otherwise do so with every drag.
    if (std::ranges::none_of(assembly_.links, is_its_hinge)) offset_.setZero();
    assembly_.g = 0;
    for (Solid& solid : assembly_.solids) solid.material = {};
    for (auto& [pair, contact] : assembly_.contacts) contact.surface = {};
    for (Body& each : std::span(assembly_.bodies).subspan(1)) {
        const Solid& solid = assembly_.solids[each.solid];
        const bool is_hinged = std::ranges::any_of(assembly_.links, [&](const auto& link) {
            return link->hinge && std::ranges::count(link->bodies, solid.body) > 0;
        });
        each.mass = 1;
        // A weight on a rope is not to tilt unless it must.
        each.inertia = each.turns ? std::pow(solid.reach, 2) * (is_hinged || solid.is_disc() ? 0.3 : 300) : 0;
        each.velocity = Vector2::Zero();
        each.spin = 0;
    }
    std::vector<int> all(assembly_.bodies.size() - 1);
    std::iota(all.begin(), all.end(), 1);
    start_ = {first_situation(assembly_, all)};

    Situation first = start_.situation;
    switch_links(first);
    first.take(find_pairs(assembly_, first));
    find_touches(assembly_, first, {});
    std::set<Pair>& held = assembly_.held_pairs.emplace();
    for (const Touch& touch : first.touches) held.insert(touch.site.pair());
    // What only lies on one other thing can be lifted off it.
    const auto is_its_own = [&](Pair pair) {
        return assembly_.solids[pair.first].body == body || assembly_.solids[pair.second].body == body;
    };
    if (!assembly_.bodies[body].track && std::ranges::count_if(held, is_its_own) == 1 &&
        std::ranges::none_of(assembly_.links, acts_on_it))
        std::erase_if(held, is_its_own);
}

std::optional<LegStart> Posing::after(LegStart start, double time) const {
    constexpr int most_legs = 50;
    const double horizon = start.situation.frame.t + time;
    for (int count = 0; count < most_legs; ++count) {
        LegResult leg = simulate_leg(assembly_, start, horizon);
        if (!leg.next || leg.next->situation.crowd) break;
        if (leg.is_at_horizon) return leg.next;
        start = std::move(*leg.next);
    }
    return std::nullopt;
}

std::optional<LegStart> Posing::struck(LegStart start, const Vector2& impulse) const {
    Pose& own = start.situation.frame.poses[body_];
    scale_velocities(start.situation, 0);
    own.velocity = impulse;
    if (assembly_.bodies[body_].turns) own.spin = cross(own.turned(offset_), impulse) / assembly_.bodies[body_].inertia;
    return after(std::move(start), 0);
}

// Each blow toward the goal is made just strong enough to come nearest to it. One that overshoots is halved.
Situation Posing::moved(const Vector2& by) const {
    constexpr int most_blows = 24;
    const Vector2 goal = assembly_.bodies[body_].start + offset_ + by;
    const auto way_of = [&](const LegStart& state) -> Vector2 {
        return goal - state.situation.frame[body_].in_room(offset_);
    };
    LegStart now = start_;
    double share = 1;
    for (int count = 0; count < most_blows && share > 0.01; ++count) {
        const Vector2 way = way_of(now);
        std::optional<LegStart> next = struck(now, way / glide);
        if (!next) break;
        const Pose& own = next->situation.frame[body_];
        const Vector2 step = glide * own.velocity_at(own.in_room(offset_));
        if (!(step.dot(way) > tolerance::compliance * step.norm() * by.norm()) ||
            step.norm() < tolerance::compliance * way.norm())
            break;
        scale_velocities(next->situation, share * step.dot(way) / step.squaredNorm());
        next = after(std::move(*next), glide);
        const bool is_nearer = next && way_of(*next).norm() < way.norm();
        if (is_nearer) now = std::move(*next);
        share = is_nearer ? std::min(1.0, 1.5 * share) : share / 2;
    }
    return now.situation;
}

Pose Posing::launched(const Vector2& velocity) const {
    Pose own = Pose::at_rest(assembly_.bodies[body_].start);
    LegStart start = start_;
    start.situation.frame.poses[body_].velocity = velocity;
    const std::optional<LegStart> next = after(std::move(start), 0);
    if (!next) return own;
    const Pose& found = next->situation.frame[body_];
    if (!(found.velocity.norm() > tolerance::compliance * velocity.norm())) return own;
    const double factor = found.velocity.dot(velocity) / found.velocity.squaredNorm();
    own.velocity = factor * found.velocity;
    own.spin = factor * found.spin;
    return own;
}

// With next to no inertia, the bodies turn as their centres need it.
bool Posing::allows(std::span<const Vector2> shifts) const {
    Assembly light = assembly_;
    for (Body& each : light.bodies) each.inertia *= tolerance::felt;
    LegStart start = start_;
    double largest = 0;
    for (const int body : start.situation.bodies) {
        start.situation.frame.poses[body].velocity = shifts[body];
        largest = std::max(largest, shifts[body].norm());
    }
    const LegResult leg = simulate_leg(light, start, 0);
    return leg.next && std::ranges::all_of(start.situation.bodies, [&](int body) {
               return (leg.next->situation.frame[body].velocity - shifts[body]).norm() < tolerance::visible * largest;
           });
}

}  // namespace spinlab::mechanism
