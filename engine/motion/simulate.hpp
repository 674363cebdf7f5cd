#pragma once

#include <stop_token>

#include "engine/motion/trajectory.hpp"

namespace spinlab {

/// Sees each step before it is recorded, and may end the trajectory in it. That is how a model hands over to another,
/// as when two bodies meet that had no row between them.
template <typename Size>
class Supervisor {
public:
    virtual ~Supervisor() = default;
    /// Whether the step could have passed over something that the model does, so that it must be taken again.
    [[nodiscard]] virtual bool is_too_long(const BasicDenseStep<typename Size::Packed>& /*step*/) { return false; }
    /// The offset at which to end, if any. The mode holds up to the offset `reach`.
    [[nodiscard]] virtual std::optional<double> interruption(const BasicDenseStep<typename Size::Packed>& step,
                                                             const BasicMode<Size>& mode, double reach) = 0;
    /// Sees the trajectory's last step, of which the offsets up to `taken` count. False ends the trajectory there.
    [[nodiscard]] virtual bool goes_on_after(const BasicTrajectory<Size>& trajectory, double taken) = 0;
};

/// A stretch of time to simulate, and what the same run has brought with it from before.
template <typename Size>
struct Leg {
    double start = 0;
    double end = 0;
    double heat = 0;
    double work = 0;
    /// With a supervisor, the leg is interrupted after this many steps, and those steps do not depend on its end.
    std::size_t most_steps = max_steps;
    /// With 0, a length is chosen.
    double first_step = 0;
    Supervisor<Size>* supervisor = nullptr;
    /// Is kept up to date, and ends the leg when it has become a crowd's.
    Rattle* rattle = nullptr;
};

/// Finds the motion. If it cannot go on, the trajectory says why and holds all that came before.
template <typename Size>
[[nodiscard]] BasicTrajectory<Size> simulate(std::shared_ptr<const BasicModel<Size>> model, const Leg<Size>& leg,
                                             const std::stop_token& stop = {});

/// From t = 0.
[[nodiscard]] inline Trajectory simulate(std::shared_ptr<const Model> model, double duration,
                                         const std::stop_token& stop = {}) {
    return simulate<Small>(std::move(model), {.end = duration}, stop);
}

}  // namespace spinlab
