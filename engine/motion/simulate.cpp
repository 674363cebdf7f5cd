#include "engine/motion/simulate.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>
#include <variant>

#include "engine/contacts/mode_choice.hpp"
#include "engine/contacts/planar_slip.hpp"
#include "engine/motion/dead_centre.hpp"
#include "engine/motion/energy_audit.hpp"
#include "engine/motion/event_names.hpp"
#include "engine/motion/first_integrals.hpp"
#include "engine/motion/guards.hpp"
#include "engine/motion/step_control.hpp"

namespace spinlab {
namespace {

constexpr std::size_t most_polynomials = 4096;

template <typename Size>
bool fits_engine(const Structure& structure) {
    const auto is_row = [](int row) { return row >= 0 && (row < row_capacity || !Size::is_fixed); };
    const auto has_rows = [&](const Friction& friction) {
        return is_row(friction.row) && is_row(friction.row + (friction.planar ? 1 : 0)) &&
               is_row(friction.load_row.value_or(0)) && (Size::is_fixed || !friction.planar);
    };
    const bool has_room = std::ssize(structure.positions) <= capacity && std::ssize(structure.velocities) <= capacity &&
                          std::ssize(structure.frictions) <= max_frictions;
    return (has_room || !Size::is_fixed) && std::ssize(structure.terminal_events) <= max_terminal_events &&
           std::ranges::all_of(structure.frictions, has_rows) &&
           std::ranges::all_of(structure.constraints, is_row, &Constraint::row);
}

/// Leaves `dynamics` at the start.
template <typename Size>
BasicState<Size> typical_sizes(BasicDynamics<Size>& dynamics, const Leg<Size>& leg) {
    const Structure& structure = dynamics.structure();
    BasicState<Size> start = structure.gather<Size>(&Coordinate::start);
    start.heat = leg.heat;
    start.work = leg.work;
    dynamics.move_to(start);
    BasicState<Size> sizes = structure.gather<Size>(&Coordinate::size, 1);
    sizes.heat = sizes.work = kinetic_energy(dynamics, sizes);
    return sizes;
}

/// The padding of a packed state needs a size too.
template <typename Size>
typename Size::Packed packed_sizes(const BasicState<Size>& sizes) {
    const typename Size::Packed packed = sizes.pack();
    return (packed.array() > 0).select(packed, 1);
}

template <typename Size>
class Simulation {
public:
    using Packed = typename Size::Packed;
    using RowSet = typename Size::RowSet;

    Simulation(BasicTrajectory<Size>& trajectory, const Leg<Size>& leg)
        : trajectory_(trajectory),
          structure_(trajectory.structure),
          leg_(leg),
          mode_(BasicMode<Size>::apart(structure_)),
          dynamics_(*trajectory.model, structure_),
          guards_(dynamics_),
          sizes_(typical_sizes(dynamics_, leg)),
          stepper_(dynamics_, mode_, packed_sizes(sizes_)),
          t_(leg.start),
          phase_start_(dynamics_.state()) {}

    void run(const std::stop_token& stop) {
        std::optional<Ending> ending = change_mode(std::nullopt);
        if (!ending) ending = terminal_event_within(0);
        while (!ending) {
            if (t_ >= leg_.end && !(leg_.supervisor && trajectory_.steps.empty()))
                ending = Ending::duration_reached;
            else if (stop.stop_requested())
                ending = Ending::cancelled;
            else if (trajectory_.steps.size() >= leg_.most_steps)
                ending = leg_.supervisor ? Ending::interrupted : Ending::too_many_steps;
            else if (!leg_.supervisor && event_count_ > max_events)
                ending = Ending::too_many_events;
            else
                ending = advance();
        }
        if (trajectory_.phases.empty()) trajectory_.phases.push_back({t_, mode_});
        const std::size_t last_phase = trajectory_.phases.size() - 1;
        if (trajectory_.steps.empty() || trajectory_.steps.back().phase != last_phase) {
            trajectory_.steps.add(t_, last_phase, BasicDenseStep<Packed>::constant(phase_start_.pack()));
        }
        trajectory_.last_state = dynamics_.state();
        trajectory_.start = leg_.start;
        trajectory_.end = t_;
        trajectory_.ending = *ending;
        if constexpr (!Size::is_fixed) prepare_handover();
    }

private:
    /// Leaves a sound state for the next model, however this one has ended.
    void prepare_handover() {
        const bool is_regular =
            trajectory_.ending == Ending::interrupted || trajectory_.ending == Ending::duration_reached;
        // Two contacts may have run into one, as when a body slides off an edge.
        dynamics_.review_redundancy();
        trajectory_.last_state = is_regular && undo_drift() ? dynamics_.state() : reached_;
        trajectory_.next_step = trajectory_.steps.size() >= leg_.most_steps ? next_length_ : first_length();
        trajectory_.steps.shrink_to_fit();
    }

