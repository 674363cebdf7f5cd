#include "engine/dynamics/simulate.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "engine/dynamics/event_names.hpp"
#include "engine/dynamics/first_integrals.hpp"
#include "engine/dynamics/guards.hpp"
#include "engine/dynamics/mode_choice.hpp"
#include "engine/dynamics/planar_slip.hpp"
#include "engine/dynamics/tolerances.hpp"

namespace spinlab {
namespace {

bool fits_engine(const Structure& structure) {
    const auto is_row = [](int row) { return row >= 0 && row < capacity; };
    const auto has_rows = [&](const Friction& friction) {
        return is_row(friction.row) && is_row(friction.row + (friction.planar ? 1 : 0)) &&
               is_row(friction.load_row.value_or(0));
    };
    return std::ssize(structure.positions) <= capacity && std::ssize(structure.velocities) <= capacity &&
           std::ssize(structure.constraints) <= capacity && std::ssize(structure.frictions) <= max_frictions &&
           std::ssize(structure.terminal_events) <= max_terminal_events &&
           std::ranges::all_of(structure.frictions, has_rows) &&
           std::ranges::all_of(structure.constraints, is_row, &Constraint::row);
}

State gather(const Structure& structure, double Coordinate::*field, double unused) {
    State state{Vector::Constant(unused), Vector::Constant(unused)};
    for (int j = 0; const Coordinate& position : structure.positions) state.q[j++] = position.*field;
    for (int j = 0; const Coordinate& velocity : structure.velocities) state.u[j++] = velocity.*field;
    return state;
}

/// Leaves `dynamics` at the start.
PackedState typical_sizes(Dynamics& dynamics) {
    dynamics.move_to(gather(dynamics.structure(), &Coordinate::start, 0));
    State sizes = gather(dynamics.structure(), &Coordinate::size, 1);
    sizes.heat = sizes.work = dynamics.equations().mass.diagonal().dot(sizes.u.cwiseAbs2()) / 2;
    return sizes.pack();
}

class Simulation {
public:
    Simulation(Trajectory& trajectory, double duration)
        : trajectory_(trajectory),
          structure_(trajectory.structure),
          duration_(duration),
          dynamics_(*trajectory.model, structure_),
          guards_(dynamics_),
          stepper_([this](const PackedState& state, PackedState& rate) { dynamics_.derivative(mode_, state, rate); },
                   typical_sizes(dynamics_), tolerance::step) {}

    void run(const std::stop_token& stop) {
        std::optional<Ending> ending = change_mode(std::nullopt);
        if (!ending) ending = terminal_event_within(0);
        while (!ending) {
            if (t_ >= duration_)
                ending = Ending::duration_reached;
            else if (stop.stop_requested())
                ending = Ending::cancelled;
            else if (std::ssize(trajectory_.steps) >= max_steps)
                ending = Ending::too_many_steps;
            else if (std::ssize(trajectory_.phases) > max_events)
                ending = Ending::too_many_events;
            else
                ending = advance();
        }
        if (trajectory_.phases.empty()) trajectory_.phases.push_back({});
        const std::size_t last_phase = trajectory_.phases.size() - 1;
        if (trajectory_.steps.empty() || trajectory_.steps.back().phase != last_phase) {
            trajectory_.steps.add(t_, last_phase, DenseStep::constant(phase_start_.pack()));
        }
        trajectory_.end = t_;
        trajectory_.ending = *ending;
    }

private:
    std::optional<Ending> advance() {
        const SteeringAdvice advice = steer_before_step(dynamics_, mode_, phase_age_);
        if (advice.changed) return begin_phase();

        const double remaining = duration_ - t_;
        double length = std::min({next_length_, remaining, advice.longest_step});
        // Only forces that grow without bound can ask for such a step.
        const double shortest = tolerance::shortest_step * phase_age_ + tolerance::no_time;
        double error = stepper_.attempt(length);
        while (error > 1) {
            length *= Dop853::resize_factor(error);
            if (length < shortest) return stall();
            error = stepper_.attempt(length);
        }
        next_length_ = length * Dop853::resize_factor(error);
        if (next_length_ < std::min(length, shortest)) return stall();

        DenseStep step;
        stepper_.accept(step);
        const auto crossing = guards_.search(step);
        const bool too_early =
            crossing && crossing->offset > 0 && crossing->offset < tolerance::early_crossing * length;
        if (too_early && ++retakes_ <= 2) return retake_step(step.terms[0], 4 * crossing->offset);
        retakes_ = 0;
        trajectory_.steps.add(t_, trajectory_.phases.size() - 1, step);
        const double taken = crossing ? crossing->offset : length;
        t_ = taken == remaining ? duration_ : std::min(t_ + taken, duration_);
        phase_age_ += taken;
        dynamics_.move_to(State::unpack(crossing ? step.at(taken) : stepper_.state()));
        if (crossing) {
            // What happens in the instant in which the run ends is no part of it.
            const auto ending = terminal_event_within(tolerance::gap * structure_.length);
            return ending ? ending : respond(*crossing);
        }
        if (has_drifted()) {
            dynamics_.project(mode_);
            stepper_.restart(dynamics_.state().pack());
        }
        return structure_.near_separatrix ? keep_first_integrals() : std::nullopt;
    }

