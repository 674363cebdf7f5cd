#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "engine/contacts/impact.hpp"
#include "engine/motion/step_record.hpp"

namespace spinlab {

/// Everything about one instant. Forces and rates are indexed by the model's rows.
template <typename Size>
struct BasicSnapshot : BasicState<Size>, BasicResponse<Size> {
    double t = 0;
    typename Size::ByRow rate = zero_or_empty<typename Size::ByRow>();
    BasicMode<Size> mode;
    /// The potential energy that the overlaps of an approximate step hold.
    double stored = 0;
};
using Snapshot = BasicSnapshot<Small>;

/// The present state of `dynamics` in this mode. At a dead centre its rows do not tell the `acceleration`.
template <typename Size>
[[nodiscard]] BasicSnapshot<Size> snapshot_of(BasicDynamics<Size>& dynamics, const BasicMode<Size>& mode, double t,
                                              const typename Size::Vector* acceleration = nullptr);

/// A whole motion. It answers for any time, from any thread, at the cost of one step at most. At an event's own time it
/// gives what follows the event, and outside the run, its nearer end.
template <typename Size>
struct BasicTrajectory {
    using Mode = BasicMode<Size>;
    struct Phase {
        double start = 0;
        Mode mode;
    };

    std::shared_ptr<const BasicModel<Size>> model;
    Structure structure;
    std::vector<Phase> phases;
    BasicStepRecord<Size> steps;
    /// The numbers of the steps that cross a dead centre.
    std::vector<std::size_t> bridges;
    std::vector<Event> events;
    std::vector<Impact<Size>> impacts;
    double start = 0;
    double end = 0;
    Ending ending = Ending::duration_reached;
    /// The state at the end, from which another model can go on.
    BasicState<Size> last_state;
    /// The length of step that was to come next.
    double next_step = 0;
    /// The massless one that has ended it, if it is `undetermined`.
    int undetermined_velocity = 0;

    /// The solution across one of the `steps`.
    [[nodiscard]] BasicDenseStep<typename Size::Packed> dense_step(std::size_t index) const;
    [[nodiscard]] BasicState<Size> state_at(double t) const;
    /// The same, into a state that is used again and again.
    void read_state(double t, BasicState<Size>& state) const;
    [[nodiscard]] const Mode& mode_at(double t) const;
    [[nodiscard]] BasicSnapshot<Size> at(double t) const;
    /// Of the contact with this name. `free` if there is none.
    [[nodiscard]] Regime regime(std::string_view contact, const Mode& mode) const;
};
using Trajectory = BasicTrajectory<Small>;

}  // namespace spinlab
