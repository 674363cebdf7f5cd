// No call here has two arguments that draw numbers, since compilers differ in the order of those.

#include "tests/support/random_small_case.hpp"

#include <array>
#include <numbers>

#include "engine/numerics/rotation.hpp"
#include "tests/support/random.hpp"

namespace spinlab::test {
namespace {

class SmallCaseDraughtsman {
public:
    explicit SmallCaseDraughtsman(std::uint64_t seed) : seed_(seed), random_(seed) {}

    SmallCase small_case() && {
        using Self = SmallCaseDraughtsman;
        constexpr std::array<std::pair<const char*, void (Self::*)()>, 12> kinds{{
            {"a ball in a V", &Self::draw_ball_in_v},
            {"a block in a shaft", &Self::draw_block_in_shaft},
            {"a ladder", &Self::draw_ladder},
            {"tip or slide", &Self::draw_block_on_slope},
            {"a stack", &Self::draw_stack},
            {"logs in a pile", &Self::draw_logs},
            {"a wedge in a V", &Self::draw_wedge_in_v},
            {"a body on a wedge", &Self::draw_body_on_wedge},
            {"a wedge under a ball", &Self::draw_wedge_under_ball},
            {"a block between floor and wall", &Self::draw_block_in_corner},
            {"a sliding rod", &Self::draw_sliding_rod},
            {"a load that goes away", &Self::draw_passing_load},
        }};
        const auto& [title, draw] = kinds[seed_ % kinds.size()];
        small_.title = title;
        small_.mu_between_bodies = friction();
        (this->*draw)();
        return std::move(small_);
    }

private:
    using Body = SmallCase::Body;

    /// No body gets this far.
    static constexpr double wall_length = 20;

    bool one_in(std::size_t count) { return random_.below(count) == 0; }
    double friction() { return one_in(8) ? 0 : random_.between(0.05, 1); }
    double mass() { return random_.between(1, 3); }
    Vector2 size() { return {random_.between(0.15, 0.5), random_.between(0.15, 0.5)}; }
    /// At an angle from +x between these two, in degrees.
    Vector2 direction(double low, double high) {
        return direction_at(random_.between(low, high) * std::numbers::pi / 180);
    }

    void add_floor(const Vector2& along = {1, 0}) {
        small_.walls.push_back({-wall_length * along, wall_length * along, friction()});
    }
    /// Two walls that go out from the origin in these directions, with the free side between them.
    void add_corner(const Vector2& left, const Vector2& right) {
        small_.walls.push_back({wall_length * left, {0, 0}, friction()});
        small_.walls.push_back({{0, 0}, wall_length * right, one_in(2) ? small_.walls.back().mu : friction()});
    }
    void add_shaft(double width) {
        const double mu = friction();
        small_.walls.push_back({{0, wall_length}, {0, -wall_length}, mu});
        small_.walls.push_back({{width, -wall_length}, {width, wall_length}, mu});
    }
    Body& add(Body body) { return small_.bodies.emplace_back(std::move(body)); }
    /// At the body's centre, of up to so many times its weight.
    SmallCase::Load& add_load(std::size_t body, const Vector2& way, double weights) {
        const double force = small_.bodies[body].mass * SmallCase::g * random_.between(0, weights);
        small_.loads.push_back({body, small_.bodies[body].centre, force * way});
        return small_.loads.back();
    }
    /// Stretched at the start, or else relaxed.
    void add_spring(std::size_t body, const Vector2& way) {
        small_.springs.push_back({body, small_.bodies[body].centre + way, random_.between(20, 200),
                                  one_in(4) ? 1 : random_.between(0.7, 1)});
    }

    void draw_ball_in_v() {
        const Vector2 left = direction(100, 160);
        const Vector2 right = one_in(2) ? Vector2(-left.x(), left.y()) : direction(20, 80);
        add_corner(left, right);
        const double radius = random_.between(0.05, 0.2);
        const Body& ball = add(Body::disc(radius * (left + right) / cross(right, left), radius, mass()));
        SmallCase::Load& pull = add_load(0, one_in(3) ? Vector2(0, 1) : direction(0, 360), 4);
        if (one_in(3)) pull.torque = ball.mass * SmallCase::g * radius * random_.between(-1, 1);
    }

    void draw_block_in_shaft() {
        const Vector2 sides = size();
        add_shaft(sides.x());
        Body& block = add(Body::block({0, 0}, sides, mass()));
        if (one_in(3)) block.velocity.y() = random_.between(-1, 1);
        if (one_in(4)) return;
        SmallCase::Load& load = add_load(0, direction(0, 360), 3);
        if (one_in(2)) load.at.x() += random_.between(-0.5, 0.5);
    }

    void draw_ladder() {
        add_corner({0, 1}, {1, 0});
        const double length = random_.between(1, 3);
        const Vector2 span = length * direction(25, 80);
        const Vector2 foot(span.x(), 0);
        const Vector2 top(0, span.y());
        add(Body::polygon({foot, top}, mass()));
        if (one_in(3)) return;
        SmallCase::Load& climber = add_load(0, one_in(2) ? Vector2(0, -1) : direction(0, 360), 2);
        climber.at = foot + random_.between(0, 1) * (top - foot);
    }

    void draw_block_on_slope() {
        const Vector2 along = one_in(2) ? Vector2(1, 0) : direction(-40, 40);
        add_floor(along);
        const Vector2 sides = size();
        Body& block = add(Body::block({0, 0}, sides, mass(), along));
        if (one_in(3)) block.velocity = random_.between(-1, 1) * along;
        if (one_in(4)) return add_spring(0, direction(0, 60));
        SmallCase::Load& push = add_load(0, direction(-30, 30), 1.2);
        push.at = random_.between(0, sides.y()) * left_of(along);
    }