    std::optional<Ending> keep_first_integrals() {
        const auto kept = on_first_integrals(*trajectory_.model, stepper_.state());
        if (!kept) return Ending::unresolved;
        if (*kept != stepper_.state()) stepper_.restart(*kept);
        return std::nullopt;
    }

    [[nodiscard]] Ending failure() const { return dynamics_.jams() ? Ending::no_consistent_mode : Ending::unresolved; }

    Ending stall() {
        dynamics_.move_to(State::unpack(stepper_.state()));
        std::ignore = dynamics_.solve(mode_);
        return failure();
    }

    /// The dense output has the rounding of the whole step, which would swamp an event at its very start.
    std::optional<Ending> retake_step(const PackedState& start, double length) {
        dynamics_.move_to(State::unpack(start));
        if (!dynamics_.solve(mode_)) return Ending::unresolved;
        guards_.begin(mode_);
        stepper_.restart(start);
        next_length_ = length;
        return std::nullopt;
    }

    [[nodiscard]] bool has_drifted() const {
        return std::ranges::any_of(structure_.constraints, [&](const Constraint& constraint) {
            const int row = constraint.row;
            return mode_.closed[row] &&
                   (std::abs(dynamics_.equations().gap[row]) > tolerance::step * structure_.length ||
                    std::abs(dynamics_.rates()[row]) > tolerance::step * dynamics_.rate_size(row));
        });
    }

    std::optional<Ending> terminal_event_within(double distance) {
        for (int i = 0; i < std::ssize(structure_.terminal_events); ++i) {
            if (dynamics_.equations().terminal_gap[i] <= distance) return respond({Guard::Kind::terminal, i, 0});
        }
        return std::nullopt;
    }

    std::optional<Ending> respond(const Crossing& crossing) {
        if (crossing.kind == Guard::Kind::terminal) {
            const NamedEvent& last = structure_.terminal_events[crossing.index];
            trajectory_.events.push_back({t_, last.event, last.part});
            return Ending::terminal_event;
        }
        if (crossing.kind == Guard::Kind::sideways_slip) {
            const double straying_time = phase_age_ - guarded_since_;
            if (realign(dynamics_, mode_, crossing.index, straying_time)) {
                next_length_ = std::min(next_length_, 4 * straying_time);
                return resume();
            }
        }
        // A slip measured along the push also changes sign when the push swings round.
        const bool only_turns =
            crossing.kind == Guard::Kind::sideways_slip ||
            (crossing.kind == Guard::Kind::slip_end && structure_.frictions[crossing.index].planar &&
             along(structure_.frictions[crossing.index], dynamics_.rates()).norm() >
                 4 * tolerance::misaligned * slip_size(dynamics_, crossing.index));
        if (!only_turns) return change_mode(crossing);
        mode_.frictions[crossing.index].steering = Steering::slip;
        return begin_phase();
    }

