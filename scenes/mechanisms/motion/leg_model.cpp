#include "scenes/mechanisms/motion/leg_model.hpp"

#include <algorithm>

#include "engine/model/tolerances.hpp"

namespace spinlab::mechanism {
namespace {
/// For a position whose errors do not matter.
constexpr double any_size = 1e9;

/// Its spin moves neither its outline nor any mass.
bool is_light_wheel(const Assembly& assembly, int body) {
    const Solid& solid = assembly.solid_of(body);
    return solid.is_disc() && assembly.bodies[body].inertia == 0 && solid.outline.features.front().centre.isZero(0);
}

bool runs(const std::optional<Motor>& motor, double t) { return motor && motor->runs(t); }

double rolling_radius_of(const Meeting& meeting) {
    const double one = meeting.vertex_solid.is_disc() ? meeting.vertex.radius : 0;
    const double other = meeting.solid.is_disc() ? meeting.feature.radius : 0;
    return one > 0 && other > 0 ? one * other / (one + other) : one + other;
}

/// Whether two rows of joints move a body's centre without turning it. The two columns before `spin` are the centre's.
bool is_on_axle(const Structure& structure, const SparseRows& rows, int spin) {
    return std::ranges::count_if(structure.constraints, [&](const Constraint& joint) {
               Vector3 entries = Vector3::Zero();
               for (int k = rows.start(joint.row); k < rows.start(joint.row + 1); ++k) {
                   if (const int own = rows.column(k) - spin + 2; own >= 0 && own < 3) entries[own] += rows.values()[k];
               }
               return !joint.one_sided && entries[2] == 0 && !entries.isZero(0);
           }) >= 2;
}
}  // namespace

LegModel::LegModel(const Assembly& assembly, Situation situation, bool is_for_short_steps)
    : assembly_(assembly), situation_(std::move(situation)) {
    add_coordinates();
    add_rows();
    choose_sizes();
    if (is_for_short_steps || live_.count() == 0) return;
    live_.smooth_out([&](std::size_t column) {
        if (column == 0) return tolerance::rounding * (situation_.frame.t + tolerance::visible);
        const std::string_view unit = assembly_.columns[column].unit;
        return tolerance::drift * (unit == "m" ? structure_.length : typical_size(unit));
    });
}

double LegModel::typical_size(std::string_view unit) const {
    double mass = 0;
    for (const int body : situation_.bodies) mass += assembly_.bodies[body].mass;
    const double length = length_;
    const double pace = situation_.speed / length;
    const auto sizes =
        std::to_array<std::pair<std::string_view, double>>({{"m", length},
                                                            {"m/s", length * pace},
                                                            {"m/s²", length * pace * pace},
                                                            {"rad", 1},
                                                            {"rad/s", pace},
                                                            {"rad/s²", pace * pace},
                                                            {"N", mass * length * pace * pace},
                                                            {"N m", mass * length * length * pace * pace},
                                                            {"J", mass * length * length * pace * pace},
                                                            {"W", mass * length * length * pace * pace * pace},
                                                            {"kg m/s", mass * length * pace},
                                                            {"kg m²/s", mass * length * length * pace},
                                                            {"s", 1 / pace}});
    return std::ranges::find(sizes, unit, &std::pair<std::string_view, double>::first)->second;
}

void LegModel::add_coordinates() {
    std::vector<double> masses;
    for (const int index : situation_.bodies) {
        const Body& body = assembly_.bodies[index];
        const Pose& pose = situation_.frame[index];
        columns_[index] = {static_cast<int>(masses.size()), body.turns};
        const Vector3 position(pose.centre.x(), pose.centre.y(), pose.angle);
        const Vector3 velocity(pose.velocity.x(), pose.velocity.y(), pose.spin);
        for (int k = 0; k < (body.turns ? 3 : 2); ++k) {
            structure_.positions.push_back({position[k]});
            structure_.velocities.push_back({velocity[k]});
            masses.push_back(k < 2 ? body.mass : body.inertia);
        }
    }
    structure_.masses = Eigen::Map<Eigen::VectorXd>(masses.data(), std::ssize(masses));
    weights_.setZero(structure_.masses.size());
    for (const int index : situation_.bodies)
        weights_[columns_[index].first + 1] = -assembly_.g * assembly_.bodies[index].mass;
    structure_.positions.push_back({situation_.frame.t, any_size});
    for (LinkInLeg& each : situation_.links) {
        if (!each.acts) continue;
        each.state.first_position = static_cast<int>(structure_.positions.size());
        for (const double position : each.state.positions) structure_.positions.push_back({position, any_size});
    }
}

void LegModel::add_rows() {
    RowDeclarer rows(structure_);
    for (LinkInLeg& each : situation_.links) {
        if (!each.acts) continue;
        each.state.first_row = rows.next_row();
        each.state.first_friction = static_cast<int>(structure_.frictions.size());
        rows.begin(each.link->name);
        each.link->declare(each.state, rows);
        std::ranges::transform(each.link->amounts, each.state.formulas.begin(),
                               [&](const Amount& amount) { return live_.add(amount); });
        has_motor_ = has_motor_ || runs(each.link->motor, situation_.frame.t);
    }
    for (Constraint& each : structure_.constraints) each.one_sided = each.one_sided && !assembly_.held_pairs;
    rows.begin({});
    for (Touch& touch : situation_.touches) add_rows_of(touch, rows);
    row_count_ = rows.next_row();
}

void LegModel::add_rows_of(Touch& touch, RowDeclarer& rows) {
    const auto [first, second] = touch.site.pair();
    const Surface surface = assembly_.surface_of({first, second});
    touch.row =
        rows.constraint({.one_sided = !assembly_.held_pairs || !assembly_.held_pairs->contains({first, second}),
                         .restitution = surface.restitution,
                         .pair = touch.site.pair_number(),
                         .grip_row = surface.never_slips() ? std::optional(rows.next_row() + 1) : std::nullopt});
    if (surface.is_rough()) {
        touch.friction = static_cast<int>(structure_.frictions.size());
        const double mu = std::min(surface.mu.steady, any_friction.high);
        rows.friction({.load_row = touch.row,
                       .kinetic = mu,
                       .holding = std::max(mu, surface.mu_s.steady),
                       .never_slips = surface.never_slips()});
        if (!surface.never_slips() && (surface.mu.live || surface.mu_s.live))
            live_frictions_.push_back({*touch.friction, surface, {live_.add(surface.mu), live_.add(surface.mu_s)}});
    }
    const double resistance = surface.rolling_resistance;
    touch.rolling_radius = resistance > 0 ? rolling_radius_of(Meeting(assembly_, touch.site)) : 0;
    if (touch.rolling_radius > 0) rows.friction({.load_row = touch.row, .kinetic = resistance, .holding = resistance});
    touch.ends_leg = surface.sticks;
    has_motor_ = has_motor_ || runs(assembly_.solids[first].motor, situation_.frame.t);
}

void LegModel::choose_sizes() {
    length_ = situation_.length;
    for (const LinkInLeg& each : situation_.links) length_ = std::max(length_, each.link->length);
    BasicEquations<Large> equations(structure_);
    evaluate(first_state(), equations);
    choose_speed(equations);
    for (const int body : situation_.bodies) {
        const auto [first, turns] = columns_[body];
        for (const int k : {first, first + 1})
            std::tie(structure_.positions[k].size, structure_.velocities[k].size) =
                std::pair(length_, situation_.speed);
        if (turns)
            structure_.velocities[first + 2].size =
                situation_.speed / std::max(assembly_.solid_of(body).reach, length_ / 100);
    }
    add_massless_ways(equations);

    // A gap has the rounding of the coordinates that it is the difference of.
    double farthest = 0;
    for (const LinkInLeg& each : situation_.links) {
        for (const int body : each.link->bodies) farthest = std::max(farthest, situation_.frame[body].centre.norm());
    }
    for (const Touch& touch : situation_.touches) {
        const Meeting meeting(assembly_, touch.site);
        farthest = std::max({farthest, situation_.frame[meeting.vertex_solid.body].centre.norm(),
                             meeting.feature.centre.norm(), meeting.vertex.centre.norm()});
    }
    situation_.touching = std::max(situation_.touching, tolerance::drift * farthest);
    structure_.length = std::max(length_, farthest / 100);
    structure_.least_elastic_rebound = tolerance::slight;
    structure_.start_gap = situation_.only_paused ? 0 : situation_.least_clearance();
    structure_.handedness = situation_.handedness;
}

// The typical speed is the largest that anything has had, or that its weight and its loads would give it within one
// length. A body that has fallen off everything says nothing about the others.
void LegModel::choose_speed(const BasicEquations<Large>& equations) {
    double& speed = situation_.speed;
    const bool is_first = speed == 0;
    const auto consider = [&](int body) {
        const Pose& pose = situation_.frame[body];
        if (body != room)
            speed = std::max({speed, pose.velocity.norm(), std::abs(pose.spin) * assembly_.solid_of(body).reach});
    };
    double mass = 0;
    double energy = 0;
    for (const int body : situation_.bodies) {
        const auto [first, turns] = columns_[body];
        if (is_first) consider(body);
        mass += assembly_.bodies[body].mass;
        energy +=
            length_ * equations.force.segment<2>(first).norm() + (turns ? std::abs(equations.force[first + 2]) : 0);
    }
    for (const LinkInLeg& each : situation_.links) {
        speed = std::max(speed, each.link->speed);
        if (each.link->ties() || each.link->is_live()) std::ranges::for_each(each.link->bodies, consider);
    }
    for (const Touch& touch : situation_.touches) {
        const auto [first, second] = touch.site.pair();
        const auto& motor = assembly_.solids[first].motor;
        speed = std::max(speed, motor ? motor->typical_rate() : 0);
        for (const int solid : {first, second}) consider(assembly_.solids[solid].body);
    }
    speed = std::max(speed, mass > 0 && std::isfinite(energy) ? std::sqrt(energy / mass) : 0);
    // A live force may be none as yet. It is then taken to move its body by one length in a second.
    speed = std::max(speed, (speed == 0 && live_.count() > 0 ? 1 : 1e-6) * length_);
}

void LegModel::add_massless_ways(const BasicEquations<Large>& equations) {
    double mass = 0;
    for (const int body : situation_.bodies) mass += assembly_.bodies[body].mass;
    for (const int body : situation_.bodies) {
        if (!assembly_.bodies[body].lacks_inertia()) continue;
        const int first = columns_[body].first;
        const int spin = first + 2;
        if (situation_.has_idling_wheels && is_light_wheel(assembly_, body) && equations.force[spin] == 0 &&
            (assembly_.bodies[body].mass > 0 || is_on_axle(structure_, equations.rows, spin)))
            structure_.masses[spin] =
                tolerance::noise * mass * std::pow(situation_.speed / structure_.velocities[spin].size, 2);
        const auto is_joint = [&](const LinkInLeg& each) {
            return each.link->role != Link::Role::load && std::ranges::count(each.link->bodies, body) > 0;
        };
        const auto is_own = [&](const Touch& touch) {
            return touch.site.vertex_solid == assembly_.bodies[body].solid ||
                   touch.site.solid == assembly_.bodies[body].solid;
        };
        structure_.velocities[first].is_tethered = structure_.velocities[first + 1].is_tethered =
            std::ranges::none_of(situation_.links, is_joint) && std::ranges::none_of(situation_.touches, is_own);
    }
}

BasicState<Large> LegModel::first_state() const {
    BasicState<Large> state = structure_.gather<Large>(&Coordinate::start);
    state.heat = situation_.heat;
    state.work = situation_.work;
    return state;
}

double LegModel::total_energy(const BasicState<Large>& state) const {
    double energy = structure_.masses.dot(state.u.cwiseAbs2()) / 2 - weights_.dot(state.q.head(weights_.size())) +
                    state.heat - state.work;
    if (situation_.links.empty()) return energy;
    Frame frame;
    fill(frame, state);
    for (const LinkInLeg& each : situation_.links)
        energy += each.acts ? each.link->potential({frame, each.state, state.q}) : 0;
    return energy;
}

double LegModel::make_energy_total(BasicState<Large>& state, double total) const {
    const double excess = total_energy(state) - total;
    if (has_motor_) {
        state.work += excess;
        return 0;
    }
    const double kinetic = structure_.masses.dot(state.u.cwiseAbs2()) / 2;
    const double kept = kinetic > 0 ? std::max(kinetic - excess, 0.0) : 0;
    if (kinetic > 0) state.u *= std::sqrt(kept / kinetic);
    return kinetic - kept - excess;
}

int LegModel::body_with(int velocity) const {
    return *std::find_if(situation_.bodies.rbegin(), situation_.bodies.rend(),
                         [&](int body) { return columns_[body].first <= velocity; });
}

void LegModel::fill(Frame& frame, const BasicState<Large>& state) const {
    for (const int body : situation_.bodies) {
        const auto [first, turns] = columns_[body];
        const double angle = turns ? state.q[first + 2] : 0;
        frame.poses[body] = {Placement::of(state.q.segment<2>(first), angle), angle, state.u.segment<2>(first),
                             turns ? state.u[first + 2] : 0};
    }
    frame.t = state.q[structure_.masses.size()];
    frame.leg_start = situation_.frame.t;
}

Frame LegModel::frame_of(const BasicState<Large>& state) const {
    Frame frame = situation_.frame;
    fill(frame, state);
    return frame;
}

Situation LegModel::situation_at(const BasicState<Large>& state, double t) const {
    Situation next = situation_;
    fill(next.frame, state);
    next.frame.t = t;
    next.heat = state.heat;
    next.work = state.work;
    for (LinkInLeg& each : next.links) {
        for (int k = each.state.first_position; double& position : each.state.positions)
            position = each.acts ? state.q[k++] : position;
    }
    return next;
}

void LegModel::evaluate(const BasicState<Large>& state, BasicEquations<Large>& equations) const {
    Frame frame;
    evaluate(state, equations, frame, {});
}

[[gnu::flatten]] void LegModel::evaluate(const BasicState<Large>& state, BasicEquations<Large>& equations, Frame& frame,
                                         std::span<Proximity> nears) const {
    fill(frame, state);
    copy_into(equations.force, weights_.data());
    equations.drive.setZero();
    equations.damping_power = 0;
    std::copy_n(state.u.data(), state.u.size(), equations.position_rate.data());
    equations.position_rate[structure_.masses.size()] = 1;
    equations.rows.rewind();
    RowWriter rows(equations, columns_);
    for (const LinkInLeg& each : situation_.links) {
        if (each.acts) each.link->write(view_of(each, frame, state), rows);
    }
    for (const auto& [friction, surface, formulas] : live_frictions_) {
        rows.set_coefficients(friction, surface.mu.live ? live_.value(formulas[0], frame) : surface.mu.steady,
                              surface.mu_s.live ? live_.value(formulas[1], frame) : surface.mu_s.steady);
    }
    for (std::size_t i = 0; const Touch& touch : situation_.touches) {
        const Proximity near = write_touch(touch, frame, rows);
        if (!nears.empty()) nears[i++] = near;
    }
}

// Whichever of the two has the vertex, the tangent of a slip points against the way that one walks along a track.
Travel LegModel::surface_travel(const Touch& touch, const Frame& frame) const {
    const auto& motor = assembly_.solids[touch.site.pair().first].motor;
    const Travel travel = motor ? motor->at(frame.t, frame.leg_start) : Travel();
    return {0, -travel.rate, -travel.acceleration};
}

Proximity LegModel::write_touch(const Touch& touch, const Frame& frame, RowWriter& rows) const {
    const Meeting meeting(assembly_, touch.site);
    Proximity near = meeting.in(frame);
    const Sliding sliding = meeting.sliding(frame, near);
    sliding.write_normal(rows, near.gap - touch.clearance);
    if (touch.friction) sliding.write_slip(rows, meeting.vertex.radius, 0, surface_travel(touch, frame));
    if (touch.rolling_radius > 0) {
        rows.add_spin(meeting.vertex_solid.body, touch.rolling_radius);
        rows.add_spin(meeting.solid.body, -touch.rolling_radius);
        rows.end_row(0, 0);
    }
    return near;
}

double LegModel::slip_of(const Touch& touch, const Frame& frame) const {
    const Meeting meeting(assembly_, touch.site);
    return meeting.sliding(frame, meeting.in(frame)).slip(meeting.vertex.radius) - surface_travel(touch, frame).rate;
}

}  // namespace spinlab::mechanism