    /// The next change is likely to come about as soon as the last.
    [[nodiscard]] double first_length() const {
        if (!leg_.supervisor) return leg_.end;
        const double typical = structure_.typical_time();
        if (trajectory_.steps.empty()) return leg_.first_step > 0 ? leg_.first_step : 30 * typical;
        return std::clamp(10 * phase_age_, typical / 10, 30 * typical);
    }

    /// A guard's decision must stand clear of the errors of many steps. A linkage has no guards, and needs only ten
    /// digits of the motion that it really has, which may be far slower than the typical one.
    [[nodiscard]] double allowed_error() const {
        if (Size::is_fixed || guards_.are_any()) return Size::step_error;
        const double pace = dynamics_.state().u.cwiseQuotient(sizes_.u).cwiseAbs().maxCoeff();
        return std::clamp(pace * tolerance::drift, Size::step_error, tolerance::drift);
    }

    [[nodiscard]] double time_to_next_switch() const {
        const auto next = std::ranges::upper_bound(structure_.switching_times, t_ * (1 + tolerance::noise));
        return next == structure_.switching_times.end() ? std::numeric_limits<double>::infinity() : *next - t_;
    }

    std::optional<Ending> advance() {
        double length = leg_.supervisor ? next_length_ : std::min(next_length_, leg_.end - t_);
        if constexpr (Size::is_fixed) {
            const SteeringAdvice advice = steer_before_step(dynamics_, mode_, phase_age_);
            if (advice.changed) return begin_phase();
            length = std::min({length, advice.longest_step, time_to_next_switch()});
            // The error of a step does not show the rounding of an acceleration, which moves a body off its floor.
            if (structure_.has_turning_rows && mode_.closed.any())
                length = std::min(length, 100 * structure_.typical_time());
        }
        const bool is_bridge = takes_bridge();
        const std::optional<double> next_length =
            is_bridge ? step_.length / 4 : stepper_.take_step(length, allowed_error(), phase_age_);
        if (!next_length) return stall();
        next_length_ = *next_length;
        if (!is_bridge && leg_.supervisor && leg_.supervisor->is_too_long(step_)) return retake_step(step_.length / 4);
        const auto crossing = guards_.search(step_);
        if (crossing && !std::isfinite(crossing->offset)) return stall();
        const bool too_early = crossing && crossing->offset > 0 && crossing->offset < tolerance::minor * step_.length;
        if (too_early && ++retakes_ <= 2) return retake_step(4 * crossing->offset);
        retakes_ = 0;
        if (is_bridge) trajectory_.bridges.push_back(trajectory_.steps.size());
        return keep_step(crossing);
    }

