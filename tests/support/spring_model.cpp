#include "tests/support/spring_model.hpp"

#include <algorithm>
#include <limits>

#include "engine/numerics/rotation.hpp"

namespace spinlab::test {
namespace {

/// In m/s. Surfaces that meet more slowly are only settling.
constexpr double collision_speed = 0.05;
/// In rad/s. Surfaces that just touch press with a body's weight times this, divided by the springs' frequency.
constexpr double preload_rate = 1;
/// The step, times the damping ratio and the frequency. Four corners that press at once are still stable with it.
constexpr double step_share = 0.06;

/// With the defaults, the room.
struct SprungBody {
    double radius = 0;
    double inverse_mass = 0;
    double inverse_inertia = 0;
    Vector2 centre = Vector2::Zero();
    double angle = 0;
    Vector2 velocity = Vector2::Zero();
    double spin = 0;
    Vector2 heading{1, 0};
    /// From the centre, and the outward normal of the side that starts at each, as they were at the start.
    std::vector<Vector2> first_corners;
    std::vector<Vector2> first_normals;
    /// The same now, in the room.
    std::vector<Vector2> corners;
    std::vector<Vector2> normals;
    Vector2 force = Vector2::Zero();
    double torque = 0;

    [[nodiscard]] Vector2 turned(const Vector2& own) const { return own.x() * heading + own.y() * left_of(heading); }
    [[nodiscard]] Vector2 velocity_at(const Vector2& place) const { return velocity + spin * left_of(place - centre); }
    [[nodiscard]] const Vector2& corner_after(std::size_t i) const { return corners[(i + 1) % corners.size()]; }

    void push(const Vector2& place, const Vector2& by) {
        force += by;
        torque += cross(place - centre, by);
    }
    void place_corners() {
        heading = {std::cos(angle), std::sin(angle)};
        for (std::size_t i = 0; i < corners.size(); ++i) {
            corners[i] = centre + turned(first_corners[i]);
            normals[i] = turned(first_normals[i]);
        }
    }
};

SprungBody sprung(const SmallCase::Body& stated) {
    SprungBody body{stated.radius, 1 / stated.mass, 1 / stated.inertia, stated.centre, 0, stated.velocity, stated.spin};
    body.corners = stated.corners;
    for (std::size_t i = 0; i < body.corners.size(); ++i) {
        body.first_corners.emplace_back(body.corners[i] - body.centre);
        body.first_normals.push_back(left_of(body.corners[i] - body.corner_after(i)).normalized());
    }
    body.normals = body.first_normals;
    return body;
}

/// Where two surfaces are nearest. The normal points to the first of the two bodies.
struct NearPlace {
    Vector2 at;
    Vector2 normal;
    double gap = 0;
};

NearPlace disc_near_place(const SprungBody& disc, const Vector2& place, double radius_there) {
    const double apart = (disc.centre - place).norm();
    const Vector2 normal = (disc.centre - place) / apart;
    return {disc.centre - disc.radius * normal, normal, apart - disc.radius - radius_there};
}

NearPlace disc_near_body(const SprungBody& disc, const SprungBody& other) {
    if (other.corners.empty()) return disc_near_place(disc, other.centre, other.radius);
    Vector2 nearest = other.corners.front();
    for (std::size_t i = 0; i < other.corners.size(); ++i) {
        const Vector2 side = other.corner_after(i) - other.corners[i];
        const double share = std::clamp((disc.centre - other.corners[i]).dot(side) / side.squaredNorm(), 0.0, 1.0);
        const Vector2 place = other.corners[i] + share * side;
        if ((place - disc.centre).squaredNorm() < (nearest - disc.centre).squaredNorm()) nearest = place;
    }
    return disc_near_place(disc, nearest, 0);
}

/// How far the other polygon stays outside the side of `owner` that it clears best, and that side.
std::pair<double, std::size_t> clearest_side(const SprungBody& owner, const SprungBody& other) {
    std::pair<double, std::size_t> best{std::numeric_limits<double>::lowest(), 0};
    for (std::size_t i = 0; i < owner.corners.size(); ++i) {
        double least = std::numeric_limits<double>::max();
        for (const Vector2& corner : other.corners)
            least = std::min(least, (corner - owner.corners[i]).dot(owner.normals[i]));
        if (least > best.first) best = {least, i};
    }
    return best;
}

/// The two ends of the stretch of a polygon that faces one side of `owner`, in the order in which that side runs.
std::array<NearPlace, 2> polygon_near_side(const SprungBody& polygon, const SprungBody& owner, std::size_t side) {
    const Vector2& normal = owner.normals[side];
    const Vector2& origin = owner.corners[side];
    const std::size_t facing =
        std::ranges::min_element(polygon.normals, {}, [&](const Vector2& own) { return own.dot(normal); }) -
        polygon.normals.begin();
    const Vector2& from = polygon.corner_after(facing);
    const Vector2 span = polygon.corners[facing] - from;
    const auto end_near = [&](const Vector2& corner) {
        const Vector2 at = from + std::clamp(cross(normal, corner - from) / cross(normal, span), 0.0, 1.0) * span;
        return NearPlace{at, normal, (at - origin).dot(normal)};
    };
    return {end_near(origin), end_near(owner.corner_after(side))};
}

class SpringModel {
public:
    SpringModel(const SmallCase& small, const ContactSprings& springs)
        : small_(small),
          shear_(springs.shear),
          skin_(SmallCase::g * preload_rate / std::pow(springs.frequency, 3)),
          steps_between_poses_(
              static_cast<int>(std::ceil(time_between_poses * springs.frequency * springs.damping / step_share))),
          step_(time_between_poses / steps_between_poses_) {
        const double lightest = std::ranges::min(small.bodies, {}, &SmallCase::Body::mass).mass;
        stiffness_ = lightest * springs.frequency * springs.frequency;
        damping_ = 2 * springs.damping * lightest * springs.frequency;
        std::ranges::transform(small.bodies, std::back_inserter(bodies_), sprung);
        for (const SmallCase::Wall& wall : small.walls)
            wall_normals_.push_back(left_of(wall.to - wall.from).normalized());
    }

