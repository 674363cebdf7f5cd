#include "tests/support/random_mechanism.hpp"

#include <fmt/core.h>

#include <numbers>

#include "engine/numerics/vectors.hpp"
#include "tests/support/random.hpp"

namespace spinlab::test {
namespace {

/// Bodies stand in piles on a floor, or start in the air above them. Each pile has a metre of the floor to itself.
class Draughtsman {
public:
    Draughtsman(std::uint64_t seed, bool mirrored) : random_(seed), sense_(mirrored ? -1 : 1) {}

    std::vector<std::string> parts() && {
        const std::size_t piles = 1 + random_.below(3);
        add_tracks(static_cast<double>(piles));
        for (std::size_t i = 0; i < piles; ++i) add_pile(static_cast<double>(i) + 0.5);
        for (std::size_t joints = random_.below(4); joints > 0; --joints) add_link();
        if (one_in(6)) add_hoist(static_cast<double>(piles) / 2);
        if (one_in(4)) add_run();
        if (one_in(6)) add_drive();
        if (one_in(3)) add_live_force();
        if (one_in(4)) add_blow();
        if (one_in(5)) add_capstan();
        if (one_in(5)) add_cart();
        return std::move(lines_);
    }

private:
    struct Placed {
        std::string name;
        Vector2 centre;
        bool turns = true;
    };

    bool one_in(std::size_t count) { return random_.below(count) == 0; }
    /// Half the time it is one of the round numbers that people type, which makes ties.
    double number(std::initializer_list<double> round, double low, double high) {
        return one_in(2) ? std::data(round)[random_.below(round.size())] : random_.between(low, high);
    }
    [[nodiscard]] std::string point(const Vector2& at) const {
        return fmt::format("[{}, {}]", sense_ * at.x(), at.y());
    }
    std::string add(std::string_view kind, const std::string& keys) {
        std::string name = fmt::format("{}{}", kind, lines_.size());
        lines_.push_back(fmt::format("{} = {{ kind = \"{}\", {} }}", name, kind, keys));
        return name;
    }

    std::string surface() {
        const double mu = number({0, 0.2, 0.5, 1}, 0, 0.8);
        const double mu_s = one_in(3) ? mu + number({0.1}, 0, 0.3) : mu;
        const double restitution = one_in(2) ? 0 : number({0.5, 1}, 0, 0.95);
        if (one_in(12)) return fmt::format("mu = inf, restitution = {}", restitution);
        if (one_in(12))
            return fmt::format("mu = '{} * (1 + abs(sin(7 * t * rad)))', restitution = {}", mu, restitution);
        return fmt::format("mu = {}, mu_s = {}, restitution = {}", mu, mu_s, restitution);
    }

    void add_track(Vector2 from, Vector2 to) {
        if (sense_ < 0) std::swap(from, to);
        add("track", fmt::format("from = {}, to = {}, {}", point(from), point(to), surface()));
    }

    void add_tracks(double width) {
        add_track({0, 0}, {width, 0});
        if (one_in(2)) add_track({-number({0, 1}, 0, 3), 3}, {0, 0});
        if (one_in(2)) add_track({width, 0}, {width + 3, number({0, -1, 3}, -2, 3)});
    }

