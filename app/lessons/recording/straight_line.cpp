#include "app/lessons/recording/straight_line.hpp"

#include "engine/numerics/least_squares.hpp"
#include "engine/numerics/trigonometry.hpp"

namespace spinlab {

std::optional<StraightLine> line_through(std::span<const Vector2> points) {
    const Eigen::Index count = std::ssize(points);
    if (count < 2) return std::nullopt;
    Eigen::MatrixX2d offsets(count, 2);
    for (Eigen::Index i = 0; i < count; ++i) offsets.row(i) = points[i];
    const Vector2 centre = offsets.colwise().mean();
    offsets.rowwise() -= centre.transpose();
    const Eigen::Matrix2d moments = offsets.transpose() * offsets;
    if (!(moments.trace() > 0) || !moments.allFinite()) return std::nullopt;
    StraightLine line{centre, direction_at(arctangent(2 * moments(0, 1), moments(0, 0) - moments(1, 1)) / 2)};

    const Eigen::VectorXd along = offsets * line.along;
    const Eigen::VectorXd across = offsets * Vector2(-line.along.y(), line.along.x());
    line.length = along.maxCoeff() - along.minCoeff();
    if (count > 2) line.angle_error = across.norm() / std::sqrt(count - 2) / along.norm();
    constexpr Eigen::Index terms = 4;
    if (count < 2 * terms) return line;
    const LinearFit curve = linear_fit(powers_of(along / line.length, terms), across);
    const double bend = (across - curve.residuals).lpNorm<Eigen::Infinity>();
    if (bend > 3 * curve.scatter) line.bend = bend;
    return line;
}

}  // namespace spinlab
