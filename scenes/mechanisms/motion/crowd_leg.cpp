#include "scenes/mechanisms/motion/crowd_leg.hpp"

#include <algorithm>

#include "engine/dynamics/dynamics.hpp"
#include "engine/model/tolerances.hpp"
#include "scenes/mechanisms/motion/formula_faults.hpp"
#include "scenes/mechanisms/motion/jam.hpp"
#include "scenes/mechanisms/motion/near_sites.hpp"
#include "scenes/mechanisms/motion/short_step.hpp"
#include "scenes/run.hpp"

namespace spinlab::mechanism {
namespace {

constexpr std::size_t steps_in_leg = 64;
/// The sites are chosen for about this many steps at the present speeds.
constexpr double steps_ahead = 8;
/// Before a crowd is exact again, its errors are halved in each of this many steps.
constexpr int refining_steps = 18;

double smallest_body(const Assembly& assembly, const Situation& situation) {
    double size = situation.length;
    for (const int body : situation.bodies) {
        if (const double reach = assembly.solid_of(body).reach; reach > 0) size = std::min(size, reach);
    }
    return size;
}

bool have_same_grips(const BasicMode<Large>& one, const BasicMode<Large>& other) {
    return one.closed == other.closed &&
           std::ranges::equal(one.frictions, other.frictions, {}, &FrictionMode::grip, &FrictionMode::grip);
}

class CrowdRun {
public:
    CrowdRun(const Assembly& assembly, Situation situation, std::span<GateWatch> gates)
        : assembly_(assembly),
          crowd_(*situation.crowd),
          size_(smallest_body(assembly, situation)),
          travels_(assembly.bodies.size()),
          gates_(gates) {
        const double step = crowd_.next_step > 0 ? crowd_.next_step : travel_in_step * size_ / situation.speed;
        for (const int body : situation.bodies) {
            const Solid& solid = assembly.solid_of(body);
            travels_[body] = steps_ahead * step * speed_of_outline(solid, situation.frame[body]) +
                             3 * travel_in_step * (solid.reach > 0 ? solid.reach : size_);
        }
        find_near_sites(assembly, situation, travels_, 2 * deepest_overlap * size_);
        situation.crowd.reset();
        const Situation before = situation;
        model_ = std::make_shared<const LegModel>(assembly, std::move(situation), true);
        const CrowdState start = first_state(before);
        steps_.total_energy = model_->total_energy(start) + start.stored;
        steps_.stored = {start.stored};
        stepper_.emplace(*model_, size_, start, crowd_.stiffness, steps_.total_energy);
        boundaries_ = boundaries_of(*model_);
        path_ = {.model = model_,
                 .structure = model_->layout(),
                 .steps = {model_->layout(), steps_in_leg, 2},
                 .start = before.frame.t,
                 .end = before.frame.t,
                 .ending = Ending::interrupted,
                 .last_state = start};
    }

    CrowdLeg run(double next_switch, double horizon) && {
        longest_ = crowd_.next_step > 0 ? crowd_.next_step : never;
        while (take_step(next_switch, horizon) && path_.steps.size() < steps_in_leg) {
        }
        if (path_.steps.empty()) return {.failure = failure_};
        Situation next = model_->situation_at(path_.last_state, path_.end);
        const CrowdState& last = stepper_->state();
        for (std::size_t i = 0; i < next.touches.size(); ++i) next.touches[i].bearing = last.bearings[i];
        crowd_.rows = last.rows;
        crowd_.last_step = last.length;
        crowd_.stored = steps_.total_energy - model_->total_energy(path_.last_state);
        crowd_.next_step = std::min(2 * longest_, stepper_->longest_step());
        crowd_.stiffness = stepper_->stiffness() / 2;
        const bool is_ready =
            path_.ending == Ending::interrupted && steps_to_wait() <= 0 && !handover_.link && !handover_.loop;
        if (!is_ready || !make_exact(next)) next.crowd = std::move(crowd_);
        return {std::make_shared<const LegRecord>(std::move(path_), std::move(steps_)), std::move(next), handover_,
                failure_};
    }

private:
    /// With the impulses that the same rows had in the leg before.
    [[nodiscard]] CrowdState first_state(const Situation& before) const {
        const Situation& situation = model_->situation();
        CrowdState state{
            model_->first_state(), std::vector<ImpulseRow>(model_->row_count()), {}, crowd_.last_step, crowd_.stored};
        for (std::size_t i = 0; i < situation.touches.size(); ++i) {
            const Touch& touch = situation.touches[i];
            state.bearings.push_back(touch.bearing);
            if (const int row = before.touches[i].row; row >= 0 && !crowd_.rows.empty())
                std::copy_n(crowd_.rows.begin() + row, touch.row_count(), state.rows.begin() + touch.row);
        }
        return state;
    }

