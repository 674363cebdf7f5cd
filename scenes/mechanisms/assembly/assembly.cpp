#include "scenes/mechanisms/assembly/assembly.hpp"

#include "scenes/language/typed_text.hpp"

namespace spinlab::mechanism {
namespace {

double lesser(double one, double other) { return std::min(one, other); }

/// Only a track's can be live, and the tracks come first.
Amount lesser(const Amount& one, const Amount& other) {
    if (!one.live) return {std::min(one.steady, other.steady)};
    if (std::isinf(other.steady)) return one;
    auto capped = std::make_shared<LiveFormula>(*one.live);
    capped->expression = capped->expression.capped(other.steady);
    return {0, std::move(capped)};
}

}  // namespace

double Assembly::touching_distance() const {
    // Far from the origin, the rounding of the coordinates is coarser than that share of a small mechanism.
    const double farthest = bounds.min().cwiseAbs().cwiseMax(bounds.max().cwiseAbs()).maxCoeff();
    return std::max({1e-9 * bounds.diagonal().norm(), 1e-11 * farthest, 1e-15});
}

const Solid* Assembly::find_solid(std::string_view name) const {
    const auto found = std::ranges::find_if(solids, [&](const Solid& each) { return same_name(each.name, name); });
    return found == solids.end() ? nullptr : &*found;
}

const Body* Assembly::find_body(std::string_view name) const {
    const Solid* solid = find_solid(name);
    return solid && !solid->is_track() ? &bodies[solid->body] : nullptr;
}

Surface surface_between(const Material& one, const Material& other, const Material& own) {
    const auto chosen = [&]<typename Number>(std::optional<Number> Material::*number) {
        if (own.*number) return *(own.*number);
        if (one.*number && other.*number) return lesser(*(one.*number), *(other.*number));
        return (one.*number).value_or((other.*number).value_or(Number()));
    };
    return {chosen(&Material::mu), chosen(&Material::mu_s), chosen(&Material::restitution),
            chosen(&Material::rolling_resistance)};
}

const Measure* Assembly::find_measure(std::size_t column) const {
    const auto found = std::ranges::find(measures, column, &Measure::column);
    return found == measures.end() ? nullptr : &*found;
}

double Assembly::total_mass() const {
    double mass = 0;
    for (const Body& body : bodies) mass += body.mass;
    return mass;
}

void Assembly::add_rider(int track, int solid) {
    if (!solids[track].is_fixed()) riders.insert(pair_of(bodies[solids[track].body].solid, solid));
}

bool Assembly::may_meet(Pair pair) const {
    const Solid& one = solids[pair.first];
    const Solid& other = solids[pair.second];
    if ((one.is_track() && other.is_track()) || (one.is_point() && other.is_point() && !contacts.contains(pair)))
        return false;
    if (one.body == other.body || riders.contains(pair)) return false;
    return one.meets_others && other.meets_others && (!one.lane || !other.lane || one.lane == other.lane);
}

Surface Assembly::surface_of(Pair pair) const {
    if (const auto named = contacts.find(pair); named != contacts.end()) return named->second.surface;
    return surface_between(solids[pair.first].material, solids[pair.second].material);
}

std::string Assembly::name_of(Pair pair) const {
    if (const auto named = contacts.find(pair); named != contacts.end()) return named->second.name;
    const Solid& one = solids[pair.first];
    const Solid& other = solids[pair.second];
    if (bodies[one.body].track == pair.second) return one.name;
    if (bodies[other.body].track == pair.first) return other.name;
    return lower_case(one.name) < lower_case(other.name) ? one.name + "+" + other.name : other.name + "+" + one.name;
}

Frame Assembly::first_frame() const {
    Frame frame;
    for (std::size_t i = 1; i < bodies.size(); ++i) {
        Pose& pose = frame.poses[i] = Pose::at_rest(bodies[i].start);
        pose.velocity = bodies[i].velocity.value_or(Vector2::Zero());
        pose.spin = bodies[i].spin.value_or(0);
    }
    return frame;
}

}  // namespace spinlab::mechanism
