#include "scenes/mechanisms/motion/readings.hpp"

#include <algorithm>
#include <numeric>

#include "scenes/mechanisms/parts/body.hpp"

namespace spinlab::mechanism {
namespace {

/// Calls `use` with each pair that has columns, and with the first of its three.
template <typename Use>
void for_each_reported_pair(const Assembly& assembly, const Use& use) {
    for (const auto& [pair, contact] : assembly.contacts) use(pair, contact.columns.first);
    for (const Body& body : assembly.bodies) {
        if (body.track) use(Pair(*body.track, body.solid), assembly.solids[body.solid].columns.first + first_on_track);
    }
}

void read_pair(const LegModel& model, Pair pair, const Frame& frame, const LegSnapshot& now, std::span<Cell> cells) {
    Vector2 normal = Vector2::Zero();
    Vector2 friction = Vector2::Zero();
    for (const Touch& touch : model.situation().touches) {
        if (touch.site.pair() != pair) continue;
        const TouchForces forces = forces_of(model, touch, frame, now);
        const double sign = touch.site.vertex_solid == pair.first ? 1 : -1;
        normal += sign * forces.normal;
        friction += sign * forces.friction;
    }
    for (const LinkInLeg& each : model.situation().links) {
        if (each.stuck != pair) continue;
        const Vector2 force = now.force.segment<2>(each.state.first_row);
        const Vector2 axis = frame[each.link->bodies[1]].turned(each.normal);
        normal = force.dot(axis) * axis;
        friction = force - normal;
    }
    cells[0] = normal.norm();
    cells[1] = friction.norm();
}

/// A loop starts and ends at its foot. Which of the two distances is meant there follows from where the body stands.
double told_apart_at_loops(double distance, const LegModel& model, int body) {
    const Assembly& assembly = model.assembly();
    for (const LoopPlace& place : model.situation().loops) {
        if (place.body != body || place.track != assembly.bodies[body].track) continue;
        const Feature& loop = assembly.solids[place.track].outline.features[place.feature];
        const bool is_at_start = (place.side > 0) == place.is_inside;
        const double wrong_end = loop.along + (is_at_start ? loop.length : 0);
        if (std::abs(distance - wrong_end) < loop.radius / 2) return distance + (is_at_start ? -1 : 1) * loop.length;
    }
    return distance;
}

/// The distance, the velocity and the acceleration along the track, while it touches that.
void read_along_track(const LegModel& model, const Body& body, const Frame& frame, const LegSnapshot& now,
                      const Vector2& acceleration, std::span<Cell> cells) {
    const Assembly& assembly = model.assembly();
    const Solid& solid = assembly.solids[body.solid];
    const Pose& pose = frame[solid.body];
    std::optional<std::pair<Proximity, const Feature*>> best;
    for (const Touch& touch : model.situation().touches) {
        if (touch.site.pair() != Pair(*body.track, body.solid) || !now.mode.closed[touch.row]) continue;
        const Meeting meeting(assembly, touch.site);
        const Feature& under = meeting.solid.is_track() ? meeting.feature : meeting.vertex;
        const Feature middle{.centre = body.landmarks.back().second - body.start};
        const Proximity near = proximity(middle, pose, under, frame[room], false);
        if (!best || std::pair(under.length > 0, near.least_margin()) >
                         std::pair(best->second->length > 0, best->first.least_margin()))
            best = {near, &under};
    }
    if (!best) return;
    const auto& [near, under] = *best;
    const Vector2 tangent = -left_of(near.normal);
    cells[0] = told_apart_at_loops(distance_along(*under, near.centre, near.normal), model, solid.body) - body.along;
    cells[1] = tangent.dot(pose.velocity);
    cells[2] = tangent.dot(acceleration);
}

}  // namespace

TouchForces forces_of(const LegModel& model, const Touch& touch, const Frame& frame, const LegSnapshot& now) {
    const Meeting meeting(model.assembly(), touch.site);
    const Proximity near = meeting.in(frame);
    return {near.centre - meeting.vertex.radius * near.normal, now.force[touch.row] * near.normal,
            (touch.friction ? now.force[touch.row + 1] : 0) * left_of(near.normal)};
}

Vector3 acceleration_of(const LegModel& model, int body, const LegSnapshot& now) {
    const auto [first, turns] = model.columns_of(body);
    return {now.acceleration[first], now.acceleration[first + 1], turns ? now.acceleration[first + 2] : 0};
}

std::vector<Cell> empty_row(const Assembly& assembly) {
    std::vector<Cell> row(assembly.columns.size());
    std::fill(row.end() - total_count, row.end(), 0.0);
    for_each_reported_pair(assembly, [&](Pair /*pair*/, std::size_t first) {
        row[first] = row[first + 1] = 0.0;
        row[first + 2] = word_for(Regime::airborne).name;
    });
    return row;
}

std::vector<std::pair<Pair, std::size_t>> regime_columns(const Assembly& assembly) {
    std::vector<std::pair<Pair, std::size_t>> columns;
    for_each_reported_pair(assembly, [&](Pair pair, std::size_t first) { columns.emplace_back(pair, first + 2); });
    return columns;
}

void read_island(const LegModel& model, const LegSnapshot& now, std::span<Cell> row) {
    const Assembly& assembly = model.assembly();
    const Situation& situation = model.situation();
    Frame frame;
    model.fill(frame, now);
    Vector2 momentum = Vector2::Zero();
    double angular_momentum = 0;
    Energy energy{.potential = now.stored, .heat = now.heat, .work = now.work};
    for (const int index : situation.bodies) {
        const Body& body = assembly.bodies[index];
        const Pose& pose = frame[index];
        const Vector3 acceleration = acceleration_of(model, index, now);
        const std::span<Cell> cells = assembly.solid_of(index).columns.of(row);
        read_body(body, pose, acceleration, cells);
        if (body.track)
            read_along_track(model, body, frame, now, acceleration.head<2>(), cells.subspan(first_along_track));
        momentum += body.mass * pose.velocity;
        angular_momentum += body.inertia * pose.spin + body.mass * cross(pose.centre, pose.velocity);
        energy.kinetic += body.mass * pose.velocity.squaredNorm() / 2;
        energy.rotational += body.inertia * pose.spin * pose.spin / 2;
        energy.potential += body.mass * assembly.g * pose.centre.y();
    }
    for (const LinkInLeg& each : situation.links) {
        const ColumnSpan& columns = each.link->columns;
        const LinkView view{frame, each.state, now.q};
        if (each.acts) energy.potential += each.link->potential(view);
        if (each.acts && columns.count > 0) each.link->read(view, now, columns.of(row));
        // What does not act has no force, and a spring that has let go has no length either.
        for (std::size_t i = columns.first; !each.acts && columns.holds(i); ++i)
            row[i] = assembly.columns[i].unit == "m" ? Cell() : 0.0;
    }
    for_each_reported_pair(assembly, [&](Pair pair, std::size_t first) {
        if (std::ranges::binary_search(situation.bodies, assembly.solids[pair.second].body))
            read_pair(model, pair, frame, now, row.subspan(first));
    });
    const std::array<double, total_count> totals{momentum.x(),      momentum.y(),     angular_momentum, energy.kinetic,
                                                 energy.rotational, energy.potential, energy.heat,      energy.work};
    for (std::size_t i = 0; Cell & cell : row.last(total_count)) std::get<double>(cell) += totals[i++];
}

std::vector<int> bodies_of_column(const Assembly& assembly, std::size_t column) {
    if (column == 0) return {1};
    for (const Solid& solid : assembly.solids) {
        if (solid.columns.holds(column)) return {solid.body};
    }
    for (const auto& link : assembly.links) {
        if (link->columns.holds(column)) return {std::ranges::max(link->bodies)};
    }
    for (const auto& [pair, contact] : assembly.contacts) {
        if (contact.columns.holds(column)) return {assembly.solids[pair.second].body};
    }
    std::vector<int> all(assembly.bodies.size() - 1);
    std::iota(all.begin(), all.end(), 1);
    return all;
}

LegSnapshot without_forces(const LegModel& model, BasicState<Large> state, double t, const BasicMode<Large>& mode) {
    return {std::move(state),
            {Eigen::VectorXd::Zero(model.masses().size()), Eigen::VectorXd::Zero(model.row_count())},
            t,
            {},
            mode};
}

bool needs_forces(const Assembly& assembly, std::size_t column) {
    const auto is_of_state = [&](const Solid& solid) {
        return solid.columns.holds(column) && column < solid.columns.first + first_needing_forces;
    };
    return column > 0 && column < assembly.columns.size() - total_count &&
           std::ranges::none_of(assembly.solids, is_of_state);
}

}  // namespace spinlab::mechanism
