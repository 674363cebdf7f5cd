// No call here has two arguments that draw numbers, since compilers differ in the order of those.

#include "tests/support/random_crowd.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <numbers>

#include "engine/numerics/rotation.hpp"
#include "tests/support/random.hpp"

namespace spinlab::test {
namespace {

Vector2 towards(double degrees) { return direction_at(degrees * std::numbers::pi / 180); }

/// The place at these distances from two others, to the left of the way from the first to the second if `side` is 1.
Vector2 elbow_between(const Vector2& first, double from_first, const Vector2& second, double from_second, double side) {
    const double apart = (second - first).norm();
    const Vector2 way = (second - first) / apart;
    const double along = (apart * apart + from_first * from_first - from_second * from_second) / (2 * apart);
    return first + along * way + side * std::sqrt(from_first * from_first - along * along) * left_of(way);
}

class CrowdDraughtsman {
public:
    CrowdDraughtsman(std::uint64_t seed, bool mirrored) : random_(seed), sense_(mirrored ? -1 : 1) {
        is_round_ = one_in(2);
        are_alike_ = !one_in(3);
        if (one_in(4)) heavy_mass_ = is_round_ ? number({1e3, 1e6}, 0, 0) : random_.magnitude(10, 1e6);
        shared_material_ = new_material();
    }

    std::vector<std::string> parts() && {
        using Self = CrowdDraughtsman;
        constexpr std::array kinds{&Self::add_dominoes, &Self::add_row_of_balls,  &Self::add_cradle,
                                   &Self::add_tower,    &Self::add_block_pyramid, &Self::add_pile_of_logs,
                                   &Self::add_jumble,   &Self::add_shaft,         &Self::add_groove,
                                   &Self::add_full_box, &Self::add_four_bar,      &Self::add_slider_crank,
                                   &Self::add_chain};
        (this->*kinds[random_.below(kinds.size())])();
        return std::move(lines_);
    }

private:
    bool one_in(std::size_t count) { return random_.below(count) == 0; }
    int count(int least, int most) { return least + static_cast<int>(random_.below(most - least + 1)); }
    /// Half of the crowds have only the round numbers that people type, which makes ties.
    double number(std::initializer_list<double> round, double low, double high) {
        return is_round_ ? std::data(round)[random_.below(round.size())] : random_.between(low, high);
    }

    [[nodiscard]] std::string point(const Vector2& at) const {
        return fmt::format("[{}, {}]", sense_ * at.x(), at.y());
    }
    [[nodiscard]] std::string moving(const Vector2& velocity, double spin = 0) const {
        return fmt::format(", velocity = {}, spin = {}", point(velocity), sense_ * spin);
    }
    std::string add(std::string_view kind, const std::string& keys) {
        std::string name = fmt::format("{}{}", kind, lines_.size());
        lines_.push_back(fmt::format("{} = {{ kind = \"{}\", {} }}", name, kind, keys));
        return name;
    }

    std::string new_material() {
        const double mu = one_in(5) ? 0 : number({0.1, 0.3, 0.5, 1}, 0, 1.2);
        std::string keys = fmt::format(", mu = {}", mu);
        if (one_in(4)) keys += fmt::format(", mu_s = {}", mu + number({0.1}, 0, 0.3));
        if (one_in(2)) keys += fmt::format(", restitution = {}", number({0.2, 0.5, 0.9, 1}, 0, 1));
        if (one_in(8)) keys += fmt::format(", rolling_resistance = {}", number({0.01, 0.1}, 0, 0.1));
        return keys;
    }
    std::string material() {
        if (are_alike_) return shared_material_;
        return one_in(5) ? "" : new_material();
    }

    std::string add_body(std::string_view kind, const std::string& keys) {
        double mass = are_alike_ ? 1 : number({1, 2}, 0.2, 5);
        if (heavy_mass_ > 0) mass = one_in(3) ? heavy_mass_ : 1;
        last_mass_ = mass;
        return add(kind, fmt::format("{}, mass = {}{}", keys, mass, material()));
    }
    std::string add_disc(const Vector2& at, double radius, const std::string& more = {}) {
        return add_body("disc", fmt::format("at = {}, radius = {}{}", point(at), radius, more));
    }
    std::string add_block(const Vector2& at, const Vector2& size, const std::string& more = {}) {
        return add_body("block", fmt::format("at = {}, size = [{}, {}]{}", point(at), size.x(), size.y(), more));
    }
    std::string add_rod(const Vector2& from, const Vector2& to, const std::string& more = {}) {
        return add_body("rod", fmt::format("from = {}, to = {}{}", point(from), point(to), more));
    }
    void add_regular_plate(const Vector2& at, double radius, const std::string& more) {
        const int sides = count(3, 6);
        const double turn = number({0, 90}, 0, 360);
        std::vector<std::string> corners;
        corners.reserve(sides);
        for (int i = 0; i < sides; ++i) corners.push_back(point(at + radius * towards(turn + 360.0 * i / sides)));
        if (sense_ < 0) std::ranges::reverse(corners);
        add_body("plate", fmt::format("corners = [{}]{}", fmt::join(corners, ", "), more));
    }
    /// With no `other`, to the room.
    void add_pin(const std::string& one, const std::string& other, const Vector2& at, const std::string& more = {}) {
        add("pin", fmt::format("joins = [\"{}\"{}], at = {}{}", one, other.empty() ? "" : ", \"" + other + '"',
                               point(at), more));
    }

