#include "tests/benchmarks/crowd_overlap.hpp"

#include <algorithm>
#include <cmath>
#include <complex>
#include <limits>

namespace spinlab::bench {
namespace {

using Planar = std::complex<double>;

/// All that lies within `radius` of a rectangle. For a disc, that rectangle is a point.
struct RoundedBox {
    Planar centre;
    Planar axis;
    double half_width = 0;
    double half_height = 0;
    double radius = 0;

    [[nodiscard]] bool is_disc() const { return half_width == 0; }
    [[nodiscard]] double least_width() const { return 2 * (std::min(half_width, half_height) + radius); }
    /// From its centre, along a unit vector.
    [[nodiscard]] double reach(Planar direction) const {
        const Planar own = direction * std::conj(axis);
        return half_width * std::abs(own.real()) + half_height * std::abs(own.imag()) + radius;
    }
};

RoundedBox rounded_box(const CrowdBody& body, const CrowdPose& pose, double rounding) {
    const double radius = body.is_round ? body.width / 2 : rounding;
    return {{pose.x, pose.y}, std::polar(1.0, pose.angle), body.width / 2 - radius, body.height / 2 - radius, radius};
}

double depth_of_disc(const RoundedBox& disc, const RoundedBox& other) {
    const Planar own = (disc.centre - other.centre) * std::conj(other.axis);
    const double beside = std::abs(own.real()) - other.half_width;
    const double above = std::abs(own.imag()) - other.half_height;
    const double distance = beside > 0 && above > 0 ? std::hypot(beside, above) : std::max(beside, above);
    return disc.radius + other.radius - distance;
}

/// Two rectangles come apart soonest along the normal of one of their sides.
double depth_between(const RoundedBox& one, const RoundedBox& other) {
    if (one.is_disc()) return depth_of_disc(one, other);
    if (other.is_disc()) return depth_of_disc(other, one);
    constexpr Planar quarter_turn{0, 1};
    double depth = std::numeric_limits<double>::infinity();
    for (const Planar normal : {one.axis, one.axis * quarter_turn, other.axis, other.axis * quarter_turn}) {
        const double apart = std::abs(((other.centre - one.centre) * std::conj(normal)).real());
        depth = std::min(depth, one.reach(normal) + other.reach(normal) - apart);
    }
    return depth;
}

double depth_in_room(const Crowd& crowd, const RoundedBox& body) {
    const double in_floor = body.reach({0, 1}) - body.centre.imag();
    if (crowd.wall_height == 0) return in_floor;
    return std::max(in_floor, std::abs(body.centre.real()) + body.reach({1, 0}) - crowd.half_width);
}

}  // namespace

double deepest_overlap(const Crowd& crowd, const CrowdFilm& film, double rounding) {
    double deepest = 0;
    for (const std::vector<CrowdPose>& poses : film) {
        std::vector<RoundedBox> earlier;
        for (std::size_t i = 0; i < poses.size(); ++i) {
            const RoundedBox body = rounded_box(crowd.bodies[i], poses[i], rounding);
            deepest = std::max(deepest, depth_in_room(crowd, body) / body.least_width());
            for (const RoundedBox& other : earlier) {
                const double width = std::min(body.least_width(), other.least_width());
                deepest = std::max(deepest, depth_between(body, other) / width);
            }
            earlier.push_back(body);
        }
    }
    return deepest;
}

}  // namespace spinlab::bench