    /// Gives the height of its top.
    double add_body(double x, double base, bool is_flying) {
        std::string keys = fmt::format("mass = {}", one_in(25) ? 0 : number({1, 2}, 0.1, 5));
        if (one_in(3)) keys += ", velocity = " + point({number({-1, 2}, -3, 3), is_flying ? number({0}, -2, 2) : 0});
        const std::size_t shape = random_.below(8);
        if (shape > 0 && one_in(6)) keys += fmt::format(", spin = {}", sense_ * number({5}, -15, 15));
        const double width = number({0.2, 0.4}, 0.05, 0.45);
        double height = shape == 0 ? 0 : number({0.2, 0.4}, 0.05, 0.45);
        const Vector2 left(x - width, base);
        const Vector2 right(x + width, base);
        Vector2 centre(x, base + height / 2);
        std::string name;
        if (shape == 0) {
            name = add("point", fmt::format("at = {}, {}", point(centre), keys));
        } else if (shape < 4) {
            keys += fmt::format(", beta = {}", number({1, 2, 2.5}, 1, 4));
            name = add("disc", fmt::format("at = {}, radius = {}, {}", point(centre), height / 2, keys));
        } else if (shape < 6) {
            name = add("block", fmt::format("at = {}, size = [{}, {}], {}", point(centre), 2 * width, height, keys));
        } else if (shape == 6) {
            if (one_in(3)) height = 0;
            centre.y() = base + height / 2;
            name =
                add("rod", fmt::format("from = {}, to = {}, {}", point(left), point({right.x(), base + height}), keys));
        } else {
            const Vector2 apex(x + width * number({0, 1}, -1, 1), base + height);
            centre = (left + right + apex) / 3;
            name = add("plate", fmt::format("corners = [{}, {}, {}], {}", point(sense_ > 0 ? left : right),
                                            point(sense_ > 0 ? right : left), point(apex), keys));
        }
        if (!bodies_.empty() && one_in(2)) {
            const std::string keys_of_pair = one_in(10) ? "sticks = true" : surface();
            add("contact", fmt::format("between = [\"{}\", \"{}\"], {}", name, bodies_.back().name, keys_of_pair));
        }
        bodies_.push_back({name, centre, shape > 0});
        return base + height;
    }

    void add_pile(double x) {
        double top = 0;
        for (std::size_t count = 1 + random_.below(2); count > 0; --count) {
            const bool is_flying = one_in(2);
            top = add_body(x + number({0}, -0.04, 0.04), top + (is_flying ? number({0.5}, 0.01, 0.6) : 0), is_flying);
        }
    }

    void add_link() {
        const Placed& one = bodies_[random_.below(bodies_.size())];
        const Placed& other = bodies_[random_.below(bodies_.size())];
        const bool is_to_room = &one == &other;
        const std::string joins = is_to_room ? fmt::format("joins = [\"{}\"]", one.name)
                                             : fmt::format("joins = [\"{}\", \"{}\"]", one.name, other.name);
        const Vector2 hook(one.centre.x() + number({0, 0.5}, -1, 1), one.centre.y() + 1);
        const std::string ends =
            fmt::format("[\"{}\", {}]", one.name, is_to_room ? point(hook) : '"' + other.name + '"');
        const std::string until = one_in(8) ? fmt::format(", until = {}", number({0.5}, 0.1, 0.9)) : "";
        std::string kind;
        std::string keys;
        const std::size_t choice = random_.below(8);
        if (choice < 2) {
            Vector2 at = one.turns ? Vector2(one.centre + Vector2(number({0}, -0.3, 0.3), 0.1)) : one.centre;
            if (!other.turns) at = other.centre;
            kind = "pin";
            keys = fmt::format("{}, at = {}, friction = {}", joins, point(at), one_in(3) ? number({1}, 0, 2) : 0);
        } else if (choice == 2) {
            std::tie(kind, keys) = std::pair("weld", joins);
        } else if (choice == 3) {
            const double heading = sense_ * number({0, 90, 30}, -90, 90);
            kind = "guide";
            keys = fmt::format("{}, heading = {}, mu = {}", joins, heading, number({0}, 0, 0.5));
        } else if (choice < 6) {
            kind = "rope";
            keys = fmt::format("path = {}, slack = {}", ends, one_in(2) ? 0 : number({0.1}, 0, 0.4));
        } else if (choice == 6) {
            const double stiffness = number({50}, 1, 200);
            kind = "spring";
            keys = fmt::format("ends = {}, stiffness = {}, damping = {}", ends, stiffness, number({0}, 0, 3));
        } else {
            kind = "force";
            keys = fmt::format("at = \"{}\", force = {}", one.name,
                               point({number({4.905, 9.81}, -15, 15), number({0, 9.81}, -5, 15)}));
        }
        add(kind, keys + until);
        if (choice < 6 && one_in(6)) add(kind, keys);
    }

