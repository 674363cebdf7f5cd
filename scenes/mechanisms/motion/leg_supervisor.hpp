#pragma once

#include "engine/dynamics/dynamics.hpp"
#include "engine/motion/simulate.hpp"
#include "engine/numerics/crossing.hpp"
#include "scenes/mechanisms/motion/boundaries.hpp"
#include "scenes/mechanisms/motion/gate_watch.hpp"
#include "scenes/mechanisms/motion/step_motion.hpp"

namespace spinlab::mechanism {

/// Ends a leg when its model no longer fits, or when a gate ends the run.
class LegSupervisor final : public Supervisor<Large> {
public:
    LegSupervisor(const LegModel& model, std::span<GateWatch> gates);

    [[nodiscard]] bool is_too_long(const LegStep& step) override;
    [[nodiscard]] std::optional<double> interruption(const LegStep& step, const BasicMode<Large>& mode,
                                                     double reach) override;
    [[nodiscard]] bool goes_on_after(const LegTrajectory& trajectory, double taken) override;
    [[nodiscard]] bool has_interrupted() const { return end_.has_value(); }
    [[nodiscard]] const Handover& handover() const { return handover_; }

private:
    /// One of a site's margins, or else its gap, must stay on one side of a level.
    struct Limit {
        std::optional<std::size_t> margin;
        double level = 0;
        /// 1 to stay above, −1 to stay below.
        double side = 1;
        /// Crossing it is sliding off the feature's end.
        bool is_end = false;
    };
    struct WatchedSite {
        Site site;
        std::vector<Limit> limits;
    };

    /// Shortens the step to where a value first falls below zero, if it does.
    void watch(const std::function<double(double)>& value, const StepSamples& samples, const Handover& handover);
    void watch_sites(const StepMotion& motion);
    void let_corners_pass(const StepMotion& motion, const BasicMode<Large>& mode);
    void watch_boundaries(const StepMotion& motion);
    void watch_formulas(const LegStep& step);
    [[nodiscard]] SmoothFormula::Path path_of(int formula, const LegStep& step);

    const LegModel& model_;
    std::span<GateWatch> gates_;
    std::vector<WatchedSite> sites_;
    std::vector<Boundary> boundaries_;
    BasicState<Large> any_state_;
    /// For gates on forces.
    std::optional<BasicDynamics<Large>> dynamics_;
    /// How much of the present step is looked at, and how much of that is left.
    double reach_ = 0;
    std::optional<double> end_;
    Handover handover_;
};

}  // namespace spinlab::mechanism
