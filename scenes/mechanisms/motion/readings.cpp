#include "scenes/mechanisms/motion/readings.hpp"

#include <algorithm>
#include <numeric>

#include "scenes/mechanisms/motion/along_track.hpp"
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

/// The distance, the velocity and the acceleration along the track, while it touches that.
void read_along_track(const LegModel& model, int body, const Frame& frame, const LegSnapshot& now,
                      std::span<Cell> cells) {
    const Assembly& assembly = model.assembly();
    const AlongTrack along(assembly, model.situation(), body, frame, &now.mode.closed);
    if (!along.touches()) return;
    const int carrier = assembly.solids[assembly.bodies[body].track.value()].body;
    cells[0] = along.distance();
    cells[1] = along.velocity();
    cells[2] = along.acceleration(acceleration_of(model, body, now),
                                  carrier == room ? Vector3(0, 0, 0) : acceleration_of(model, carrier, now));
}

void add_to_centre_of_mass(const LegModel& model, const Frame& frame, std::span<Cell> row) {
    const Assembly& assembly = model.assembly();
    const double mass = assembly.total_mass();
    for (std::size_t i = 0; i < assembly.centre_columns.count && mass > 0; ++i) {
        for (const int index : model.situation().bodies) {
            const Body& body = assembly.bodies[index];
            std::get<double>(row[assembly.centre_columns.first + i]) +=
                body.mass / mass * body_motion_column(body, frame[index], i);
        }
    }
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
    if (assembly.total_mass() > 0) std::ranges::fill(assembly.centre_columns.of(row), 0.0);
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
        if (body.track) read_along_track(model, index, frame, now, cells.subspan(first_along_track));
        momentum += body.mass * pose.velocity;
        angular_momentum += body.inertia * pose.spin + body.mass * cross(pose.centre, pose.velocity);
        energy.kinetic += body.mass * pose.velocity.squaredNorm() / 2;
        energy.rotational += body.inertia * pose.spin * pose.spin / 2;
        energy.potential += body.mass * assembly.g * pose.centre.y();
    }
    for (const LinkInLeg& each : situation.links) {
        const ColumnSpan& columns = each.link->columns;
        const LinkView view = model.view_of(each, frame, now);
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
    add_to_centre_of_mass(model, frame, row);
    const std::array<double, total_count> totals{momentum.x(),      momentum.y(),     angular_momentum, energy.kinetic,
                                                 energy.rotational, energy.potential, energy.heat,      energy.work};
    for (std::size_t i = 0; Cell & cell : row.last(total_count)) std::get<double>(cell) += totals[i++];
}

double number_in(const Assembly& assembly, std::span<const Cell> row, std::size_t column) {
    const Measure* measure = assembly.find_measure(column);
    if (!measure) {
        const auto* number = std::get_if<double>(&row[column]);
        return number ? *number : std::nan("");
    }
    const Expression& formula = measure->expression;
    const double value = formula.value([&](std::size_t i) { return number_in(assembly, row, formula.columns()[i]); });
    return std::isfinite(value) ? value : std::nan("");
}

void read_measures(const Assembly& assembly, std::span<Cell> row) {
    for (const Measure& measure : assembly.measures) {
        const double value = number_in(assembly, row, measure.column);
        row[measure.column] = std::isnan(value) ? Cell() : value;
    }
}

double typical_size(const LegModel& model, std::size_t column) {
    const Assembly& assembly = model.assembly();
    const Measure* measure = assembly.find_measure(column);
    if (!measure) return model.typical_size(assembly.columns[column].unit);

    std::vector<Cell> row = empty_row(assembly);
    row[0] = model.situation().frame.t;
    read_island(
        model,
        without_forces(model, model.first_state(), model.situation().frame.t, BasicMode<Large>::apart(model.layout())),
        row);
    std::vector<double> inputs;
    std::vector<double> shifts;
    for (const std::size_t input : measure->expression.columns()) {
        const double value = number_in(assembly, row, input);
        inputs.push_back(std::isnan(value) ? 0 : value);
        shifts.push_back(tolerance::minor * typical_size(model, input));
    }
    return measure->expression.errors(inputs, shifts).back() / tolerance::minor;
}

std::vector<int> bodies_of_formula(const Assembly& assembly, const Expression& formula) {
    std::vector<int> all;
    for (const std::size_t column : formula.columns()) {
        if (column > 0) std::ranges::copy(bodies_of_column(assembly, column), std::back_inserter(all));
    }
    return all;
}

std::vector<int> bodies_of_column(const Assembly& assembly, std::size_t column) {
    if (column == 0) return {1};
    if (const Measure* measure = assembly.find_measure(column)) {
        const std::vector<int> named = bodies_of_formula(assembly, measure->expression);
        return named.empty() ? std::vector{1} : named;
    }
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
    if (const Measure* measure = assembly.find_measure(column))
        return std::ranges::any_of(measure->expression.columns(),
                                   [&](std::size_t each) { return needs_forces(assembly, each); });
    const auto is_of_state = [&](const Solid& solid) {
        return solid.columns.holds(column) && column < solid.columns.first + first_needing_forces;
    };
    return column > 0 && column < assembly.columns.size() - total_count && !assembly.centre_columns.holds(column) &&
           std::ranges::none_of(assembly.solids, is_of_state);
}

}  // namespace spinlab::mechanism
