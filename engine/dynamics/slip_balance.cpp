#include "engine/dynamics/slip_balance.hpp"

#include <Eigen/LU>
#include <algorithm>
#include <cmath>

#include "engine/model/tolerances.hpp"

namespace spinlab {
namespace {

/// The inverse times the determinant.
Eigen::Matrix2d adjugate_of(const Eigen::Matrix2d& matrix) {
    return matrix.trace() * Eigen::Matrix2d::Identity() - matrix;
}

/// The smaller real part of its eigenvalues.
double weakest(const Eigen::Matrix2d& matrix) {
    const double spread = (matrix(0, 0) - matrix(1, 1)) / 2;
    return matrix.trace() / 2 - std::sqrt(std::max(spread * spread + matrix(0, 1) * matrix(1, 0), 0.0));
}

}  // namespace

bool SlipBalance::is_isotropic() const {
    const Vector3 difference(braking(0, 0) - braking(1, 1), braking(0, 1), braking(1, 0));
    return difference.lpNorm<1>() <= tolerance::rounding * std::abs(braking(0, 0));
}

std::optional<Vector2> SlipBalance::holding_share() const {
    if (!(weakest(braking) > 0)) return std::nullopt;
    const Vector2 share = braking.inverse() * push;
    return share.squaredNorm() < 1 ? std::optional(share) : std::nullopt;
}

// With A the braking and b the push, b − A d = λ d gives d = (A + λ)⁻¹ b, and λ must make that a unit vector. Above
// the pole at minus A's weakest eigenvalue, 1/|d| rises almost linearly with λ, so Newton's method takes a few steps.
// If friction cannot hold, then |d| > 1 at λ = 0, and so the root is positive: the slip grows.
std::optional<Vector2> SlipBalance::steady_direction() const {
    const double strength = push.stableNorm();
    if (!(strength > 0)) return std::nullopt;
    const Vector2 way = push / strength;
    if (is_isotropic()) return way;
    // In units of the push.
    const Eigen::Matrix2d brake = braking / strength;
    double low = holding_share() ? -weakest(brake) : std::max(0.0, -weakest(brake));
    double high = 1 + brake.norm();
    double growth = std::clamp(1 - way.dot(brake * way), low, high);
    Vector2 direction = way;
    for (int round = 0; round < 100; ++round) {
        const Eigen::Matrix2d shifted = brake + growth * Eigen::Matrix2d::Identity();
        const Vector2 unscaled = adjugate_of(shifted) * way;
        const double length = unscaled.norm();
        if (length > 0) direction = unscaled / length;
        const double shortness = shifted.determinant() / length;
        (shortness > 1 ? high : low) = growth;
        const double step = (1 - shortness) * length / (shifted.trace() - shortness * direction.dot(way));
        if (std::abs(step) <= 1e-9 * length) return (unscaled + step * way).normalized();
        growth = growth + step > low && growth + step < high ? growth + step : (low + high) / 2;
    }
    return direction;
}

// Measured in the friction that they call for, the slip is s = A⁻¹ u and the push p = A⁻¹ b. On a ball, |s| + p·s then
// falls at the steady rate 1 − p², which gives the time left, T. On any body, d = s/T + p stops the slip just then.
std::optional<Vector2> SlipBalance::arriving_share(const Vector2& slip) const {
    const std::optional<Vector2> held = holding_share();
    if (!held) return std::nullopt;
    const Vector2 way = (braking.inverse() * slip).stableNormalized();
    return *held + way * (1 - held->squaredNorm()) / (1 + held->dot(way));
}

}  // namespace spinlab