    std::optional<Ending> change_mode(const std::optional<Crossing>& crossing) {
        if (phase_age_ > 0)
            barred_.clear();
        else if (crossing)
            barred_.push_back(mode_);

        ContactStatus status;
        RowSet struck;
        for (const Constraint& constraint : structure_.constraints) {
            const int row = constraint.row;
            struck[row] = crossing && crossing->kind == Guard::Kind::touch && crossing->index == row;
            status.touching[row] =
                constraint.one_sided && (mode_.closed[row] || struck[row] ||
                                         dynamics_.equations().gap[row] <= tolerance::gap * structure_.length);
        }
        const bool impact = collides(dynamics_, status.touching & ~mode_.closed);
        if (impact) {
            if (!apply_impact(dynamics_, status.touching)) return failure();
            barred_.clear();
        } else if (crossing) {
            status.left = mode_;
            if (crossing->kind == Guard::Kind::slip_end) status.stopped.set(crossing->index);
        }
        status.barred = barred_;

        const auto chosen = choose_mode(dynamics_, status);
        if (!chosen) {
            if (!crossing) phase_start_ = dynamics_.state();
            return failure();
        }
        report_change(structure_, crossing ? &mode_ : nullptr, *chosen, impact ? struck : RowSet(), t_,
                      trajectory_.events);
        mode_ = *chosen;
        dynamics_.project(mode_, struck);
        if (dynamics_.solve(mode_)) steer_at_start(dynamics_, mode_);
        // What is left of a slip that has ended must not steer the next one.
        if (crossing && crossing->kind == Guard::Kind::slip_end) {
            std::ignore = realign(dynamics_, mode_, crossing->index, std::numeric_limits<double>::infinity());
        }
        // A rebound lasts about as long as the flight before it.
        const bool rebounds = impact && (struck & ~mode_.closed).any();
        next_length_ = rebounds && phase_age_ > 0 ? 3 * phase_age_ : duration_;
        return begin_phase();
    }

    std::optional<Ending> begin_phase() {
        phase_age_ = 0;
        phase_start_ = dynamics_.state();
        trajectory_.phases.push_back({t_, mode_});
        return resume();
    }

    std::optional<Ending> resume() {
        if (!dynamics_.solve(mode_)) return failure();
        guarded_since_ = phase_age_;
        guards_.begin(mode_);
        stepper_.restart(dynamics_.state().pack());
        return std::nullopt;
    }

    Trajectory& trajectory_;
    const Structure& structure_;
    double duration_;
    Mode mode_;
    Dynamics dynamics_;
    Guards guards_;
    Dop853 stepper_;
    double t_ = 0;
    double next_length_ = 0;
    int retakes_ = 0;
    /// Kept apart from `t_`, which may be too large to change in a very short phase.
    double phase_age_ = 0;
    /// The age at which the guards were last set.
    double guarded_since_ = 0;
    State phase_start_;
    std::vector<Mode> barred_;
};

}  // namespace

Trajectory simulate(std::shared_ptr<const Model> model, double duration, const std::stop_token& stop) {
    Trajectory trajectory;
    trajectory.structure = model->structure();
    trajectory.model = std::move(model);
    if (!fits_engine(trajectory.structure)) {
        throw std::length_error(
            "the model has more coordinates, rows, frictions or terminal events than the engine has room for");
    }
    trajectory.steps = StepRecord(trajectory.structure);
    Simulation(trajectory, duration).run(stop);
    return trajectory;
}

}  // namespace spinlab
