#include "scenes/mechanisms/motion/leg_record.hpp"
#include "scenes/mechanisms/motion/readings.hpp"

namespace spinlab::mechanism {

std::size_t LegRecord::bytes() const {
    constexpr std::size_t per_row = 300;
    constexpr std::size_t per_body = 500;
    const std::size_t rows = model().row_count();
    return sizeof(LegRecord) + sizeof(LegModel) + per_row * rows + per_body * model().situation().bodies.size() +
           path_.steps.bytes() + (short_steps_ ? sizeof(double) * rows * path_.steps.size() : 0) +
           path_.phases.size() * (sizeof(LegTrajectory::Phase) + sizeof(Impact<Large>) +
                                  sizeof(FrictionMode) * path_.structure.frictions.size());
}

Frame LegRecord::frame_at(double t) const {
    if (t <= path_.end) return model().frame_of(path_.state_at(t));
    BasicState<Large> state = path_.last_state;
    state.unpack(path_.dense_step(path_.steps.size() - 1).at(t - path_.steps.back().start));
    return model().frame_of(state);
}

LegSnapshot LegRecord::at(double t) const {
    if (short_steps_) return snapshot_in_short_step(path_, *short_steps_, t);
    const BasicState<Large> state = path_.state_at(t);
    if (!state.u.isZero(0) || model().has_motor() || model().live().count() > 0) return path_.at(t);
    const std::size_t phase = path_.steps[path_.steps.index_at(t)].phase;
    const std::scoped_lock lock(mutex_);
    if (!at_rest_ || at_rest_->first != phase ||
        at_rest_->second.q.head(state.u.size()) != state.q.head(state.u.size()))
        at_rest_.emplace(phase, path_.at(t));
    LegSnapshot now = at_rest_->second;
    static_cast<BasicState<Large>&>(now) = state;
    now.t = t;
    return now;
}

void LegRecord::read_without_forces(double t, LegSnapshot& now) const {
    if (short_steps_) {
        now = at(t);
        return;
    }
    path_.read_state(t, now);
    now.acceleration.setZero(now.u.size());
    now.force.setZero(model().row_count());
    now.t = t;
    now.mode = path_.mode_at(t);
    now.stored = 0;
}

LegSnapshot snapshot_in_short_step(const LegTrajectory& path, const LegRecord::ShortSteps& steps, double t) {
    const std::size_t index = path.steps.index_at(t);
    const LegStep step = path.dense_step(index);
    BasicState<Large> state = path.last_state;
    state.unpack(step.terms[1] / step.length);
    const Eigen::VectorXd acceleration = state.u;
    state.unpack(step.at(t - path.steps[index].start));
    double stored =
        std::lerp(steps.stored[index], steps.stored[index + 1], (t - path.steps[index].start) / step.length);
    stored += model_of(path).make_energy_total(state, steps.total_energy - stored);
    return {state, {acceleration, steps.forces[index]}, t, {}, path.mode_at(t), stored};
}

}  // namespace spinlab::mechanism
