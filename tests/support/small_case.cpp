#include "tests/support/small_case.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "engine/numerics/rotation.hpp"

namespace spinlab::test {
namespace {

std::string typed_place(const Vector2& place) { return fmt::format("[{}, {}]", place.x(), place.y()); }

std::string shape_keys(const SmallCase::Body& body) {
    std::vector<std::string> corners;
    std::ranges::transform(body.corners, std::back_inserter(corners), typed_place);
    if (corners.empty())
        return fmt::format("kind = 'disc', at = {}, radius = {}", typed_place(body.centre), body.radius);
    if (corners.size() == 2) return fmt::format("kind = 'rod', from = {}, to = {}", corners[0], corners[1]);
    return fmt::format("kind = 'plate', corners = [{}], centre = {}", fmt::join(corners, ", "),
                       typed_place(body.centre));
}

}  // namespace

SmallCase::Body SmallCase::Body::disc(const Vector2& centre, double radius, double mass) {
    return {.centre = centre, .radius = radius, .mass = mass, .inertia = mass * radius * radius / 2};
}

SmallCase::Body SmallCase::Body::polygon(std::vector<Vector2> corners, double mass) {
    Body body{.centre = Vector2::Zero(), .corners = std::move(corners), .mass = mass};
    const auto count = static_cast<double>(body.corners.size());
    for (const Vector2& corner : body.corners) body.centre += corner / count;
    for (const Vector2& corner : body.corners) body.inertia += mass * (corner - body.centre).squaredNorm() / count / 3;
    return body;
}

SmallCase::Body SmallCase::Body::block(const Vector2& corner, const Vector2& size, double mass, const Vector2& along) {
    const Vector2 base = size.x() * along;
    const Vector2 side = size.y() * left_of(along);
    return polygon({corner, corner + base, corner + base + side, corner + side}, mass);
}

double SmallCase::Body::reach() const {
    double farthest = radius;
    for (const Vector2& corner : corners) farthest = std::max(farthest, (corner - centre).norm());
    return farthest;
}

std::string lesson_text_of(const SmallCase& small) {
    std::string text = fmt::format("format = 2\ntitle = '{}'\nduration = {}\n\n[sliders]\ng = {}\n\n[parts]\n",
                                   small.title, SmallCase::duration, SmallCase::g);
    for (int i = 0; const SmallCase::Wall& wall : small.walls) {
        text += fmt::format("wall{} = {{ kind = 'track', from = {}, to = {}, mu = {} }}\n", i++, typed_place(wall.from),
                            typed_place(wall.to), wall.mu);
    }
    for (int i = 0; const SmallCase::Body& body : small.bodies) {
        text += fmt::format("body{} = {{ {}, mass = {}, inertia = {}, velocity = {}, spin = {} }}\n", i,
                            shape_keys(body), body.mass, body.inertia, typed_place(body.velocity), body.spin);
        for (int other = 0; other < i; ++other) {
            text += fmt::format("pair{0}_{1} = {{ kind = 'contact', between = ['body{0}', 'body{1}'], mu = {2} }}\n",
                                other, i, small.mu_between_bodies);
        }
        ++i;
    }
    for (int i = 0; const SmallCase::Load& load : small.loads) {
        text += fmt::format(
            "load{} = {{ kind = 'force', at = {{ body = 'body{}', at = {} }}, force = {}, torque = {}, until = {} }}\n",
            i++, load.body, typed_place(load.at), typed_place(load.force), load.torque, load.until);
    }
    for (int i = 0; const SmallCase::Spring& spring : small.springs) {
        text += fmt::format("spring{} = {{ kind = 'spring', ends = ['body{}', {}], stiffness = {}, length = {} }}\n",
                            i++, spring.body, typed_place(spring.hook), spring.stiffness, spring.length);
    }
    return text;
}

}  // namespace spinlab::test
