#include "scenes/mechanisms/motion/approaches.hpp"

#include <algorithm>

#include "scenes/mechanisms/motion/step_motion.hpp"

namespace spinlab::mechanism {
namespace {

constexpr double near_share = 0.2;

double nearness(const Solid& one, const Solid& other) {
    const auto [least, most] = std::minmax(one.reach, other.reach);
    return near_share * (most > 0 ? std::max(least, most / 100) : length_of_points);
}

/// How near the centres of two bodies may come before a track that one of them carries is near the other.
double carried_range(const Solid& one, const Solid& other) {
    const double range = std::max(one.carried_reach > 0 ? one.carried_reach + other.reach : 0,
                                  other.carried_reach > 0 ? other.carried_reach + one.reach : 0);
    return (1 + near_share) * range;
}

bool may_come_near(const Assembly& assembly, int one, int other) {
    return carried_range(assembly.solid_of(one), assembly.solid_of(other)) > 0 ||
           assembly.may_meet(pair_of(assembly.bodies[one].solid, assembly.bodies[other].solid));
}

/// How long a distance is sure to last.
double time_to_close(double distance, double speed, double acceleration) {
    const double root = std::sqrt(speed * speed + 2 * acceleration * distance);
    return speed > 0 ? 2 * distance / (speed + root) : acceleration > 0 ? (root - speed) / acceleration : never;
}

}  // namespace

bool are_near(const Assembly& assembly, int one, int other, const Frame& frame) {
    const Solid& first = assembly.solid_of(one);
    const Solid& second = assembly.solid_of(other);
    const double near = nearness(first, second);
    const double distance = (frame[one].centre - frame[other].centre).norm();
    if (distance < carried_range(first, second)) return true;
    return distance <= first.reach + second.reach + near && may_come_near(assembly, one, other) &&
           separation(first.outline, frame[one], second.outline, frame[other]) <= near;
}

bool may_come_near(const LegModel& one, const LegModel& other) {
    return std::ranges::any_of(one.situation().bodies, [&](int body) {
        return std::ranges::any_of(other.situation().bodies,
                                   [&](int each) { return may_come_near(one.assembly(), body, each); });
    });
}

struct Paths::Moment {
    const Piece& piece;
    Vector3 position;
    /// Those of its parabola.
    Vector2 velocity;
    Vector2 acceleration;
    double step_end;
};

Paths::Paths(const LegTrajectory& leg) : leg_(leg) {
    const LegModel& model = model_of(leg);
    for (const int body : model.situation().bodies) paths_.push_back({body});
    for (std::size_t index = 0; index < leg.steps.size(); ++index) {
        const LegStep step = leg.dense_step(index);
        const StepMotion motion(model, step);
        const double taken =
            (index + 1 < leg.steps.size() ? leg.steps[index + 1].start : leg.end) - leg.steps[index].start;
        for (Path& path : paths_) {
            const Solid& solid = model.assembly().solid_of(path.body);
            const int first = model.columns_of(path.body).first;
            Piece& piece = path.pieces.emplace_back(Piece{.swinging = motion.turning(solid).rate * solid.reach});
            for (int term = 0; term < dense_term_count; ++term) {
                piece.terms[term] << step.terms[term].segment<2>(first),
                    solid.turns_outline() ? step.terms[term][first + 2] : 0;
                if (term > 2) piece.straying += piece.terms[term].head<2>().norm() / step.length;
            }
            const double extent = std::max(solid.reach, solid.carried_reach);
            const double reach = extent + near_share * (extent > 0 ? extent : length_of_points);
            const Vector2 margin = Vector2::Constant(reach + motion.acceleration(path.body, room) * taken * taken / 8);
            for (const double offset : {0.0, taken})
                path.box.extend(motion.centre(path.body, offset) - margin)
                    .extend(motion.centre(path.body, offset) + margin);
        }
    }
}

Paths::Moment Paths::moment(const Path& path, std::size_t step, double t) const {
    const Piece& piece = path.pieces[step];
    const double length = leg_.steps[step].length;
    const double share = (t - leg_.steps[step].start) / length;
    return {piece, dense_sum<Vector3>([&](int term) -> const Vector3& { return piece.terms[term]; }, share),
            (piece.terms[1] + (1 - 2 * share) * piece.terms[2]).head<2>() / length,
            -2 * piece.terms[2].head<2>() / length / length,
            step + 1 < leg_.steps.size() ? leg_.steps[step + 1].start : never};
}

double Paths::first_approach(const Path& own, const Paths& others, const Path& other, double until) const {
    const Solid& first = model_of(leg_).assembly().solid_of(own.body);
    const Solid& second = model_of(leg_).assembly().solid_of(other.body);
    const double near = nearness(first, second);
    const double carried = carried_range(first, second);
    for (double t = std::max(leg_.start, others.leg_.start); t <= until;) {
        const Moment a = moment(own, leg_.steps.index_at(t), t);
        const Moment b = others.moment(other, others.leg_.steps.index_at(t), t);
        const Vector2 apart = (a.position - b.position).head<2>();
        if (apart.norm() < carried + near && carried > 0) return t;
        double distance = apart.norm() - std::max(first.reach + second.reach, carried);
        double speed = -apart.normalized().dot(a.velocity - b.velocity);
        if (distance <= near) {
            distance = separation(first.outline, Placement::of(a.position.head<2>(), a.position.z()), second.outline,
                                  Placement::of(b.position.head<2>(), b.position.z()));
            if (distance <= near) return t;
            speed = (a.velocity - b.velocity).norm() + a.piece.swinging + b.piece.swinging;
        }
        const double safe = time_to_close(distance - near / 2, speed + a.piece.straying + b.piece.straying,
                                          (a.acceleration - b.acceleration).norm());
        t = std::max(std::min({t + safe, a.step_end, b.step_end}), std::nextafter(t, never));
    }
    return never;
}

double Paths::first_approach(const Paths& other) const {
    const Assembly& assembly = model_of(leg_).assembly();
    double first = never;
    for (const Path& own : paths_) {
        for (const Path& each : other.paths_) {
            if (own.box.intersects(each.box) && may_come_near(assembly, own.body, each.body))
                first = std::min(first, first_approach(own, other, each, std::min({first, leg_.end, other.leg_.end})));
        }
    }
    return first;
}

}  // namespace spinlab::mechanism