    void draw_stack() {
        add_floor();
        const std::size_t count = 2 + random_.below(2);
        Vector2 corner(0, 0);
        double width = random_.between(0.5, 0.8);
        for (std::size_t i = 0; i < count; ++i) {
            const double height = random_.between(0.1, 0.3);
            add(Body::block(corner, {width, height}, mass()));
            const double inset = one_in(3) ? 0 : width * random_.between(0.05, 0.25);
            corner += Vector2(inset, height);
            width -= 2 * inset;
        }
        const std::size_t pulled = random_.below(count);
        if (one_in(3)) return add_spring(pulled, {1, 0});
        add_load(pulled, one_in(2) ? Vector2(1, 0) : direction(-30, 30), 3);
    }

    void draw_logs() {
        add_floor();
        const double radius = random_.between(0.1, 0.3);
        const double half = radius * (one_in(2) ? 1 : random_.between(1, 1.5));
        add(Body::disc({-half, radius}, radius, mass()));
        add(Body::disc({half, radius}, radius, mass()));
        add(Body::disc({0, radius + std::sqrt(4 * radius * radius - half * half)}, radius, mass()));
        if (one_in(3)) small_.walls.push_back({{-half - radius, wall_length}, {-half - radius, -1}, friction()});
        if (one_in(2)) add_load(2, direction(0, 360), 1.5);
    }

    void draw_wedge_in_v() {
        const Vector2 right = direction(55, 85);
        const Vector2 left(-right.x(), right.y());
        add_corner(left, right);
        add(Body::polygon({0.5 * left, 0.5 * right, 0.9 * right, 0.9 * left}, mass()));
        if (!one_in(4)) add_load(0, one_in(2) ? Vector2(0, 1) : direction(0, 360), 4);
    }

    /// On the floor, with its tip at (`tip`, 0). Gives the way up its slope, which rises to the right.
    Vector2 add_wedge(double tip, double low_angle, double high_angle) {
        Vector2 up = direction(low_angle, high_angle);
        add(Body::polygon({{tip, 0}, {tip + 1.5 * up.x(), 0}, Vector2(tip, 0) + 1.5 * up}, mass()));
        return up;
    }

    void draw_body_on_wedge() {
        add_floor();
        const Vector2 up = add_wedge(0, 10, 45);
        const Vector2 sides = size() / 2;
        add(one_in(2) ? Body::block(0.7 * up, sides, mass(), up)
                      : Body::disc(0.8 * up + sides.y() * left_of(up), sides.y(), mass()));
        if (one_in(2)) add_load(0, {one_in(2) ? 1 : -1, 0}, 3);
    }

    /// The ball leans on a wall, and the wedge is driven in, drawn out or left alone.
    void draw_wedge_under_ball() {
        add_corner({0, 1}, {1, 0});
        const double tip = 0.15;
        const Vector2 up = add_wedge(tip, 10, 35);
        const double radius = random_.between(0.3, 0.5);
        const double along = (radius - tip + radius * up.y()) / up.x();
        add(Body::disc(Vector2(tip, 0) + along * up + radius * left_of(up), radius, mass()));
        if (!one_in(3)) add_load(0, {one_in(3) ? 1 : -1, 0}, 3);
    }

    /// It stands squarely in the corner, or leans with one corner on the floor and one on the wall.
    void draw_block_in_corner() {
        add_corner({0, 1}, {1, 0});
        const Vector2 sides = size();
        const bool leans = one_in(2);
        const Vector2 along = leans ? direction(10, 80) : Vector2(1, 0);
        add(Body::block({sides.y() * along.y(), 0}, sides, mass(), along));
        if (leans && one_in(2)) return;
        SmallCase::Load& load = add_load(0, direction(0, 360), 3);
        load.at = small_.bodies[0].corners[random_.below(4)];
    }

    /// With its foot ahead and μ above 4/3, friction can leave no finite force that keeps it out of the floor.
    void draw_sliding_rod() {
        add_floor();
        small_.walls[0].mu = random_.between(0.8, 3);
        const double length = random_.between(1, 2);
        const Vector2 top = length * direction(35, 80);
        add(Body::polygon({{0, 0}, top}, mass())).velocity.x() = random_.between(-1, 0.3);
    }

    // A spring that has slipped into a V which is narrower than the angle of friction stays strained when its load has
    // gone. Rigid bodies do not remember, so such a V is not drawn.
    void draw_passing_load() {
        if (one_in(3)) {
            const Vector2 right = direction(30, 70);
            add_corner({-right.x(), right.y()}, right);
            small_.walls[0].mu = small_.walls[1].mu = random_.between(0, 0.9) * right.x() / right.y();
            const double weight = SmallCase::g * add(Body::disc({0, 0.1 / right.x()}, 0.1, mass())).mass;
            add_load(0, direction(45, 135), 3);
            small_.loads.push_back({0, small_.bodies[0].centre, {0, -4 * weight}});
        } else {
            const Vector2 sides = size();
            add_shaft(one_in(2) ? sides.x() : 1);
            add(Body::block({0, 0}, sides, mass()));
            add_load(0, {-1, 0}, 6);
        }
        small_.loads.back().until = 0.05 * static_cast<double>(1 + random_.below(4));
    }

    std::uint64_t seed_;
    Random random_;
    SmallCase small_;
};

}  // namespace

SmallCase random_small_case(std::uint64_t seed) { return SmallCaseDraughtsman(seed).small_case(); }

}  // namespace spinlab::test