    /// Two weights on a rope over a pulley, above all else.
    void add_hoist(double x) {
        const std::string pulley =
            add("disc", fmt::format("at = {}, radius = 0.25, mass = {}", point({x, 9}), number({0, 1}, 0, 5)));
        add("pin", fmt::format("joins = [\"{}\"], at = {}", pulley, point({x, 9})));
        const auto weight = [&](double side) {
            const double mass = number({1}, 0.2, 3);
            return add("point", fmt::format("at = {}, mass = {}", point({x + side, 2.5}), mass));
        };
        const std::string left = weight(-0.25);
        const std::string right = weight(0.25);
        add("rope", fmt::format(R"(path = ["{}", {{ over = "{}", turn = "{}clockwise" }}, "{}"])", left, pulley,
                                sense_ < 0 ? "counter-" : "", right));
    }

    std::string curved_shape() {
        if (one_in(3)) {
            const double outer = number({1}, 0, 2) - 20;
            const double inner = number({0}, -0.2, 0.2) - 20;
            return fmt::format("through = [[-3, {0}], [-1.5, {1}], [0, -20], [1.5, {1}], [3, {0}]]", outer, inner);
        }
        const double angle = number({30, 90, -30}, -60, 90);
        const double radius = one_in(3) ? 0 : number({1, 0.5}, 0.3, 1.5);
        const double turn = angle * std::numbers::pi / 180;
        const Vector2 from = Vector2(-1 - std::cos(turn), std::sin(turn) - 20) +
                             std::copysign(radius, angle) * Vector2(-std::sin(turn), 1 - std::cos(turn));
        const std::string bend = radius > 0 ? fmt::format("{{ arc = {}, radius = {} }}", angle, radius)
                                            : fmt::format("{{ turn = {} }}", angle);
        const std::string side = fmt::format("{{ line = 1 }}, {}, {{ line = 1 }}", bend);
        return fmt::format("from = [{0}, {1}], heading = {2}, path = [{3}, {4}{3}]", from.x(), from.y(), -angle, side,
                           one_in(2) ? "{ loop = 0.4 }, " : "");
    }

    /// Balls, blocks and points that are thrown onto a curved track, far below all else. The track is its own mirror
    /// image.
    void add_run() {
        std::string keys = curved_shape() + ", ";
        const double ground = keys.starts_with("through") ? -19.7 : -20;
        keys += surface();
        if (one_in(5)) keys += fmt::format(", motor = {{ speed = {} }}", sense_ * number({1}, -2, 2));
        add("track", keys);
        for (std::size_t count = 1 + random_.below(2); count > 0; --count) {
            const double radius = one_in(4) ? 0 : number({0.1}, 0.02, 0.2);
            const Vector2 at{count == 1 ? -0.7 : 0.7, ground + radius + number({0}, 0, 0.5)};
            const std::string start =
                fmt::format("at = {}, mass = 1, velocity = {}", point(at), point({number({5, -3}, -7, 7), 0}));
            if (radius == 0)
                add("point", start);
            else if (one_in(3))
                add("block", fmt::format("{}, size = [{}, {}]", start, 2 * radius, radius));
            else
                add("disc", fmt::format("{}, radius = {}", start, radius));
        }
    }

    /// A wheel that turns a drum through a belt, and a weight on the drum's rope, beside all else.
    void add_drive() {
        const auto wheel = [&](double x, const std::string& axle) {
            const double mass = number({0, 1}, 0.1, 5);
            std::string name = add("disc", fmt::format("at = {}, radius = 0.2, mass = {}", point({x, 5}), mass));
            add("pin", fmt::format("joins = [\"{}\"], {}", name, axle));
            return name;
        };
        const double rate = sense_ * number({1, -90}, -20, 20);
        const std::string driver =
            wheel(11, one_in(2)   ? fmt::format("motor = {{ speed = {} }}", rate)
                      : one_in(2) ? fmt::format("motor = {{ by = {}, start = 0.2, until = 0.5 }}", 10 * rate)
                                  : "friction = 0");
        const std::string drum = wheel(10, fmt::format("friction = {}", number({0, 0.981}, 0, 1)));
        add("belt", fmt::format("joins = [\"{}\", \"{}\"], crossed = {}", driver, drum, one_in(2)));
        const std::string weight = add("point", fmt::format("at = {}, mass = 1, velocity = {}", point({10.1, -6}),
                                                            point({number({0}, -1, 1), number({0}, -2, 2)})));
        add("rope", fmt::format(R"(path = [{{ over = "{}", turn = "{}clockwise", radius = 0.1 }}, "{}"])", drum,
                                sense_ < 0 ? "counter-" : "", weight));
    }

