#include "app/presenter/controls/unprojection.hpp"

#include <Eigen/LU>

namespace spinlab::presenter {

Unprojection::Unprojection(const Sight& sight)
    : lens_(sight.figure.lens),
      to_seen_(sight.show.ride_in(sight.picture).to_seen()),
      is_planar_(sight.show.handled().stage.is_planar),
      ground_(sight.show.handled().stage.ground) {}

// Seen edge on, a plane gives no answer, and a little damping keeps that finite.
Vector3 Unprojection::way_within(const Vector2& way, const Vector3& one, const Vector3& other) const {
    Eigen::Matrix2d looks;
    looks << on_page(one), on_page(other);
    const Vector2 shares =
        (looks.transpose() * looks + 1e-12 * Eigen::Matrix2d::Identity()).inverse() * (looks.transpose() * way);
    return shares.x() * one + shares.y() * other;
}

Vector3 Unprojection::in_room(const Vector2& way) const {
    if (is_planar_) return way_within(way, Vector3::UnitX(), Vector3::UnitZ());
    return to_seen_.linear().transpose() * (way.x() * lens_.right() - way.y() * lens_.up());
}

Vector3 Unprojection::place_at(const figure::Point& point, const Vector3& near) const {
    return near + lens_.pixel_at(to_seen_ * near) * in_room(point - project(near));
}

Vector3 Unprojection::place_in_room(const figure::Point& point, const Vector3& near) const {
    if (is_planar_ || !ground_) return place_at(point, near);
    const Eigen::Matrix3d axes = ground_->attitude.toRotationMatrix();
    Vector3 place = near - axes.col(2).dot(near - ground_->origin) * axes.col(2);
    // With perspective, it takes a few steps.
    for (int step = 0; step < 12; ++step)
        place += 0.7 * lens_.pixel_at(to_seen_ * place) * way_within(point - project(place), axes.col(0), axes.col(1));
    return (project(place) - point).norm() < 2 ? place : place_at(point, near);
}

}  // namespace spinlab::presenter