    void add_track(Vector2 from, Vector2 to) {
        if (sense_ < 0) std::swap(from, to);
        add("track", fmt::format("from = {}, to = {}{}", point(from), point(to), material()));
    }
    void add_floor() {
        const double half = number({5, 30, 1000}, 5, 30);
        add_track({-half, 0}, {half, 0});
    }
    /// From x = 0 to `width`, as one track or as three.
    void add_box(double width) {
        constexpr double height = 4;
        if (one_in(2)) {
            add_track({0, height}, {0, 0});
            add_track({0, 0}, {width, 0});
            return add_track({width, 0}, {width, height});
        }
        add("track", fmt::format("from = {0}, heading = -90, path = [{{ line = {1} }}, {{ turn = 90 }}, "
                                 "{{ line = {2} }}, {{ turn = 90 }}, {{ line = {1} }}]{3}",
                                 point({sense_ < 0 ? width : 0, height}), height, width, material()));
    }

    /// Mostly there is one. It comes from the left of x = 0, at about this height.
    void add_missile(double height) {
        if (one_in(5)) return;
        const double radius = number({0.05, 0.1}, 0.03, 0.1);
        const Vector2 at{-radius - number({0, 0.1}, 0, 0.2), std::max(radius, height * number({0.5, 1}, 0.2, 1))};
        add_disc(at, radius, moving({number({1, 3, 5}, 1, 6), 0}));
    }
    /// On the body that was added last, of up to three times its weight. It may go away.
    void add_pull(const std::string& body) {
        const double size = 9.81 * last_mass_ * number({0.5, 1, 2}, 0, 3);
        const Vector2 force = size * towards(number({0, 90, 90, -90}, -180, 180));
        const std::string until = one_in(3) ? fmt::format(", until = {}", number({0.5}, 0.1, 0.9)) : "";
        add("force", fmt::format("at = \"{}\", force = {}{}", body, point(force), until));
    }

    void add_dominoes() {
        add_floor();
        const Vector2 size{number({0.02, 0.04}, 0.015, 0.05), number({0.2}, 0.12, 0.3)};
        const double pitch = size.x() + size.y() * number({0, 0.25, 0.5}, 0.1, 0.7);
        // The first one tips about its front corner.
        const double spin = -number({5, 10}, 4, 12);
        add_block(size / 2, size, moving(spin * left_of({-size.x() / 2, size.y() / 2}), spin));
        for (int i = 1, all = count(3, 15); i < all; ++i) add_block(size / 2 + Vector2(i * pitch, 0), size);
    }

    void add_row_of_balls() {
        add_floor();
        const double radius = number({0.05, 0.1}, 0.03, 0.15);
        const double pitch = 2 * radius + (one_in(2) ? 0 : number({0.001, 0.05}, 0, 0.05));
        const int balls = count(2, 12);
        const double speed = number({1, 2}, 0.5, 4);
        add_disc({-3 * radius, radius}, radius, moving({speed, 0}, one_in(2) ? -speed / radius : 0));
        for (int i = 0; i < balls; ++i) add_disc({i * pitch, radius}, radius);
        const double wall = (balls - 1) * pitch + radius + number({0, 0.1}, 0, 0.2);
        if (one_in(3)) add_track({wall, 0}, {wall, 3});
    }

    void add_cradle() {
        const double radius = number({0.05}, 0.02, 0.06);
        const double length = number({0.3, 0.5}, 0.2, 0.6);
        const double pitch = 2 * radius + (one_in(2) ? 0 : number({0.001}, 0, 0.005));
        const Vector2 lifted = length * towards(-90 - number({30, 60}, 10, 80));
        const int raised = count(1, 2);
        const bool has_ropes = one_in(2);
        for (int i = 0, all = count(3, 8); i < all; ++i) {
            const Vector2 hook(i * pitch, 1);
            const std::string ball = add_disc(hook + (i < raised ? lifted : Vector2(0, -length)), radius);
            if (has_ropes)
                add("rope", fmt::format("path = [\"{}\", {}]", ball, point(hook)));
            else
                add_pin(ball, "", hook);
        }
    }

