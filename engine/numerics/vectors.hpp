#pragma once

#include <Eigen/Core>
#include <algorithm>

namespace spinlab {

/// The most positions or velocities, and the most rows, that a small model may have. Unused entries stay zero: a fixed
/// size needs no allocation, and its loops become vector instructions.
inline constexpr int capacity = 8;
inline constexpr int row_capacity = 10;

using Vector = Eigen::Matrix<double, capacity, 1>;
using Matrix = Eigen::Matrix<double, capacity, capacity>;
using ByRow = Eigen::Matrix<double, row_capacity, 1>;
using RowMatrix = Eigen::Matrix<double, row_capacity, capacity, Eigen::RowMajor>;
using Vector2 = Eigen::Vector2d;
using Vector3 = Eigen::Vector3d;

/// The integrator works on blocks of this many numbers, so what it integrates is padded with zeros to fill them.
inline constexpr int block_length = 6;
[[nodiscard]] constexpr Eigen::Index packed_length(Eigen::Index count) {
    return (count + block_length - 1) / block_length * block_length;
}

/// Fills a whole vector. For a few numbers whose count is set at run time, this takes half of Eigen's time.
template <typename Dense>
void copy_into(Dense& vector, const double* first) {
    std::copy_n(first, vector.size(), vector.data());
}

/// What is integrated for a small model: positions, velocities, heat and work.
using PackedState = Eigen::Matrix<double, packed_length(2 * capacity + 2), 1>;

}  // namespace spinlab