    std::vector<SmallPoses> poses() && {
        std::vector<SmallPoses> all;
        while (std::ssize(all) < std::lround(SmallCase::duration / time_between_poses)) {
            for (int i = 0; i < steps_between_poses_; ++i) take_step();
            if (has_collided_) break;
            SmallPoses& now = all.emplace_back();
            for (const SprungBody& body : bodies_) now.emplace_back(body.centre.x(), body.centre.y(), body.angle);
        }
        return all;
    }

private:
    /// What one place of contact remembers.
    struct Site {
        bool touches = false;
        double shear_force = 0;
    };

    void take_step() {
        next_site_ = 0;
        apply_loads();
        for (std::size_t i = 0; i < bodies_.size(); ++i) {
            press_on_walls(bodies_[i]);
            for (std::size_t other = 0; other < i; ++other) press_together(bodies_[i], bodies_[other]);
        }
        for (SprungBody& body : bodies_) {
            body.velocity += step_ * (body.inverse_mass * body.force - Vector2(0, SmallCase::g));
            body.spin += step_ * body.inverse_inertia * body.torque;
            body.centre += step_ * body.velocity;
            body.angle += step_ * body.spin;
            body.force.setZero();
            body.torque = 0;
            body.place_corners();
        }
        t_ += step_;
    }

    void apply_loads() {
        for (const SmallCase::Load& load : small_.loads) {
            if (t_ + step_ / 2 > load.until) continue;
            SprungBody& body = bodies_[load.body];
            body.push(body.centre + body.turned(load.at - small_.bodies[load.body].centre), load.force);
            body.torque += load.torque;
        }
        for (const SmallCase::Spring& spring : small_.springs) {
            const Vector2 span = spring.hook - bodies_[spring.body].centre;
            bodies_[spring.body].force += spring.stiffness * (1 - spring.length / span.norm()) * span;
        }
    }

    void press_on_walls(SprungBody& body) {
        for (std::size_t i = 0; i < small_.walls.size(); ++i) {
            const SmallCase::Wall& wall = small_.walls[i];
            const Vector2& normal = wall_normals_[i];
            const auto press_at = [&](const Vector2& at) {
                press(body, room_, {at, normal, (at - wall.from).dot(normal)}, wall.mu);
            };
            if (body.corners.empty()) press_at(body.centre - body.radius * normal);
            std::ranges::for_each(body.corners, press_at);
        }
    }

    void press_together(SprungBody& one, SprungBody& other) {
        const double mu = small_.mu_between_bodies;
        if (one.corners.empty()) return press(one, other, disc_near_body(one, other), mu);
        if (other.corners.empty()) return press(other, one, disc_near_body(other, one), mu);
        const auto [own_gap, own_side] = clearest_side(one, other);
        const auto [other_gap, other_side] = clearest_side(other, one);
        const bool is_own = own_gap > other_gap;
        auto ends = is_own ? polygon_near_side(other, one, own_side) : polygon_near_side(one, other, other_side);
        // Sides that face each other run opposite ways, and each end must keep its site whichever side is taken.
        if (is_own) std::swap(ends[0], ends[1]);
        for (NearPlace& end : ends) {
            if (is_own) end.normal = -end.normal;
            end.gap = std::max({end.gap, own_gap, other_gap});
            press(one, other, end, mu);
        }
    }

    /// Every step calls this for the same sites in the same order.
    void press(SprungBody& one, SprungBody& other, const NearPlace& near, double mu) {
        if (next_site_ == sites_.size()) sites_.emplace_back();
        Site& site = sites_[next_site_++];
        if (near.gap >= skin_) {
            site = {};
            return;
        }
        const Vector2 velocity = one.velocity_at(near.at) - other.velocity_at(near.at);
        const double approach = -velocity.dot(near.normal);
        const double slip = cross(near.normal, velocity);
        has_collided_ = has_collided_ || (!site.touches && approach > collision_speed);
        const double load = std::max(0.0, stiffness_ * (skin_ - near.gap) + damping_ * approach);
        site = {true, std::clamp(site.shear_force - shear_ * stiffness_ * slip * step_, -mu * load, mu * load)};
        const double friction = std::clamp(site.shear_force - shear_ * damping_ * slip, -mu * load, mu * load);
        const Vector2 force = load * near.normal + friction * left_of(near.normal);
        one.push(near.at, force);
        other.push(near.at, -force);
    }

    const SmallCase& small_;
    double shear_;
    /// The springs start to press at this gap, which gives the preload.
    double skin_;
    int steps_between_poses_;
    double step_;
    double stiffness_ = 0;
    double damping_ = 0;
    std::vector<SprungBody> bodies_;
    SprungBody room_;
    std::vector<Vector2> wall_normals_;
    std::vector<Site> sites_;
    std::size_t next_site_ = 0;
    double t_ = 0;
    bool has_collided_ = false;
};

}  // namespace

std::vector<SmallPoses> move_on_springs(const SmallCase& small, const ContactSprings& springs) {
    return SpringModel(small, springs).poses();
}

}  // namespace spinlab::test
