#include "scenes/mechanisms/picture/standstill.hpp"

#include <numbers>
#include <numeric>

#include "scenes/mechanisms/motion/leg_model.hpp"

namespace spinlab::mechanism {
namespace {

/// The stretches of a track that are in view, each as points about `spacing` apart.
std::vector<std::vector<Vector2>> lines_in_view(const Outline& track, const Eigen::AlignedBox2d& view, double spacing) {
    std::vector<std::vector<Vector2>> lines(1);
    for (const Feature& piece : track.features) {
        if (piece.length == 0 || view.exteriorDistance(piece.middle) > piece.reach) continue;
        // A long line is first cut to about the size of the view.
        const bool is_straight = piece.kind == Feature::Kind::edge;
        const double nearest = is_straight ? (view.center() - piece.start).dot(piece.start_tangent) : 0;
        const double reach = is_straight ? view.diagonal().norm() : piece.length;
        const double from = std::clamp(nearest - reach, 0.0, piece.length);
        const double to = std::clamp(nearest + reach, 0.0, piece.length);
        const int count = std::clamp(static_cast<int>((to - from) / spacing), 2, 4000);
        for (int i = 0; i <= count; ++i) {
            const Vector2 place =
                track.place_at(piece.along + std::min(from + (to - from) * i / count, piece.length * (1 - 1e-9))).at;
            const bool goes_on =
                !lines.back().empty() && (place - lines.back().back()).norm() < (to - from) / count + 2 * spacing;
            if (!view.contains(place)) continue;
            if (!goes_on) lines.emplace_back();
            if (!goes_on || i > 0) lines.back().push_back(place);
        }
    }
    return lines;
}

/// A conveyor's belt comes back underneath, round a roller at each end.
void add_return_run(const std::vector<Vector2>& points, int lane, const Proportions& proportions,
                    std::vector<Line>& lines) {
    const double radius = 2 * proportions.unit;
    const auto down_at = [&](std::size_t i) -> Vector2 {
        const std::size_t next = std::max<std::size_t>(i, 1);
        return -radius * left_of((points[next] - points[next - 1]).normalized());
    };
    Line under{.width = 0.4};
    for (std::size_t i = 0; i < points.size(); ++i)
        under.points.push_back(proportions.place(points[i] + 2 * down_at(i), lane));
    lines.push_back(std::move(under));
    constexpr int count = 24;
    for (const std::size_t end : {std::size_t{0}, points.size() - 1}) {
        Line& roller = lines.emplace_back(Line{.width = 0.4});
        for (int i = 0; i <= count; ++i) {
            const Placement turned = Placement::of(points[end] + down_at(end), 2 * std::numbers::pi * i / count);
            roller.points.push_back(proportions.place(turned.in_room(Vector2(radius, 0)), lane));
        }
    }
}

}  // namespace

void add_track(const Solid& track, int lane, const Eigen::AlignedBox2d& view, const Proportions& proportions,
               std::vector<Line>& lines) {
    for (const std::vector<Vector2>& points : lines_in_view(track.outline, view, proportions.unit)) {
        if (points.size() < 2) continue;
        if (track.motor) add_return_run(points, lane, proportions, lines);
        Line& line = lines.emplace_back(Line{.width = 0.45, .is_ground = !track.motor});
        for (const Vector2& point : points) line.points.push_back(proportions.place(point, lane));
    }
}

Picture picture_at_start(const Assembly& assembly, const Proportions& proportions) {
    Picture picture;
    std::vector<int> bodies(assembly.bodies.size() - 1);
    if (bodies.empty()) return picture;
    std::iota(bodies.begin(), bodies.end(), 1);
    Situation situation = first_situation(assembly, bodies);
    switch_links(situation);
    const LegModel model(assembly, std::move(situation));
    const Structure structure = model.structure();
    const BasicState<Large> state = structure.gather<Large>(&Coordinate::start);
    const Eigen::VectorXd none = Eigen::VectorXd::Zero(model.row_count());
    const LegSnapshot now{
        state, {Eigen::VectorXd::Zero(state.u.size()), none}, 0, none, BasicMode<Large>::apart(structure)};
    const Frame& frame = model.situation().frame;

    picture.bodies.resize(bodies.size());
    Sketch sketch(assembly, frame, proportions, picture);
    for (const int body : bodies) {
        sketch.state(body, Vector3::Zero());
        sketch.body(body);
    }
    for (const LinkInLeg& each : model.situation().links) {
        if (each.acts) each.link->draw(model.view_of(each, frame, state), now, sketch);
    }
    // No force has been worked out, so there is nothing true to say of the bodies.
    picture.bodies.clear();
    for (Shape& shape : picture.shapes) shape.body.reset();
    return picture;
}

}  // namespace spinlab::mechanism
