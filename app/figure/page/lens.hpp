#pragma once

#include <span>
#include "app/figure/page/geometry.hpp"
#include "app/lessons/view_options.hpp"
#include "scenes/picture.hpp"

namespace spinlab::figure {

/// A camera with a frame on the page: from the scene's metres to pixels.
class Lens {
public:
    Lens(const Camera& camera, const Quaternion& lean, const Box& frame);
    Lens(const Camera& camera, const Stage& stage, const Box& frame);

    [[nodiscard]] const Box& frame() const { return frame_; }
    [[nodiscard]] const Camera& camera() const { return camera_; }
    /// It sees a planar scene square on, and without perspective.
    [[nodiscard]] bool is_flat() const { return is_flat_; }
    [[nodiscard]] Vector3 right() const { return axes_.row(0); }
    [[nodiscard]] Vector3 up() const { return axes_.row(1); }
    [[nodiscard]] Vector3 backward() const { return axes_.row(2); }
    [[nodiscard]] Point project(const Vector3& point) const;
    [[nodiscard]] Polyline project(std::span<const Vector3> points) const;
    /// How a direction looks on the page, with its foreshortening.
    [[nodiscard]] Vector2 on_page(const Vector3& way) const { return {right().dot(way), -up().dot(way)}; }
    /// How many metres one pixel spans there.
    [[nodiscard]] double pixel_at(const Vector3& point) const;
    [[nodiscard]] double pixel() const { return pixel_at(camera_.target); }
    /// For points counted from the target in units of the distance, which keeps floats exact enough at any scale.
    [[nodiscard]] Eigen::Matrix4f to_clip() const;

    /// The nearest one, looking the same way, that shows all the points within this part of its frame.
    [[nodiscard]] Lens fitted(std::span<const Vector3> points, const Box& room) const;
    /// The same from as far away as makes a pixel this large.
    [[nodiscard]] Lens with_pixel(double metres) const;
    [[nodiscard]] Lens moved(const Vector3& by) const;

private:
    /// In the camera's axes.
    [[nodiscard]] Vector3 seen(const Vector3& point) const;

    Camera camera_;
    Box frame_;
    Eigen::Matrix3d axes_;
    /// Of half the height. A long lens keeps equal arrows nearly equal on the screen.
    double view_tangent_ = 0.16;
    /// The eye stands this many times the camera's distance away, with a lens that is as many times longer.
    double remoteness_ = 1;
    bool is_flat_ = false;
    double lane_spacing_ = 0;
};

}  // namespace spinlab::figure
