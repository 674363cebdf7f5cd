#pragma once

#include "app/presenter/controls/sight.hpp"

namespace spinlab::presenter {

/// Between the page and the room, through the camera and any ride.
class Unprojection {
public:
    explicit Unprojection(const Sight& sight);

    [[nodiscard]] figure::Point project(const Vector3& place) const { return lens_.project(to_seen_ * place); }
    /// How a direction of the room looks on the page.
    [[nodiscard]] Vector2 on_page(const Vector3& way) const { return lens_.on_page(to_seen_.linear() * way); }
    /// The reverse. In a planar scene it lies in that plane, and otherwise across the line of sight.
    [[nodiscard]] Vector3 in_room(const Vector2& way) const;
    /// The place at that point of the page, as deep in the scene as `near` is.
    [[nodiscard]] Vector3 place_at(const figure::Point& point, const Vector3& near) const;
    /// The same, but on the ground if there is any.
    [[nodiscard]] Vector3 place_in_room(const figure::Point& point, const Vector3& near) const;

private:
    /// Within the plane of two directions.
    [[nodiscard]] Vector3 way_within(const Vector2& way, const Vector3& one, const Vector3& other) const;

    figure::Lens lens_;
    Eigen::Isometry3d to_seen_;
    bool is_planar_;
    std::optional<Ground> ground_;
};

}  // namespace spinlab::presenter
