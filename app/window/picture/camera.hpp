#pragma once

#include <QMargins>
#include <QMatrix4x4>
#include <QPointF>
#include <QSize>
#include <span>

#include "app/lessons/view_options.hpp"
#include "scenes/picture.hpp"

namespace spinlab::window {

/// A camera with a picture of some size: from the scene's metres to pixels.
class Lens {
public:
    Lens(const Camera& camera, const Quaternion& lean, QSize size);
    Lens(const Camera& camera, const Stage& stage, QSize size);

    [[nodiscard]] QSize size() const { return size_; }
    [[nodiscard]] const Camera& camera() const { return camera_; }
    [[nodiscard]] Vector3 right() const { return axes_.row(0); }
    [[nodiscard]] Vector3 up() const { return axes_.row(1); }
    [[nodiscard]] Vector3 backward() const { return axes_.row(2); }

    [[nodiscard]] QPointF project(const Vector3& point) const;
    /// How many metres one pixel spans there.
    [[nodiscard]] double pixel_at(const Vector3& point) const;
    [[nodiscard]] double pixel() const { return pixel_at(camera_.target); }
    /// For points counted from the target in units of the distance, which keeps floats exact enough at any scale.
    [[nodiscard]] QMatrix4x4 to_clip() const;

    /// The nearest camera, looking the same way, that shows all the points within the margins.
    [[nodiscard]] Camera fitted(std::span<const Vector3> points, const QMargins& margins) const;

private:
    Camera camera_;
    QSize size_;
    Eigen::Matrix3d axes_;
    /// Of half the height. A long lens keeps equal arrows nearly equal on the screen.
    double view_tangent_ = 0.16;
    /// The eye stands this many times the camera's distance away, with a lens that is as many times longer.
    double remoteness_ = 1;
};

}  // namespace spinlab::window
