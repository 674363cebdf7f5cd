#pragma once

#include "scenes/mechanisms/motion/islands.hpp"
#include "scenes/mechanisms/picture/sketch.hpp"

namespace spinlab::mechanism {

/// The picture of one run of a mechanism.
class Scenery {
public:
    /// The assembly and the motion must outlive it. `times` are close enough to draw tracks through.
    Scenery(const Assembly& assembly, const Motion& motion, const std::vector<double>& times);

    [[nodiscard]] const Stage& stage() const { return stage_; }
    /// Whether it falls off everything, sooner or later. It is counted as in `Picture::bodies`.
    [[nodiscard]] bool loses(std::size_t body) const { return exits_[body + 1] < never; }
    [[nodiscard]] Picture picture(double t) const { return draw(marks_, t, proportions_, nullptr); }
    /// With symbols of another size; see `Proportions::unit`.
    [[nodiscard]] Picture picture_at_scale(double t, double unit) const;

private:
    struct Trace {
        void add(const Vector2& place, const Vector2& velocity, Regime regime);
        /// Of a body of this size that is lost. It is 0 if no contact pushes it on its way.
        [[nodiscard]] std::size_t last_push(double size) const;

        std::vector<Vector2> places;
        std::vector<Regime> regimes;
        /// The places at which a contact changes its velocity.
        std::vector<std::size_t> pushes;
        Vector2 last_velocity = Vector2::Zero();
    };

    /// It also adds the places of each traced point to `pens`.
    [[nodiscard]] std::vector<Trace> follow_bodies(const std::vector<double>& times,
                                                   std::span<std::vector<Vector2>> pens);
    [[nodiscard]] Eigen::AlignedBox2d window_on_action(const std::vector<Trace>& traces) const;
    void follow_pens(const Frame& frame, double t, std::span<std::vector<Vector2>> pens) const;
    void add_rays(const TracedPoint& point, double end);
    void find_view(const std::vector<Trace>& traces, double end);
    void mark_slopes(int lane);
    [[nodiscard]] Picture draw(Picture picture, double t, const Proportions& proportions,
                               Reconnaissance* findings) const;

    const Assembly& assembly_;
    const Motion& motion_;
    /// For each body, when it falls out of the picture for good.
    std::vector<double> exits_;
    Eigen::AlignedBox2d view_;
    Proportions proportions_;
    Stage stage_;
    /// The lines and labels with which each picture starts.
    Picture marks_;
};

}  // namespace spinlab::mechanism