    /// As far as the crossing, an interruption or the leg's end, whichever is first.
    std::optional<Ending> keep_step(const std::optional<Crossing>& crossing) {
        const double remaining = leg_.end - t_;
        const double reach = crossing ? crossing->offset : step_.length;
        const double interruption =
            leg_.supervisor ? leg_.supervisor->interruption(step_, mode_, reach).value_or(-1) : -1;
        const double until = interruption < 0 ? reach : interruption;
        trajectory_.steps.add(t_, trajectory_.phases.size() - 1, step_);
        const bool is_cut = until > remaining;
        const double taken = std::min(until, remaining);
        const bool is_stopped = leg_.supervisor && !leg_.supervisor->goes_on_after(trajectory_, taken);
        t_ = taken == remaining ? leg_.end : std::min(t_ + taken, leg_.end);
        phase_age_ += taken;
        if (leg_.rattle) leg_.rattle->wait(taken / structure_.typical_time());
        dynamics_.move_to_packed(taken < step_.length ? step_.at(taken) : stepper_.state());
        if (leg_.supervisor) reached_ = dynamics_.state();
        if (is_cut) return Ending::duration_reached;
        if (interruption >= 0 || is_stopped) return Ending::interrupted;
        if (!crossing) return go_on();
        // What happens in the instant in which the run ends is no part of it.
        const auto ending = terminal_event_within(tolerance::drift * structure_.length);
        return ending ? ending : respond(*crossing);
    }

    void limit_next_step() {
        if constexpr (!Size::is_fixed) {
            const DeadCentreWatch::Advice advice = dead_centres_.look_ahead(dynamics_, mode_);
            next_length_ = std::min({next_length_, guards_.longest_step(), advice.longest_step});
            bridge_span_ = advice.span;
        }
    }

    bool takes_bridge() {
        if constexpr (!Size::is_fixed) {
            const auto span = std::exchange(bridge_span_, std::nullopt);
            if (!span) return false;
            const auto across = bridge(dynamics_, mode_, *span, packed_sizes(sizes_));
            if (across) stepper_.adopt(*across);
            dynamics_.move_to_packed(stepper_.state());
            return across.has_value();
        }
        return false;
    }

    /// Readies the next step in the same mode.
    std::optional<Ending> go_on() {
        if constexpr (!Size::is_fixed) {
            dynamics_.review_redundancy();
            if (!dynamics_.solve(mode_)) return failure();
            if (!dynamics_.is_determined()) return dead_end();
            if (has_racing_part()) return Ending::unresolved;
            limit_next_step();
        }
        if (has_drifted(Size::is_fixed ? mode_.closed : dynamics_.held_rows(mode_), Size::step_error)) {
            if (!undo_drift()) return Ending::unresolved;
            stepper_.restart(dynamics_.state().pack());
        }
        if constexpr (Size::is_fixed) {
            if (step_.length < tolerance::cancelled * t_ && dynamics_.solve(mode_) && dynamics_.jams())
                return failure();
            if (!structure_.near_separatrix) return std::nullopt;
            const auto kept = on_first_integrals(*trajectory_.model, stepper_.state());
            if (!kept) return Ending::unresolved;
            if (*kept != stepper_.state()) stepper_.restart(*kept);
        }
        return std::nullopt;
    }

    /// False if that takes energy.
    [[nodiscard]] bool undo_drift() { return audit_.is_negligible(dynamics_.project(mode_).cwiseAbs().maxCoeff()); }

    /// Near a dead centre, a massless part moves ever faster than the masses that drive it, and the accuracy goes.
    [[nodiscard]] bool has_racing_part() const {
        Vector2 fastest(1, 0);
        for (int j = 0; const Coordinate& velocity : structure_.velocities) {
            double& among_its_like = fastest[dynamics_.equations().inertias()[j] == 0 ? 1 : 0];
            among_its_like = std::max(among_its_like, std::abs(dynamics_.state().u[j++]) / velocity.size);
        }
        constexpr double racing = 200;
        return fastest[1] > racing * fastest[0] && next_length_ * racing < structure_.typical_time() / racing;
    }

    [[nodiscard]] Ending failure() const { return dynamics_.jams() ? Ending::no_consistent_mode : Ending::unresolved; }

    /// When no mode is consistent.
    [[nodiscard]] Ending dead_end() {
        const auto loose = dynamics_.undetermined_velocity();
        trajectory_.undetermined_velocity = loose.value_or(0);
        return loose ? Ending::undetermined : failure();
    }

    Ending stall() {
        dynamics_.move_to_packed(stepper_.state());
        std::ignore = dynamics_.solve(mode_);
        return failure();
    }

