#include "mechanisms/motion/leg_model.hpp"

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

LegModel::LegModel(const Assembly& assembly, Situation situation)
    : assembly_(assembly), situation_(std::move(situation)) {
    add_coordinates();
    add_rows();
    choose_sizes();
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
    masses_ = Eigen::Map<Eigen::VectorXd>(masses.data(), std::ssize(masses));
    weights_.setZero(masses_.size());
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
    }
    rows.begin({});
    for (Touch& touch : situation_.touches) {
        const auto [first, second] = touch.site.pair();
        const Surface surface = assembly_.surface_of({first, second});
        touch.row = rows.constraint(
            {.one_sided = true, .restitution = surface.restitution, .pair = first * max_parts + second});
        if (const double holding = surface.mu_s.value_or(surface.mu); holding > 0) {
            touch.friction = static_cast<int>(structure_.frictions.size());
            rows.friction({.load_row = touch.row, .kinetic = surface.mu, .holding = holding});
        }
        const double resistance = surface.rolling_resistance;
        touch.resists_rolling =
            resistance > 0 && assembly_.solids[first].is_track() && assembly_.solids[second].is_disc();
        if (touch.resists_rolling) rows.friction({.load_row = touch.row, .kinetic = resistance, .holding = resistance});
    }
    row_count_ = rows.next_row();
}

// The typical speed is the largest that anything has now, or that its weight and its loads would give it within one
// length.
void LegModel::choose_sizes() {
    double& speed = situation_.speed;
    double farthest = 0;
    double mass = 0;
    for (const int body : situation_.bodies) {
        const Pose& pose = situation_.frame[body];
        length_ = std::max(length_, assembly_.solid_of(body).reach);
        speed = std::max({speed, pose.velocity.norm(), std::abs(pose.spin) * assembly_.solid_of(body).reach});
        farthest = std::max(farthest, pose.centre.norm());
        mass += assembly_.bodies[body].mass;
    }
    for (const LinkInLeg& each : situation_.links) {
        length_ = std::max(length_, each.link->length);
        speed = std::max(speed, each.link->speed);
    }
    for (const Touch& touch : situation_.touches) {
        const Meeting meeting(assembly_, touch.site);
        const auto& motor = assembly_.solids[touch.site.pair().first].motor;
        speed = std::max(speed, motor ? motor->typical_rate() : 0);
        farthest = std::max(
            {farthest, meeting.feature.start.norm(), meeting.feature.centre.norm(), meeting.knob.centre.norm()});
    }
    if (length_ == 0) length_ = std::clamp(situation_.extent / 10, 1e-3, 1.0);

    BasicEquations<Large> equations(structure_);
    evaluate(structure_.gather<Large>(&Coordinate::start), equations);
    double energy = 0;
    for (const int body : situation_.bodies) {
        const auto [first, turns] = columns_[body];
        energy +=
            length_ * equations.force.segment<2>(first).norm() + (turns ? std::abs(equations.force[first + 2]) : 0);
    }
    speed = std::max({speed, mass > 0 ? std::sqrt(energy / mass) : 0, 1e-6 * length_});

    for (const int body : situation_.bodies) {
        const auto [first, turns] = columns_[body];
        for (const int k : {first, first + 1})
            std::tie(structure_.positions[k].size, structure_.velocities[k].size) = std::pair(length_, speed);
        if (turns)
            structure_.velocities[first + 2].size = speed / std::max(assembly_.solid_of(body).reach, length_ / 100);
    }
    for (const int body : situation_.bodies) {
        const int spin = columns_[body].first + 2;
        if (situation_.has_idling_wheels && is_light_wheel(assembly_, body) && equations.force[spin] == 0 &&
            (assembly_.bodies[body].mass > 0 || is_on_axle(structure_, equations.rows, spin)))
            masses_[spin] = tolerance::trace_of_inertia * mass * std::pow(speed / structure_.velocities[spin].size, 2);
    }
    // A gap has the rounding of the coordinates that it is the difference of.
    structure_.length = std::max(length_, farthest / 100);
    structure_.least_elastic_rebound = 1e-9;
    structure_.start_gap = situation_.least_play();
    structure_.handedness = situation_.handedness;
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
    frame.t = state.q[masses_.size()];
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

[[gnu::flatten]] void LegModel::evaluate(const BasicState<Large>& state, BasicEquations<Large>& equations) const {
    Frame frame;
    fill(frame, state);
    equations.mass = masses_;
    equations.force = weights_;
    equations.drive.setZero();
    equations.damping_power = 0;
    equations.position_rate.head(masses_.size()) = state.u;
    equations.position_rate[masses_.size()] = 1;
    equations.rows.rewind();
    RowWriter rows(equations, columns_);
    for (const LinkInLeg& each : situation_.links) {
        if (each.acts) each.link->write({frame, each.state, state.q}, rows);
    }
    for (const Touch& touch : situation_.touches) write_touch(touch, frame, rows);
}

// Whichever of the two has the knob, the tangent of a slip points against the way that one walks along a track.
Travel LegModel::surface_travel(const Touch& touch, const Frame& frame) const {
    const auto& motor = assembly_.solids[touch.site.pair().first].motor;
    const Travel travel = motor ? motor->at(frame.t, frame.leg_start) : Travel();
    return {0, -travel.rate, -travel.acceleration};
}

void LegModel::write_touch(const Touch& touch, const Frame& frame, RowWriter& rows) const {
    const Meeting meeting(assembly_, touch.site);
    const Proximity near = meeting.in(frame);
    const Sliding sliding = meeting.sliding(frame, near);
    sliding.write_normal(rows, near.gap - touch.play);
    if (touch.friction) sliding.write_slip(rows, meeting.knob.radius, 0, surface_travel(touch, frame));
    if (touch.resists_rolling) {
        rows.add_spin(meeting.knob_solid.body, meeting.knob.radius);
        rows.end_row(0, 0);
    }
}

double LegModel::slip_of(const Touch& touch, const Frame& frame) const {
    const Meeting meeting(assembly_, touch.site);
    return meeting.sliding(frame, meeting.in(frame)).slip(meeting.knob.radius) - surface_travel(touch, frame).rate;
}

}  // namespace spinlab::mechanism