    /// Each change that the exact engine follows is costly in a large crowd, so that waits for longer, most of all if
    /// it moves.
    [[nodiscard]] int steps_to_wait() const {
        const auto closed = static_cast<int>(std::ranges::count(stepper_->state().bearings, Bearing::closed));
        const int patience = (2 * refining_steps) << crowd_.relapses;
        return patience +
               std::min(closed * closed / 10 - crowd_.steady_steps, closed * closed / 200 - crowd_.resting_steps);
    }

    [[nodiscard]] bool has_left_its_sites(const Frame& frame) const {
        const Situation& situation = model_->situation();
        return std::ranges::any_of(situation.bodies, [&](int body) {
            const Pose& first = situation.frame[body];
            const Pose way{first, 0, frame[body].centre - first.centre, frame[body].angle - first.angle};
            return speed_of_outline(assembly_.solid_of(body), way) > travels_[body];
        });
    }

    [[nodiscard]] const Boundary* crossed_boundary(const CrowdState& state) const {
        const auto found = std::ranges::find_if(
            boundaries_, [&](const Boundary& each) { return !(each.room_left(stepper_->frame(), state.q) >= 0); });
        return found == boundaries_.end() ? nullptr : &*found;
    }

    /// False if the leg ends. A step that reaches too far is halved, which also closes in on a boundary.
    bool take_step(double next_switch, double horizon) {
        const double usual = stepper_->longest_step();
        const double fineness = std::ldexp(1, -std::clamp(refining_steps - steps_to_wait(), 0, refining_steps));
        for (longest_ = std::min(usual, longest_);; longest_ /= 2) {
            const double left = next_switch - path_.end;
            const CrowdState& state =
                stepper_->attempt(left <= longest_ ? left : std::min(longest_, left / 2), fineness);
            if (stepper_->is_jammed() && longest_ >= usual / 10) continue;
            if (stepper_->is_jammed() && !gets_past_jam()) return false;
            const Boundary* boundary = crossed_boundary(state);
            const bool has_left = has_left_its_sites(stepper_->frame());
            if (has_left && !path_.steps.empty()) return false;
            const bool is_short = longest_ < (boundary ? tolerance::unseen : tolerance::slight) * usual;
            if (!is_short && (boundary || has_left || stepper_->is_too_long())) continue;
            return keep_step(state, state.length == left ? next_switch : path_.end + state.length, boundary, horizon) &&
                   path_.end < next_switch;
        }
    }

    bool keep_step(const CrowdState& state, double end, const Boundary* boundary, double horizon) {
        longest_ *= boundaries_.empty() ? 2 : 1.2;
        const bool goes_on = record(state, end, horizon);
        if (boundary && path_.ending == Ending::interrupted) handover_ = boundary->handover;
        return goes_on && !boundary;
    }

    /// Only a motor can ask for what is impossible. Other rows disagree by their errors, as at a dead centre.
    bool gets_past_jam() {
        failure_ = blame_for_jam(*model_, stepper_->powers());
        if (failure_.empty()) failure_ = formula_fault(*model_, stepper_->frame());
        if (failure_.empty() && !stepper_->give_way()) failure_ = reason_for(Ending::unresolved);
        return failure_.empty();
    }