    void add_tower() {
        add_floor();
        const Vector2 size{number({0.2, 0.4}, 0.15, 0.4), number({0.1, 0.2}, 0.05, 0.2)};
        const double lean = size.x() * number({0, 0, 0.125, 0.25}, 0, 0.25);
        const double gap = one_in(3) ? number({0.01}, 0, 0.03) : 0;
        const int floors = count(3, 10);
        std::string top;
        for (int i = 0; i < floors; ++i) top = add_block(size / 2 + i * Vector2(lean, size.y() + gap), size);
        if (one_in(3)) add_pull(top);
        add_missile(floors * size.y());
    }

    void add_block_pyramid() {
        add_floor();
        const Vector2 size{number({0.2}, 0.1, 0.3), number({0.1, 0.2}, 0.1, 0.3)};
        const double pitch = size.x() + (one_in(2) ? 0 : number({0.02}, 0, 0.05));
        const int rows = count(2, 4);
        for (int row = 0; row < rows; ++row) {
            for (int i = 0; i < rows - row; ++i)
                add_block(size / 2 + Vector2((i + row / 2.0) * pitch, row * size.y()), size);
        }
        add_missile(rows * size.y());
    }

    void add_pile_of_logs() {
        add_floor();
        const double radius = number({0.05, 0.1}, 0.04, 0.15);
        const double pitch = 2 * radius * (one_in(2) ? 1 : number({1.1}, 1, 1.4));
        const double rise = std::sqrt(4 * radius * radius - pitch * pitch / 4);
        const int rows = count(2, 4);
        for (int row = 0; row < rows; ++row) {
            for (int i = 0; i < rows - row; ++i)
                add_disc({radius + (i + row / 2.0) * pitch, radius + row * rise}, radius);
        }
        add_missile(rows * rise);
    }

    /// Each thing starts in a cell of its own.
    void add_jumble() {
        const double cell = number({0.2, 0.25}, 0.15, 0.3);
        const int columns = count(2, 4);
        const bool has_only_balls = one_in(2);
        add_box(columns * cell);
        for (int i = 0, all = count(3, 15); i < all; ++i) {
            const int row = i / columns;
            const double radius = cell * number({0.4}, 0.25, 0.45);
            const Vector2 at = cell * Vector2(i % columns + 0.5 + number({0, 0.05, -0.05}, -0.05, 0.05), row + 0.5);
            const std::string start = one_in(3) ? moving({number({1, -1}, -2, 2), 0}) : "";
            if (has_only_balls || one_in(3))
                add_disc(at, radius, start);
            else if (one_in(2))
                add_block(at, radius * Vector2(1.6, 1.2),
                          fmt::format("{}, angle = {}", start, sense_ * number({0, 45}, 0, 180)));
            else
                add_regular_plate(at, radius, start);
        }
    }

    void add_shaft() {
        const double width = number({0.2, 0.4}, 0.1, 0.4);
        add_box(width);
        double base = 0;
        for (int left = count(3, 6); left > 0; --left) {
            if (one_in(2)) base += number({0.1}, 0, 0.2);
            const bool is_disc = one_in(2);
            const double height = is_disc ? width : number({0.1, 0.2}, 0.05, 0.4);
            const Vector2 at(width / 2, base + height / 2);
            const std::string body = is_disc ? add_disc(at, width / 2) : add_block(at, {width, height});
            if (one_in(3)) add_pull(body);
            base += height;
        }
    }

    /// Each row has one more ball than the one below, as in the rack of a game of pool, and touches both sides.
    void add_groove() {
        const double half_angle = number({30, 45}, 30, 55);
        const Vector2 side = towards(90 - half_angle);
        add_track(4 * Vector2(-side.x(), side.y()), {0, 0});
        add_track({0, 0}, 4 * side);
        const double radius = number({0.1}, 0.04, 0.15);
        for (int row = 0, rows = count(2, 4); row < rows; ++row) {
            for (int i = 0; i <= row; ++i) {
                const Vector2 from_lowest = 2 * radius * Vector2((2 * i - row) * side.x(), row * side.y());
                const std::string ball = add_disc(Vector2(0, radius / side.x()) + from_lowest, radius);
                if (one_in(4)) add_pull(ball);
            }
        }
    }

    /// The rows lie squarely on each other, or in each other's hollows.
    void add_full_box() {
        const double radius = number({0.05, 0.1}, 0.04, 0.15);
        const int columns = count(2, 4);
        const bool is_staggered = one_in(2);
        const double rise = radius * (is_staggered ? std::numbers::sqrt3 : 2) + (one_in(3) ? radius / 10 : 0);
        const int rows = count(2, 3);
        add_box(2 * radius * columns);
        for (int row = 0; row < rows; ++row) {
            const int shift = is_staggered ? row % 2 : 0;
            for (int i = 0; i < columns - shift; ++i) {
                const std::string ball = add_disc({radius * (2 * i + 1 + shift), radius + row * rise}, radius);
                if (one_in(8)) add_pull(ball);
            }
        }
        if (one_in(2)) add_disc({radius * number({1, 2}, 1, 3), rows * rise + 3 * radius}, radius);
    }

