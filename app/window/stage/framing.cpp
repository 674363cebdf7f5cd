#include "app/window/stage/framing.hpp"

#include "app/window/picture/forms.hpp"
#include "app/window/stage/diagram.hpp"
#include "app/window/support/words.hpp"

namespace spinlab::window {
namespace {

/// In radians.
constexpr double widest_arc = 2.2;

std::size_t index(const Arrow& arrow) { return static_cast<std::size_t>(arrow.quantity); }

/// An arc that starts above the axis and turns the way that the arrow says, so that opposed ones can share a circle.
std::vector<Vector3> arc(const Arrow& arrow, double angle) {
    constexpr int pieces = 32;
    const Vector3 axis = arrow.value.normalized();
    const Vector3 level = Vector3::UnitZ() - axis * axis.z();
    const Vector3 top = level.norm() > 0.1 ? level.normalized() : axis.unitOrthogonal();
    std::vector<Vector3> points;
    for (int i = 0; i <= pieces; ++i)
        points.emplace_back(arrow.from + turn_by(axis * angle * i / pieces) * top * arrow.curl);
    return points;
}

void add_points(const ShownRun& shown, std::vector<Vector3>& points) {
    const Stage& stage = shown.stage;
    points.insert(points.end(), stage.landmarks.begin(), stage.landmarks.end());
    if (stage.follows_focus) return;
    for (const Shape& shape : stage.shapes) add_outline(shape, points);
    for (const Label& label : stage.labels) points.push_back(label.at);
    for (const auto& track : stage.tracks) {
        for (const TrackPoint& point : track) points.push_back(point.at);
    }
    for (const Picture& picture : shown.samples) {
        for (const Shape& shape : picture.shapes) add_outline(shape, points);
    }
}

Scales choose_scales(const ShownRun& shown, const std::vector<std::vector<Arrow>>& samples, double extent,
                     const Scales* held) {
    Scales scales{round_step(extent / 14)};
    if (held && held->ruler < 2.6 * scales.ruler && scales.ruler < 2.6 * held->ruler) scales.ruler = held->ruler;
    std::array<double, quantity_count> longest{};
    std::array<double, quantity_count> most_per_radius{};
    for (const std::vector<Arrow>& arrows : samples) {
        for (const Arrow& arrow : arrows) {
            const std::size_t i = index(arrow);
            scales.largest[i] = std::max(scales.largest[i], arrow.value.norm());
            if (arrow.curl == 0) longest[i] = std::max(longest[i], arrow.value.norm());
            if (arrow.curl > 0) most_per_radius[i] = std::max(most_per_radius[i], arrow.value.norm() / arrow.curl);
        }
    }
    for (std::size_t i = 0; i < quantity_count; ++i) {
        if (most_per_radius[i] > 1e-100) scales.arc_per_unit[i] = widest_arc / most_per_radius[i];
        if (!(longest[i] > 1e-100)) continue;
        const double wanted = longest[i] * scales.ruler / (shown.stage.arrow_share * extent);
        const double step = round_step(wanted);
        // Between 1, 2 and 5 an arrow could be left at under half its length.
        const double fifth_or_half = step / round_step(step * 0.3) > 2.2 ? 0.6 : 0.75;
        scales.per_ruler[i] = step * fifth_or_half >= wanted ? step * fifth_or_half : step;
        const bool keep = held && held->ruler == scales.ruler && held->per_ruler[i] > wanted / 1.7;
        if (keep) scales.per_ruler[i] = held->per_ruler[i];
    }
    return scales;
}

}  // namespace

std::string_view unit_of(Quantity quantity) {
    constexpr std::array<std::string_view, quantity_count> units{"N", "N m", "m/s", "rad/s", "kg m²/s"};
    return units.at(static_cast<std::size_t>(quantity));
}

std::vector<PlacedArrow> place_arrows(std::span<const Arrow> arrows, const Scales& scales) {
    std::vector<PlacedArrow> placed;
    Vector3 last_tip = Vector3::Zero();
    for (const Arrow& arrow : arrows) {
        const std::size_t i = index(arrow);
        const Vector3 from = arrow.continues ? last_tip : arrow.from;
        last_tip = from;
        if (!(arrow.value.norm() > 1e-10 * scales.largest[i]) || scales.largest[i] == 0) continue;
        if (arrow.curl > 0) {
            placed.push_back(
                {arrow, arc(arrow, std::min(6.0, scales.arc_per_unit[i] * arrow.value.norm() / arrow.curl))});
        } else if (scales.per_ruler[i] > 0) {
            last_tip = from + arrow.value * (scales.ruler / scales.per_ruler[i]);
            placed.push_back({arrow, {from, last_tip}});
        }
    }
    return placed;
}

Framing frame(const Session& session, const Scales* held) {
    const bool asks = session.clock.is_at_question();
    const SharedRun framed =
        asks ? std::make_shared<const ShownRun>(session.runner.shown()->start_alone()) : session.runner.shown();
    const ShownRun& shown = *framed;
    const Diagram diagram(session);
    std::vector<std::vector<Arrow>> arrows;
    arrows.reserve(shown.samples.size());
    for (const Picture& picture : shown.samples) arrows.push_back(diagram.arrows_of(picture));
    Framing framing;
    add_points(shown, framing.points);
    for (const SharedRun& ghost : session.runner.ghosts()) add_points(*ghost, framing.points);
    Eigen::AlignedBox3d box;
    for (const Vector3& point : framing.points) box.extend(point);
    framing.middle = box.center();
    framing.extent = std::max(box.diagonal().norm(), 1e-9);
    if (asks) {
        // A view that is centred on the start does not give away where the track goes.
        const Picture& first = shown.samples.front();
        if (first.focus && !shown.stage.follows_focus && shown.stage.shapes.empty() && !shown.stage.is_planar) {
            const Vector3 start = first.focus->centre;
            framing.extent = 14 * first.focus->size.x();
            framing.middle = start;
            framing.points = {start + Vector3(1, 1, 0) * framing.extent / 4,
                              start - Vector3(1, 1, 0) * framing.extent / 4};
            for (const SharedRun& ghost : session.runner.ghosts()) add_points(*ghost, framing.points);
        }
    }
    framing.scales = choose_scales(shown, arrows, framing.extent, held);
    for (std::size_t i = 0; const Picture& picture : shown.samples) {
        const Vector3 origin = shown.stage.follows_focus && picture.focus ? picture.focus->centre : Vector3::Zero();
        for (const PlacedArrow& placed : place_arrows(arrows[i++], framing.scales)) {
            for (const Vector3& point : placed.points) framing.points.emplace_back(point - origin);
        }
    }
    return framing;
}

}  // namespace spinlab::window
