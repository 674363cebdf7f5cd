#include <numbers>

#include "engine/numerics/trigonometry.hpp"
#include "scenes/language/text.hpp"
#include "scenes/mechanisms/parts/body.hpp"

namespace spinlab::mechanism {
namespace {

void require_convex(const Workpiece& part, const std::vector<Vector2>& corners) {
    const std::size_t count = corners.size();
    std::vector<double> turns;
    for (std::size_t i = 0; i < count; ++i) {
        const Vector2 before = corners[i] - corners[(i + count - 1) % count];
        const Vector2 after = corners[(i + 1) % count] - corners[i];
        if (after.norm() < any_length.low)
            part.fail(part.field("corners"), i18n("corner %1 is the same as the next", {std::to_string(i + 1)}));
        turns.push_back(arctangent(cross(before, after), before.dot(after)));
    }
    if (std::ranges::max(turns) < 0)
        part.fail(part.field("corners"), i18n("its corners go clockwise. List them the other way round"),
                  Cure{i18n("Turn their order round"),
                       table_field({{"corners", points_field(std::vector(corners.rbegin(), corners.rend()))}}).items});
    double whole = 0;
    for (std::size_t i = 0; i < count; ++i) {
        whole += turns[i];
        if (turns[i] < 1e-9 || turns[i] > std::numbers::pi - 1e-9 || whole > 2 * std::numbers::pi + 1e-6)
            part.fail(part.field("corners"), i18n("it is not convex at corner %1. Weld several plates together instead",
                                                  {std::to_string(i + 1)}));
    }
}

// It is a fan of triangles from the first corner. One with the other corners a and b has the area a × b / 2, its centre
// at (a + b)/3, and the mean square distance (a² + a·b + b²)/6 from that corner.
void build_plate(const Workpiece& part) {
    constexpr std::size_t most_corners = 32;
    const std::vector<Vector2> corners = part.points("corners", 3, most_corners);
    require_convex(part, corners);
    double area = 0;
    Vector2 moment = Vector2::Zero();
    double squares = 0;
    for (std::size_t i = 1; i + 1 < corners.size(); ++i) {
        const Vector2 a = corners[i] - corners[0];
        const Vector2 b = corners[i + 1] - corners[0];
        const double share = cross(a, b) / 2;
        area += share;
        moment += share * (a + b) / 3;
        squares += share * (a.squaredNorm() + a.dot(b) + b.squaredNorm()) / 6;
    }
    const Vector2 centre = moment / area;
    add_body(part, {.centre = corners[0] + centre,
                    .corners = corners,
                    .gyration = squares / area - centre.squaredNorm(),
                    .form = Form::plate});
}

void place_plate(Clicks& clicks) {
    Polyline corners = clicks.line();
    const bool is_closed = corners.size() > 3 && (clicks.places.back() - corners.front()).norm() < clicks.scale.reach();
    if (is_closed) corners.pop_back();
    // One place or two give a wedge.
    if (corners.size() == 1) corners.emplace_back(corners.front() + clicks.scale.body * Vector2(-4, 2));
    if (corners.size() == 2) {
        const auto [low, high] =
            std::minmax(corners[0], corners[1], [](const Vector2& a, const Vector2& b) { return a.y() < b.y(); });
        if ((high - low).cwiseAbs().minCoeff() < clicks.scale.pixel) return;
        corners.push_back(Vector2(high.x(), low.y()).eval());
    }
    if (cross(corners[1] - corners[0], corners[2] - corners[1]) < 0) std::ranges::reverse(corners);
    clicks.add("plate", "plate", table_field({{"corners", points_field(corners)}, {"mass", number_field(1)}}));
    clicks.is_complete = is_closed;
}

}  // namespace

Kind plate_kind() {
    return {
        .name = "plate",
        .title = i18n("Plate"),
        .summary = "Any convex polygon, such as a wedge.",
        .rank = 40,
        .family = Family::body,
        .keys = body_keys(
            {structure_key("corners", i18n("corners"), "m", "`[[x, y], …]`, counter-clockwise.").as(Meaning::places)},
            false),
        .build = build_plate,
        .columns = body_columns,
        .tools = {{"plate", i18n("Plate"),
                   i18n("Drag the slope of a wedge, or click the corners of a plate and double-click the last."),
                   place_plate, true}}};
}

}  // namespace spinlab::mechanism
