#pragma once

// When bodies of two islands come near each other. Time advances by as much as their distance is sure to last. That
// looks only backward, so the answer does not depend on how long the run is.

#include "scenes/mechanisms/motion/leg_record.hpp"

namespace spinlab::mechanism {

/// Whether two bodies that could touch are near enough to be moved together.
[[nodiscard]] bool are_near(const Assembly& assembly, int one, int other, const Frame& frame);

[[nodiscard]] bool may_come_near(const LegModel& one, const LegModel& other);

/// The paths of one leg's bodies.
class Paths {
public:
    /// The leg must outlive it.
    explicit Paths(const LegTrajectory& leg);

    /// Within the time that both legs cover.
    [[nodiscard]] double first_approach(const Paths& other) const;

private:
    /// One body in one step.
    struct Piece {
        /// Of x, y and the angle.
        std::array<Vector3, dense_term_count> terms;
        /// Bounds on how fast its centre strays from a parabola, and on how fast turning moves its outline.
        double straying = 0;
        double swinging = 0;
    };
    struct Path {
        int body = 0;
        /// It holds the body throughout, with room to spare.
        Eigen::AlignedBox2d box;
        std::vector<Piece> pieces;
    };
    struct Moment;

    [[nodiscard]] Moment moment(const Path& path, std::size_t step, double t) const;
    [[nodiscard]] double first_approach(const Path& own, const Paths& others, const Path& other, double until) const;

    const LegTrajectory& leg_;
    std::vector<Path> paths_;
};

}  // namespace spinlab::mechanism