    /// The dense output has the rounding of the whole step, which would swamp an event at its very start.
    std::optional<Ending> retake_step(double length) {
        dynamics_.move_to_packed(step_.terms[0]);
        if (!dynamics_.solve(mode_)) return Ending::unresolved;
        guards_.begin(mode_);
        stepper_.restart(step_.terms[0]);
        next_length_ = length;
        return std::nullopt;
    }

    [[nodiscard]] bool has_drifted(const RowSet& held, double allowed) const {
        for (int row = 0; row < dynamics_.row_count(); ++row) {
            if (held[row] && (std::abs(dynamics_.equations().gap[row]) > allowed * structure_.length ||
                              std::abs(dynamics_.rates()[row]) > allowed * dynamics_.rate_size(row)))
                return true;
        }
        return false;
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
        if constexpr (Size::is_fixed) {
            if (crossing.kind == Guard::Kind::sideways_slip) {
                const double straying_time = phase_age_ - guarded_since_;
                if (realign(dynamics_, mode_, crossing.index, straying_time)) {
                    next_length_ = std::min(next_length_, 4 * straying_time);
                    return resume();
                }
            }
            if (only_turns(crossing)) {
                mode_.frictions[crossing.index].steering = Steering::slip;
                return begin_phase();
            }
        }
        if (Size::is_fixed && !structure_.has_turning_rows) return change_mode(crossing);
        // What the mode has held must count as at rest, whatever the step's error has made of it. That shifts the
        // forces, so a small model looks again for where they reach their limit.
        const bool looks_again = Size::is_fixed && is_force(crossing.kind) && phase_age_ > guarded_since_ &&
                                 has_drifted(dynamics_.held_rows(mode_), tolerance::rounding);
        if (!undo_drift()) return Ending::unresolved;
        if (!looks_again) return change_mode(crossing);
        next_length_ = tolerance::minor * step_.length;
        return resume();
    }

    /// A slip measured along the push also changes sign when the push swings round.
    [[nodiscard]] bool only_turns(const Crossing& crossing) const {
        if (crossing.kind != Guard::Kind::slip_end)
            return crossing.kind == Guard::Kind::sideways_slip || crossing.kind == Guard::Kind::slip_revival;
        const Friction& friction = structure_.frictions[crossing.index];
        return friction.planar &&
               along(friction, dynamics_.rates()).norm() > 4 * tolerance::slight * dynamics_.slip_size(crossing.index);
    }

    std::optional<Ending> change_mode(const std::optional<Crossing>& crossing) {
        if (phase_age_ > 0)
            barred_.clear();
        else if (crossing)
            barred_.push_back(mode_);

        const RowSet met = crossing ? rows_met_at(*crossing) : rows_that_start_closed();
        const RowSet touching = touching_rows() | met;
        RowSet struck;
        bool is_impact = collides(dynamics_, touching & open_rows());
        if (leg_.rattle && !is_impact) leg_.rattle->note(touching.count());
        const auto ended =
            crossing && crossing->kind == Guard::Kind::slip_end ? std::optional(crossing->index) : std::nullopt;
        const auto outcome = next_mode(crossing, touching, is_impact, struck);
        const auto* chosen = std::get_if<BasicMode<Size>>(&outcome);
        if (!chosen) {
            if (!crossing) phase_start_ = dynamics_.state();
            return std::get<Ending>(outcome);
        }
        if constexpr (Size::is_fixed)
            report_change(structure_, crossing ? &mode_ : nullptr, *chosen, is_impact ? met : RowSet(), t_,
                          trajectory_.events);
        mode_ = *chosen;
        close_gaps(met);
        steer_slips(ended);
        // A rebound lasts about as long as the flight before it.
        next_length_ = (struck & open_rows()).any() && phase_age_ > 0 ? 3 * phase_age_ : first_length();
        return begin_phase();
    }

