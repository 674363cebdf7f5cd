#pragma once

#include <Eigen/Core>
#include <span>
#include <vector>

namespace spinlab {

/// The points z with normal · z ≥ least. One that falls short by no more than `slack` counts as inside.
struct HalfSpace {
    Eigen::VectorXd normal;
    double least = 0;
    double slack = 0;
};

struct NearestPoint {
    Eigen::VectorXd point;
    /// Empty if there is such a point. Otherwise these half-spaces alone already have none in common.
    std::vector<std::size_t> conflict;
};

/// The point of all the half-spaces that lies nearest to the origin. Their normals should be of about the length 1.
[[nodiscard]] NearestPoint nearest_point(std::span<const HalfSpace> half_spaces, Eigen::Index dimension);

}  // namespace spinlab
