#include "tests/benchmarks/crowd.hpp"

#include <fmt/core.h>

#include <cmath>

namespace spinlab::bench {

Crowd domino_row(int count) {
    constexpr double width = 0.2;
    constexpr double height = 1.2;
    constexpr double spacing = 0.7;
    Crowd crowd{.name = fmt::format("{} rough dominoes", count),
                .duration = 1 + 0.2 * count,
                .mu = 0.4,
                .half_width = spacing * count / 2 + 5};
    for (int i = 0; i < count; ++i)
        crowd.bodies.push_back({.width = width, .height = height, .x = spacing * (i - count / 2.0), .y = height / 2});
    // The first one tips about its front corner.
    CrowdBody& first = crowd.bodies.front();
    first.spin = -1.5;
    first.vx = -first.spin * height / 2;
    first.vy = -first.spin * width / 2;
    return crowd;
}

Crowd balls_in_box(int count) {
    constexpr double diameter = 0.5;
    constexpr double spacing = 0.65;
    const int columns = static_cast<int>(std::ceil(std::sqrt(count)));
    Crowd crowd{.name = fmt::format("{} rough balls in a box", count),
                .duration = 4,
                .mu = 0.3,
                .half_width = spacing * columns / 2,
                .wall_height = spacing * (columns + 2)};
    for (int i = 0; i < count; ++i) {
        const int row = i / columns;
        // Balls that fell straight onto each other would stay in their columns.
        const double offset = 0.01 * (i * 7 % 13 - 6);
        crowd.bodies.push_back({.is_round = true,
                                .width = diameter,
                                .height = diameter,
                                .x = spacing * (i % columns + 0.5) - crowd.half_width + offset,
                                .y = spacing * (row + 1) + offset / 2});
    }
    return crowd;
}

Crowd struck_pyramid() {
    constexpr int rows = 4;
    constexpr double side = 0.5;
    constexpr double spacing = 0.55;
    Crowd crowd{.name = "a struck pyramid of 10", .duration = 3, .mu = 0.5, .half_width = 30};
    for (int row = 0; row < rows; ++row) {
        for (int i = 0; i < rows - row; ++i)
            crowd.bodies.push_back(
                {.width = side, .height = side, .x = spacing * (i + row / 2.0), .y = side * (row + 0.5)});
    }
    crowd.bodies.push_back({.is_round = true, .width = side, .height = side, .mass = 4, .x = -1.5, .y = 1.1, .vx = 8});
    return crowd;
}

std::string crowd_file_text(const Crowd& crowd) {
    std::string text = fmt::format("format = 2\ntitle = '{}'\nduration = {}\n\n[parts]\n", crowd.name, crowd.duration);
    const std::string course = crowd.wall_height == 0
                                   ? fmt::format("from = [{}, 0], to = [{}, 0]", -crowd.half_width, crowd.half_width)
                                   : fmt::format(
                                         "from = [{0}, {1}], heading = -90, path = [{{ line = {1} }}, {{ turn = 90 }}, "
                                         "{{ line = {2} }}, {{ turn = 90 }}, {{ line = {1} }}]",
                                         -crowd.half_width, crowd.wall_height, 2 * crowd.half_width);
    text += fmt::format("floor = {{ kind = 'track', {}, mu = {} }}\n", course, crowd.mu);
    for (std::size_t i = 0; i < crowd.bodies.size(); ++i) {
        const CrowdBody& body = crowd.bodies[i];
        const std::string shape = body.is_round ? fmt::format("'disc', radius = {}", body.width / 2)
                                                : fmt::format("'block', size = [{}, {}]", body.width, body.height);
        text +=
            fmt::format("body{} = {{ kind = {}, at = [{}, {}], velocity = [{}, {}], spin = {}, mass = {}, mu = {} }}\n",
                        i, shape, body.x, body.y, body.vx, body.vy, body.spin, body.mass, crowd.mu);
    }
    return text;
}

}  // namespace spinlab::bench