    /// After the impacts that are due. Where friction jams, the way out is one more impact.
    std::variant<BasicMode<Size>, Ending> next_mode(const std::optional<Crossing>& crossing, const RowSet& touching,
                                                    bool& is_impact, RowSet& struck) {
        for (int jams = 0;; ++jams, is_impact = true) {
            if (const auto ending = is_impact ? strike(touching, struck) : std::nullopt) return *ending;
            if (leg_.rattle && leg_.rattle->is_crowd()) return Ending::crowded;
            if (auto chosen = mode_after(is_impact ? std::nullopt : crossing, touching)) return std::move(*chosen);
            const Ending reason = dead_end();
            if (jams == std::ssize(structure_.frictions) || !ends_jam(touching)) return reason;
        }
    }

    /// `failure` is the crossing that has ended the present mode, unless an impact has.
    std::optional<BasicMode<Size>> mode_after(const std::optional<Crossing>& failure, const RowSet& touching) {
        const bool has_stopped = failure && failure->kind == Guard::Kind::slip_end;
        const ContactProblem<Size> problem =
            problem_of_motion(dynamics_, touching, has_stopped ? std::optional(failure->index) : std::nullopt);
        if (!failure || !refutes_mode(*failure, problem)) return choose_mode(problem, {nullptr, barred_});
        return choose_mode(problem, {&mode_, barred_, cure_for(*failure)});
    }

    [[nodiscard]] std::optional<ModeChange> cure_for(const Crossing& failure) {
        if (failure.kind == Guard::Kind::touch) return ModeChange{ModeChange::Kind::close, failure.index};
        if (failure.kind == Guard::Kind::release) return ModeChange{ModeChange::Kind::open, failure.index};
        if (failure.kind == Guard::Kind::slip_end) return ModeChange{ModeChange::Kind::hold, failure.index};
        if (failure.kind == Guard::Kind::side_change) return ModeChange{ModeChange::Kind::change_side, failure.index};
        if (Size::is_fixed || failure.kind != Guard::Kind::overload || !dynamics_.solve(mode_)) return std::nullopt;
        return ModeChange{ModeChange::Kind::slip, failure.index,
                          -dynamics_.solution().force[structure_.frictions[failure.index].row]};
    }

    bool ends_jam([[maybe_unused]] const RowSet& touching) {
        if constexpr (!Size::is_fixed) return end_jammed_slip(dynamics_, touching);
        return false;
    }

    [[nodiscard]] RowSet open_rows() const {
        RowSet open;
        for (const Constraint& constraint : structure_.constraints)
            open.set(constraint.row, !mode_.closed[constraint.row]);
        return open;
    }

    /// Nothing need be wrong with the mode if a hop has turned into a real flight, or if a step's error has made a gap
    /// seem to close or redundant rows disagree. To give it up then would make some contact slip or part for no reason.
    [[nodiscard]] static bool refutes_mode(const Crossing& crossing, const ContactProblem<Size>& problem) {
        if (crossing.kind == Guard::Kind::touch) return Size::is_fixed || problem.undecided[crossing.index];
        return crossing.kind != Guard::Kind::hop_end && crossing.kind != Guard::Kind::conflict &&
               crossing.kind != Guard::Kind::unlocking;
    }

    /// Closing the last of a gap stands for the small fall and the landing that would have come, which make heat.
    void close_gaps(const RowSet& met) {
        const Vector2 made = dynamics_.project(mode_, met);
        if (made.isZero(0)) return;
        BasicState<Size> state = dynamics_.state();
        state.heat += made[0];
        state.work += made[1];
        dynamics_.move_to(state);
    }

    /// Only a small model has slips that can turn. `ended` is the friction whose slip has just ended.
    void steer_slips([[maybe_unused]] std::optional<int> ended) {
        if constexpr (Size::is_fixed) {
            if (dynamics_.solve(mode_)) steer_at_start(dynamics_, mode_);
            // What is left of a slip that has ended must not steer the next one.
            if (ended) std::ignore = realign(dynamics_, mode_, *ended, std::numeric_limits<double>::infinity());
        }
    }

