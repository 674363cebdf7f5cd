#pragma once

#include <vector>

#include "engine/numerics/least_squares.hpp"
#include "engine/numerics/vectors.hpp"
#include "scenes/settings.hpp"

namespace spinlab {

/// A smooth curve y(x) through noisy points: a cubic spline of least squares, with as many pieces as the points
/// support. Past its ends it goes on as a parabola.
class FilmedPath {
public:
    /// Throws an InputError if they are too few, or lie on no such curve.
    explicit FilmedPath(std::span<const Vector2> points);

    [[nodiscard]] Range ends() const { return ends_; }
    [[nodiscard]] int pieces() const { return static_cast<int>(fit_.coefficients.size()) - 3; }
    [[nodiscard]] double height(double x) const { return terms_at(x, pieces(), false).dot(fit_.coefficients); }
    [[nodiscard]] double slope(double x) const { return terms_at(x, pieces(), true).dot(fit_.coefficients); }
    /// One curve for each independent way in which this one may be off, by this share of a standard error.
    [[nodiscard]] std::vector<FilmedPath> bent_by(double share) const;

private:
    [[nodiscard]] Eigen::VectorXd terms_at(double x, int pieces, bool of_slope) const;
    [[nodiscard]] LinearFit fitted(std::span<const Vector2> points, int pieces, const Eigen::VectorXd& weights) const;

    Range ends_;
    LinearFit fit_;
};

}  // namespace spinlab
