#pragma once

#include <Eigen/Core>

namespace spinlab {

/// The most positions, velocities or rows that a model may have. Unused entries stay zero: a fixed size needs no
/// allocation, and its loops become vector instructions.
inline constexpr int capacity = 8;

using Vector = Eigen::Matrix<double, capacity, 1>;
using Matrix = Eigen::Matrix<double, capacity, capacity>;
using RowMatrix = Eigen::Matrix<double, capacity, capacity, Eigen::RowMajor>;
using Vector2 = Eigen::Vector2d;
using Vector3 = Eigen::Vector3d;

/// What is integrated: positions, velocities, heat and work.
using PackedState = Eigen::Matrix<double, 2 * capacity + 2, 1>;

}  // namespace spinlab
