#pragma once

#include <mutex>

#include "scenes/mechanisms/motion/leg_model.hpp"

namespace spinlab::mechanism {

/// The motion in one leg. Any thread may read it.
class LegRecord {
public:
    /// What the short steps of an approximate leg add to its path, whose polynomials are straight lines.
    struct ShortSteps {
        /// By step, the mean force along each row.
        std::vector<Eigen::VectorXd> forces;
        /// The energy in the overlaps before each step, and after the last.
        std::vector<double> stored;
        double total_energy = 0;
    };

    explicit LegRecord(LegTrajectory path, std::optional<ShortSteps> steps = {})
        : path_(std::move(path)), short_steps_(std::move(steps)) {}

    [[nodiscard]] const LegTrajectory& path() const { return path_; }
    [[nodiscard]] const LegModel& model() const { return model_of(path_); }
    [[nodiscard]] bool is_approximate() const { return short_steps_.has_value(); }
    /// Roughly.
    [[nodiscard]] std::size_t bytes() const;

    /// The last step goes on beyond the end of the leg.
    [[nodiscard]] Frame frame_at(double t) const;
    [[nodiscard]] LegSnapshot at(double t) const;
    /// Several times quicker, for the columns that do not `needs_forces`.
    void read_without_forces(double t, LegSnapshot& now) const;

private:
    LegTrajectory path_;
    std::optional<ShortSteps> short_steps_;
    /// The forces of what is at rest need to be found only once in a phase.
    mutable std::mutex mutex_;
    mutable std::optional<std::pair<std::size_t, LegSnapshot>> at_rest_;
};

/// Within one short step.
[[nodiscard]] LegSnapshot snapshot_in_short_step(const LegTrajectory& path, const LegRecord::ShortSteps& steps,
                                                 double t);

}  // namespace spinlab::mechanism
