#include "app/window/picture/camera.hpp"

#include <QtMath>

namespace spinlab::window {

Lens::Lens(const Camera& camera, const Quaternion& lean, QSize size) : camera_(camera), size_(size.expandedTo({1, 1})) {
    const double azimuth = qDegreesToRadians(camera.azimuth);
    const double elevation = qDegreesToRadians(camera.elevation);
    const Vector3 back(std::cos(elevation) * std::cos(azimuth), std::cos(elevation) * std::sin(azimuth),
                       std::sin(elevation));
    const Vector3 side(-std::sin(azimuth), std::cos(azimuth), 0);
    axes_.row(0) = lean.conjugate() * side;
    axes_.row(1) = lean.conjugate() * back.cross(side);
    axes_.row(2) = lean.conjugate() * back;
}

Lens::Lens(const Camera& camera, const Stage& stage, QSize size) : Lens(camera, stage.lean, size) {
    if (stage.is_planar) remoteness_ = 100;
    view_tangent_ /= remoteness_;
}

double Lens::pixel_at(const Vector3& point) const {
    const double depth = remoteness_ * camera_.distance - backward().dot(point - camera_.target);
    return std::max(depth, 0.02 * camera_.distance) * 2 * view_tangent_ / size_.height();
}

QPointF Lens::project(const Vector3& point) const {
    const Vector3 seen = (axes_ * (point - camera_.target) / pixel_at(point)).cwiseMax(-1e6).cwiseMin(1e6);
    return {size_.width() / 2.0 + seen.x(), size_.height() / 2.0 - seen.y()};
}

QMatrix4x4 Lens::to_clip() const {
    QMatrix4x4 view;
    for (int row = 0; row < 3; ++row) {
        for (int column = 0; column < 3; ++column) view(row, column) = static_cast<float>(axes_(row, column));
    }
    const auto eye = static_cast<float>(remoteness_);
    view(2, 3) = -eye;
    QMatrix4x4 projection;
    projection.perspective(static_cast<float>(qRadiansToDegrees(2 * std::atan(view_tangent_))),
                           static_cast<float>(size_.width()) / static_cast<float>(size_.height()),
                           remoteness_ > 1 ? eye / 2 : 0.1F, 199 + eye);
    return projection * view;
}

// In the camera's axes, with the eye at (c, D), a point is inside the right edge if x − c ≤ k (D − z), where k is that
// edge's tangent, and likewise for the others. Each pair of edges gives a least D, and then a range for c.
Camera Lens::fitted(std::span<const Vector3> points, const QMargins& margins) const {
    if (points.empty()) return camera_;
    const double per_pixel = 2 * view_tangent_ / size_.height();
    const Eigen::Array2d half(size_.width() / 2.0, size_.height() / 2.0);
    const auto edges = [&](int across, int upward) {
        return (half - Eigen::Array2d(across, upward).min(0.85 * half)).eval();
    };
    const Eigen::Array2d high = per_pixel * edges(margins.right(), margins.top());
    const Eigen::Array2d low = per_pixel * edges(margins.left(), margins.bottom());
    Eigen::Array2d past_high = Eigen::Array2d::Constant(-std::numeric_limits<double>::infinity());
    Eigen::Array2d past_low = past_high;
    Eigen::AlignedBox1d depths;
    for (const Vector3& point : points) {
        const Vector3 seen = axes_ * point;
        past_high = past_high.max(seen.head<2>().array() + high * seen.z());
        past_low = past_low.max(-seen.head<2>().array() + low * seen.z());
        depths.extend(seen.tail<1>());
    }
    const double eye =
        std::max(((past_high + past_low) / (high + low)).maxCoeff(), depths.max()[0] + depths.sizes()[0] / 2);
    const Eigen::Array2d centre = (past_high - high * eye + low * eye - past_low) / 2;
    Camera camera = camera_;
    camera.target = axes_.transpose() * Vector3(centre.x(), centre.y(), depths.center()[0]);
    camera.distance = std::max((eye - depths.center()[0]) / remoteness_, 1e-9);
    return camera;
}

}  // namespace spinlab::window
