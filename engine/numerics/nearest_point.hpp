#pragma once

#include <Eigen/Core>
#include <optional>
#include <span>

namespace spinlab {

/// The points z with normal · z ≥ least. One that falls short by no more than `slack` counts as inside.
struct HalfSpace {
    Eigen::VectorXd normal;
    double least = 0;
    double slack = 0;
};

/// The point of all the half-spaces that lies nearest to the origin, if they have any in common. Their normals should
/// be of about the length 1.
[[nodiscard]] std::optional<Eigen::VectorXd> nearest_point(std::span<const HalfSpace> half_spaces,
                                                           Eigen::Index dimension);

}  // namespace spinlab
