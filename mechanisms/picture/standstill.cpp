#include "mechanisms/picture/standstill.hpp"

#include <numeric>

#include "mechanisms/motion/leg_model.hpp"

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

}  // namespace

void add_track(const Solid& track, int lane, const Eigen::AlignedBox2d& view, const Proportions& proportions,
               std::vector<Line>& lines) {
    for (const std::vector<Vector2>& points : lines_in_view(track.outline, view, proportions.unit)) {
        if (points.size() < 2) continue;
        add_hatching(points, lane, proportions, lines);
        Line& line = lines.emplace_back(Line{.width = 0.55});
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
        if (each.acts) each.link->draw({frame, each.state, state.q}, now, sketch);
    }
    // No force has been worked out, so there is nothing true to say of the bodies.
    picture.bodies.clear();
    picture.free_body.clear();
    for (Shape& shape : picture.shapes) shape.body.reset();
    return picture;
}

}  // namespace spinlab::mechanism