    void add_live_force() {
        const std::string& body = bodies_[random_.below(bodies_.size())].name;
        const double size = number({1, 10}, 0.1, 15);
        const std::array laws{
            fmt::format("['-{0} * {1}_speed * {1}_vx', '-{0} * {1}_speed * {1}_vy']", size / 10, body),
            fmt::format("['{} * sin(9 * t * rad)', '{} * t']", sense_ * size, size),
            fmt::format("['-{0} * {1}_vx * abs({1}_vx)', '{0} * max(0, 0.6 - {1}_y)']", size, body),
            fmt::format("['{} * exp(-((t - 0.4) / 0.02)^2)', 0]", 10 * sense_ * size)};
        add("force", fmt::format("at = '{}', force = {}", body, laws.at(random_.below(laws.size()))));
    }

    void add_blow() {
        const Placed& body = bodies_[random_.below(bodies_.size())];
        const Vector2 at = body.turns ? Vector2(body.centre + Vector2(0, number({0, 0.1}, -0.1, 0.1))) : body.centre;
        const Vector2 impulse{number({1, 0}, -3, 3), number({0, -1}, -3, 3)};
        add("blow", fmt::format("at = {{ body = '{}', at = {} }}, impulse = {}, time = {}", body.name, point(at),
                                point(impulse), number({0, 0.5}, 0, 0.9)));
    }

    /// A rope that can slip on two discs, from a weight to another or to a hand, beside all else.
    void add_capstan() {
        const auto disc = [&](double x) {
            const std::string name =
                add("disc", fmt::format("at = {}, radius = 0.2, mass = {}", point({x, 12}), number({0, 1}, 0.1, 3)));
            add(one_in(2) ? "weld" : "pin", fmt::format("joins = ['{}']", name));
            const double mu = number({0, 0.3}, 0, 1);
            return fmt::format("{{ over = '{}', turn = '{}clockwise', mu = {}, mu_s = {} }}", name,
                               sense_ < 0 ? "counter-" : "", mu, mu + number({0}, 0, 0.2));
        };
        const auto weight = [&](double x) {
            const Vector2 velocity{number({0}, -1, 1), number({0}, -2, 2)};
            return "'" +
                   add("point", fmt::format("at = {}, mass = {}, velocity = {}", point({x, 4}), number({1}, 0.2, 4),
                                            point(velocity))) +
                   "'";
        };
        std::vector<std::string> path{weight(19.8), disc(20), disc(21)};
        path.push_back(one_in(2) ? weight(21.2)
                                 : fmt::format("{{ heading = {}, pull = '{} * (1 + t)' }}",
                                               90 - sense_ * number({180}, 100, 200), number({9.81}, 0, 12)));
        add("rope", fmt::format("path = [{}]", fmt::join(path, ", ")));
    }

    /// A body in a valley that a cart carries, beside all else. The cart is shaken, or free to move along its rail.
    void add_cart() {
        const std::string cart =
            add("block", fmt::format("at = {}, size = [1, 0.1], mass = {}", point({30, 5}), number({1}, 0.2, 5)));
        const std::string shake =
            fmt::format(", motor = {{ amplitude = {}, frequency = 2 }}", sense_ * number({0.05}, 0, 0.1));
        add("guide", fmt::format("joins = ['{}']{}", cart, one_in(2) ? shake : ""));
        const std::string valley = add(
            "track",
            fmt::format("from = [{}, 5.55], heading = -90, path = [{{ arc = 180, radius = 0.5 }}], fixed_to = '{}', {}",
                        30 * sense_ - 0.5, cart, surface()));
        const std::string place =
            fmt::format("on = '{}', along = '{} + pi / 4', mass = 1", valley, sense_ * number({0.3}, -0.6, 0.6));
        one_in(2) ? add("disc", place + ", radius = 0.1") : add("block", place + ", size = [0.2, 0.1]");
    }

    Random random_;
    double sense_;
    std::vector<std::string> lines_;
    std::vector<Placed> bodies_;
};

}  // namespace

std::vector<std::string> random_parts(std::uint64_t seed, bool mirrored) { return Draughtsman(seed, mirrored).parts(); }

}  // namespace spinlab::test
