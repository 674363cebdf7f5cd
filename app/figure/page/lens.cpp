#include "app/figure/page/lens.hpp"

#include <numbers>

namespace spinlab::figure {

Lens::Lens(const Camera& camera, const Quaternion& lean, const Box& frame)
    : camera_(camera), frame_(box_at(frame.min(), frame.sizes().cwiseMax(1))) {
    const double azimuth = camera.azimuth * std::numbers::pi / 180;
    const double elevation = camera.elevation * std::numbers::pi / 180;
    const Vector3 back(std::cos(elevation) * std::cos(azimuth), std::cos(elevation) * std::sin(azimuth),
                       std::sin(elevation));
    const Vector3 side(-std::sin(azimuth), std::cos(azimuth), 0);
    axes_.row(0) = lean.conjugate() * side;
    axes_.row(1) = lean.conjugate() * back.cross(side);
    axes_.row(2) = lean.conjugate() * back;
}

Lens::Lens(const Camera& camera, const Stage& stage, const Box& frame) : Lens(camera, stage.lean, frame) {
    if (stage.is_planar) remoteness_ = 100;
    view_tangent_ /= remoteness_;
    is_flat_ = stage.is_planar && backward().y() < -0.99999;
    if (!is_flat_) return;
    axes_ << 1, 0, 0, 0, 0, 1, 0, -1, 0;
    lane_spacing_ = stage.lane_spacing;
}

Vector3 Lens::seen(const Vector3& point) const {
    if (!is_flat_) return axes_ * point;
    const double rise = lane_spacing_ > 0 ? 0.42 * lane_spacing_ * std::round(point.y() / lane_spacing_) : 0;
    return {point.x(), point.z() + rise, 0};
}

double Lens::pixel_at(const Vector3& point) const {
    const double depth = remoteness_ * camera_.distance - (is_flat_ ? 0 : axes_.row(2).dot(point - camera_.target));
    return std::max(depth, 0.02 * camera_.distance) * 2 * view_tangent_ / frame_.sizes().y();
}

Point Lens::project(const Vector3& point) const {
    const Vector2 offset = (seen(point) - axes_ * camera_.target).head<2>() / pixel_at(point);
    return frame_.center() + Vector2(offset.x(), -offset.y()).cwiseMax(-1e6).cwiseMin(1e6);
}

Polyline Lens::project(std::span<const Vector3> points) const {
    Polyline projected;
    projected.reserve(points.size());
    for (const Vector3& point : points) projected.push_back(project(point));
    return projected;
}

Eigen::Matrix4f Lens::to_clip() const {
    Eigen::Matrix4d view = Eigen::Matrix4d::Identity();
    view.topLeftCorner<3, 3>() = axes_;
    view(2, 3) = -remoteness_;
    const double nearest = remoteness_ > 1 ? remoteness_ / 2 : 0.1;
    const double farthest = 199 + remoteness_;
    Eigen::Matrix4d projection = Eigen::Matrix4d::Zero();
    projection(0, 0) = frame_.sizes().y() / frame_.sizes().x() / view_tangent_;
    projection(1, 1) = 1 / view_tangent_;
    projection(2, 2) = (nearest + farthest) / (nearest - farthest);
    projection(2, 3) = 2 * nearest * farthest / (nearest - farthest);
    projection(3, 2) = -1;
    return (projection * view).cast<float>();
}

// In the camera's axes, with the eye at (c, D), a point is inside the right edge if x − c ≤ k (D − z), where k is that
// edge's tangent, and likewise for the others. Each pair of edges gives a least D, and then a range for c.
Lens Lens::fitted(std::span<const Vector3> points, const Box& room) const {
    if (points.empty()) return *this;
    const double per_pixel = 2 * view_tangent_ / frame_.sizes().y();
    const Box least = box_about(room.center(), room.sizes().cwiseMax(0.15 * frame_.sizes()) / 2);
    const Vector2 before = frame_.center() - least.min();
    const Vector2 after = least.max() - frame_.center();
    const Eigen::Array2d high = per_pixel * Eigen::Array2d(after.x(), before.y());
    const Eigen::Array2d low = per_pixel * Eigen::Array2d(before.x(), after.y());

    Eigen::Array2d past_high = Eigen::Array2d::Constant(-std::numeric_limits<double>::infinity());
    Eigen::Array2d past_low = past_high;
    Eigen::AlignedBox1d depths;
    for (const Vector3& point : points) {
        const Vector3 place = seen(point);
        past_high = past_high.max(place.head<2>().array() + high * place.z());
        past_low = past_low.max(-place.head<2>().array() + low * place.z());
        depths.extend(place.tail<1>());
    }
    const double eye =
        std::max(((past_high + past_low) / (high + low)).maxCoeff(), depths.max()[0] + depths.sizes()[0] / 2);
    const Eigen::Array2d centre = (past_high - high * eye + low * eye - past_low) / 2;
    Lens lens = *this;
    lens.camera_.target = axes_.transpose() * Vector3(centre.x(), centre.y(), depths.center()[0]);
    lens.camera_.distance = std::max((eye - depths.center()[0]) / remoteness_, 1e-9);
    return lens;
}

Lens Lens::with_pixel(double metres) const {
    Lens lens = *this;
    lens.camera_.distance *= metres / pixel();
    return lens;
}

Lens Lens::moved(const Vector3& by) const {
    Lens lens = *this;
    lens.camera_.target += by;
    return lens;
}

}  // namespace spinlab::figure