    /// Applies the impacts of this instant, and adds the rows that were run into to `struck`.
    std::optional<Ending> strike(const RowSet& touching, RowSet& struck) {
        const BasicState<Size> before = dynamics_.state();
        auto impact = apply_impacts(dynamics_, touching, leg_.rattle);
        if (!impact) return failure();
        if (!audit_.balances_since(before)) return Ending::unresolved;
        impact->t = t_;
        event_count_ += std::max(impact->count - 1, 0);
        struck |= impact->struck;
        if (leg_.supervisor) {
            trajectory_.impacts.push_back(*impact);
            reached_ = dynamics_.state();
        }
        barred_.clear();
        return std::nullopt;
    }

    [[nodiscard]] static RowSet rows_met_at(const Crossing& crossing) {
        return crossing.kind == Guard::Kind::touch ? RowSet().set(crossing.index) : RowSet();
    }

    [[nodiscard]] RowSet rows_that_start_closed() const {
        RowSet rows;
        for (const Constraint& constraint : structure_.constraints) {
            const int row = constraint.row;
            const double gap = dynamics_.equations().gap[row];
            rows.set(row, constraint.one_sided && gap > tolerance::drift * structure_.length &&
                              gap <= structure_.start_gap &&
                              dynamics_.rates()[row] <= tolerance::noise * dynamics_.rate_size(row));
        }
        return rows;
    }

    [[nodiscard]] RowSet touching_rows() const {
        RowSet touching;
        for (const Constraint& constraint : structure_.constraints) {
            const int row = constraint.row;
            touching.set(
                row, constraint.one_sided && (mode_.closed[row] || mode_.locked[row] ||
                                              dynamics_.equations().gap[row] <= tolerance::drift * structure_.length));
        }
        return touching;
    }

    std::optional<Ending> begin_phase() {
        phase_age_ = 0;
        ++event_count_;
        phase_start_ = dynamics_.state();
        trajectory_.phases.push_back({t_, mode_});
        return resume();
    }

    std::optional<Ending> resume() {
        if (!dynamics_.solve(mode_)) return failure();
        guarded_since_ = phase_age_;
        guards_.begin(mode_);
        dead_centres_.forget();
        limit_next_step();
        stepper_.restart(dynamics_.state().pack());
        return std::nullopt;
    }

    BasicTrajectory<Size>& trajectory_;
    const Structure& structure_;
    const Leg<Size>& leg_;
    BasicMode<Size> mode_;
    BasicDynamics<Size> dynamics_;
    Guards<Size> guards_;
    DeadCentreWatch dead_centres_;
    std::optional<double> bridge_span_;
    BasicState<Size> sizes_;
    EnergyAudit<Size> audit_{dynamics_, sizes_.heat};
    StepControl<Size> stepper_;
    const BasicDenseStep<Packed>& step_ = stepper_.last_step();
    double t_;
    int event_count_ = 0;
    double next_length_ = 0;
    int retakes_ = 0;
    /// Kept apart from `t_`, which may be too large to change in a very short phase.
    double phase_age_ = 0;
    /// The age at which the guards were last set.
    double guarded_since_ = 0;
    BasicState<Size> phase_start_;
    /// The state at `t_`. Only a supervised leg keeps it, to go on from after a failure.
    BasicState<Size> reached_ = phase_start_;
    std::vector<BasicMode<Size>> barred_;
};

}  // namespace

template <typename Size>
BasicTrajectory<Size> simulate(std::shared_ptr<const BasicModel<Size>> model, const Leg<Size>& leg,
                               const std::stop_token& stop) {
    BasicTrajectory<Size> trajectory;
    trajectory.structure = model->structure();
    trajectory.model = std::move(model);
    if (!fits_engine<Size>(trajectory.structure)) {
        throw std::length_error(
            "the model has more coordinates, rows, frictions or terminal events than the engine has room for");
    }
    trajectory.steps = BasicStepRecord<Size>(trajectory.structure, most_polynomials);
    Simulation<Size>(trajectory, leg).run(stop);
    return trajectory;
}

template Trajectory simulate(std::shared_ptr<const Model>, const Leg<Small>&, const std::stop_token&);
template BasicTrajectory<Large> simulate(std::shared_ptr<const BasicModel<Large>>, const Leg<Large>&,
                                         const std::stop_token&);

}  // namespace spinlab