    bool record(const CrowdState& state, double end, double horizon) {
        const double t = path_.end;
        BasicMode<Large> mode = stepper_->mode();
        const bool is_struck = stepper_->impact().struck.any();
        const bool has_changed =
            is_struck || (!path_.phases.empty() && !have_same_grips(mode, path_.phases.back().mode));
        const bool needs_model = needs_other_rows(*model_, mode);
        if (has_changed || path_.phases.empty()) path_.phases.push_back({t, std::move(mode)});
        if (is_struck) path_.impacts.emplace_back(stepper_->impact()).t = t;
        const bool rests = std::ranges::all_of(model_->situation().bodies, [&](int body) {
            const Pose& pose = stepper_->frame()[body];
            return pose.velocity.norm() + std::abs(pose.spin) * assembly_.solid_of(body).reach <=
                   tolerance::unseen * model_->situation().speed;
        });
        // Contacts that bear nothing may flicker in a pile that moves as one.
        const bool is_uniform =
            (state.u - stepper_->state().u).cwiseQuotient(stepper_->sizes()).isZero(tolerance::well_conditioned);
        crowd_.steady_steps = has_changed && !is_uniform ? 0 : crowd_.steady_steps + 1;
        crowd_.resting_steps = rests ? crowd_.resting_steps + 1 : 0;

        LegStep step{state.length, {stepper_->state().pack(), state.pack()}};
        step.terms[1] -= step.terms[0];
        path_.steps.add(t, path_.phases.size() - 1, step);
        steps_.forces.push_back(stepper_->forces());
        steps_.stored.push_back(state.stored);
        path_.end = std::min(end, horizon);
        path_.last_state = state;
        stepper_->accept();
        const auto snapshot = [&](double offset, bool /*with_forces*/) {
            return snapshot_in_short_step(path_, steps_, t + offset);
        };
        if (end > horizon) {
            path_.last_state = snapshot(horizon - t, false);
            path_.ending = Ending::duration_reached;
        }
        const bool gates_go_on = follow_gates(gates_, *model_, snapshot, t, path_.end - t);
        const bool are_formulas_sound =
            model_->live().count() == 0 || formula_fault(*model_, model_->frame_of(path_.last_state)).empty();
        return are_formulas_sound && gates_go_on && end <= horizon && !needs_model && !has_new_duty() &&
               steps_to_wait() > 0;
    }

    [[nodiscard]] bool has_new_duty() const {
        const std::vector<Touch>& touches = model_->situation().touches;
        for (std::size_t i = 0; i < touches.size(); ++i) {
            if (stepper_->state().bearings[i] == Bearing::closed && touches[i].ends_leg) return true;
        }
        return false;
    }

    /// Takes the last errors out of the gaps and the rates. False if that leaves an overlap, or takes more energy than
    /// there is.
    bool make_exact(Situation& next) {
        const bool rests = crowd_.resting_steps >= refining_steps;
        crowd_.steady_steps = crowd_.resting_steps = 0;
        BasicMode<Large> mode = path_.phases.back().mode;
        const CrowdState& last = stepper_->state();
        for (const Constraint& each : model_->constraints())
            mode.closed.set(each.row, !each.one_sided || last.rows[each.row].impulse > 0);
        for (std::size_t i = 0; const Friction& each : model_->layout().frictions)
            mode.frictions[i++].grip = last.rows[each.row].is_held ? Grip::holding : Grip::apart;
        BasicDynamics<Large> dynamics(*model_, model_->layout());
        dynamics.move_to(last);
        dynamics.project(mode);
        BasicState<Large> state = dynamics.state();
        if (rests && !model_->has_motor()) state.u.setZero();
        double left_over = steps_.total_energy - model_->total_energy(state);
        if (left_over < 0) left_over = model_->make_energy_total(state, steps_.total_energy);
        if (left_over < -tolerance::accuracy * model_->masses().dot(dynamics.typical_state().u.cwiseAbs2()))
            return false;
        state.heat += left_over;
        Situation exact = model_->situation_at(state, path_.end);
        for (std::size_t i = 0; Touch & touch : exact.touches) {
            const double gap = dynamics.equations().gap[touch.row];
            touch.bearing = last.bearings[i++];
            if (touch.bearing != Bearing::none && gap < -exact.touching / 2) return false;
            touch.bearing = touch.bearing != Bearing::none && gap <= exact.touching ? Bearing::closed : Bearing::none;
        }
        std::erase_if(exact.touches, [](const Touch& touch) { return touch.bearing == Bearing::none; });
        // A pile at rest has yet to close its last tiny gaps.
        if (rests) exact.rattle.allow(16 * (crowd_.relapses + 1), exact.touches.size());
        exact.relapses = crowd_.relapses + 1;
        exact.exact_since = path_.end;
        exact.next_step = 0;
        next = std::move(exact);
        return true;
    }

    const Assembly& assembly_;
    Crowd crowd_;
    double size_;
    std::vector<double> travels_;
    std::span<GateWatch> gates_;
    std::shared_ptr<const LegModel> model_;
    std::optional<ShortStepper> stepper_;
    std::vector<Boundary> boundaries_;
    LegTrajectory path_;
    LegRecord::ShortSteps steps_;
    double longest_ = never;
    Handover handover_;
    std::string failure_;
};

}  // namespace

CrowdLeg simulate_crowd(const Assembly& assembly, Situation situation, double next_switch, double horizon,
                        std::span<GateWatch> gates) {
    return CrowdRun(assembly, std::move(situation), gates).run(next_switch, horizon);
}

}  // namespace spinlab::mechanism