    /// It turns about the origin, set spinning or driven by a motor.
    std::string add_crank(const Vector2& tip, bool can_go_round) {
        const double spin = sense_ * number({-10, 10, 20}, -20, 20);
        const bool is_driven = can_go_round && one_in(4);
        std::string crank = add_rod({0, 0}, tip, is_driven ? "" : fmt::format(", spin = {}", spin));
        const double friction = one_in(4) ? number({0.1}, 0, 0.5) : 0;
        add_pin(crank, "", {0, 0},
                is_driven ? fmt::format(", motor = {{ speed = {} }}", spin) : fmt::format(", friction = {}", friction));
        return crank;
    }

    /// A parallelogram, open or crossed; another four-bar that can lie flat; or any four-bar.
    void add_four_bar() {
        const double radius = number({0.2, 0.4}, 0.15, 0.4);
        const Vector2 foot(number({0.8, 1}, 0.8, 1.2), 0);
        const Vector2 tip = radius * towards(number({60, 90}, 30, 150));
        const bool is_parallelogram = one_in(2);
        const double both = one_in(2) ? radius + foot.x() : (foot - tip).norm() + number({0.2, 0.5}, 0.05, 0.6);
        const double coupler_length = is_parallelogram ? foot.x() : both * number({0.5}, 0.42, 0.58);
        const double rocker_length = is_parallelogram ? radius : both - coupler_length;
        const Vector2 elbow = elbow_between(tip, coupler_length, foot, rocker_length, one_in(4) ? -1 : 1);
        const std::string crank = add_crank(tip, is_parallelogram);
        const std::string coupler = add_rod(tip, elbow);
        const std::string rocker = add_rod(foot, elbow);
        add_pin(crank, coupler, tip);
        add_pin(coupler, rocker, elbow);
        add_pin(rocker, "", foot);
        if (one_in(4)) add_disc((tip + elbow) / 2 + Vector2(0, 0.6), 0.1);
    }

    /// With a rod as long as the crank, the slider passes through the axle, where the two lie on each other.
    void add_slider_crank() {
        const double radius = number({0.2, 0.4}, 0.15, 0.4);
        const bool folds = one_in(2);
        const double length = folds ? radius : radius * number({2, 3}, 2, 4);
        const Vector2 tip = radius * towards(number({30, 60}, 10, 80));
        const Vector2 end(tip.x() + std::sqrt(length * length - tip.y() * tip.y()), 0);
        const std::string crank = add_crank(tip, true);
        const std::string rod = add_rod(tip, end);
        const std::string slider = add_block(end, {0.1, 0.1}, folds || one_in(2) ? ", solid = false" : "");
        add_pin(crank, rod, tip);
        add_pin(rod, slider, end);
        add("guide", fmt::format("joins = [\"{}\"], mu = {}", slider, one_in(2) ? 0 : number({0.1, 0.5}, 0, 0.6)));
    }

    /// It starts level, above things that stand on the floor.
    void add_chain() {
        add_floor();
        const double length = number({0.2, 0.25}, 0.15, 0.3);
        const double height = number({0.5, 1}, 0.4, 1);
        const int links = count(2, 8);
        const bool has_thickness = one_in(2);
        const bool hangs = one_in(2);
        std::string last;
        for (int i = 0; i < links; ++i) {
            const Vector2 from(i * length, height);
            const std::string link = has_thickness ? add_block(from + Vector2(length / 2, 0), {length, 0.02})
                                                   : add_rod(from, {(i + 1) * length, height});
            if (i > 0 || hangs) add_pin(link, last, from);
            last = link;
        }
        for (int i = 0, things = count(1, 4); i < things; ++i) {
            const double size = number({0.1, 0.2}, 0.08, 0.3);
            const Vector2 at(0.4 * i + number({0.2, 0.25}, 0.2, 0.3), size / 2);
            if (one_in(2))
                add_disc(at, size / 2);
            else
                add_block(at, {size, size});
        }
    }

    Random random_;
    double sense_;
    bool is_round_ = false;
    /// In mass and in material.
    bool are_alike_ = false;
    /// Unless it is 0, a third of the bodies have this mass, and the others 1 kg.
    double heavy_mass_ = 0;
    double last_mass_ = 0;
    std::string shared_material_;
    std::vector<std::string> lines_;
};

}  // namespace

std::vector<std::string> random_crowd(std::uint64_t seed, bool mirrored) {
    return CrowdDraughtsman(seed, mirrored).parts();
}

}  // namespace spinlab::test
