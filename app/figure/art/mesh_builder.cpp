#include "app/figure/art/mesh_builder.hpp"

#include <numbers>

#include <set>
#include "app/figure/art/forms.hpp"

namespace spinlab::figure {
namespace {

constexpr std::uint32_t hoop_sides = 8;

std::array<float, 3> floats(const Vector3& vector) {
    const Eigen::Vector3f single = vector.cast<float>();
    return {single.x(), single.y(), single.z()};
}

Vector2 on_circle(std::uint32_t index, std::uint32_t count) {
    const double angle = 2 * std::numbers::pi * index / count;
    return {std::cos(angle), std::sin(angle)};
}

double length_in_space(std::span<const Vector3> points) {
    double length = 0;
    for (std::size_t i = 1; i < points.size(); ++i) length += (points[i] - points[i - 1]).norm();
    return length;
}

}  // namespace

std::uint32_t MeshBuilder::add(const Vector3& position, const Vector3& normal, Rgba colour, bool in_front) {
    const auto byte = [&](int shift) { return static_cast<std::uint8_t>(colour >> shift); };
    mesh_.vertices.push_back({.position = floats((position - lens_.camera().target) / lens_.camera().distance),
                              .normal = floats(normal),
                              .colour = {byte(16), byte(8), byte(0), byte(24)},
                              .in_front = in_front ? 1.0F : 0.0F});
    return count() - 1;
}

void MeshBuilder::add_on_ground(const Vector2& place, double lift, Rgba colour) {
    add(ground_->origin + ground_->attitude * Vector3(place.x(), place.y(), lift * lens_.pixel()), Vector3::Zero(),
        colour);
    const Eigen::Vector2f squares = (place / spacing_ - grid_origin_).cast<float>();
    mesh_.vertices.back().grid = {squares.x(), squares.y()};
}

void MeshBuilder::ground(const Ground& ground, double spacing, const Vector3& middle, double reach) {
    ground_ = ground;
    const Rgba colour = theme_.floor();
    spacing_ = spacing;
    const Vector2 centre =
        ground.size ? Vector2::Zero() : Vector2((ground.attitude.conjugate() * (middle - ground.origin)).head<2>());
    grid_origin_ = (centre / spacing).array().round();

    const bool square = ground.size && !ground.round;
    const std::uint32_t sides = square ? 4 : 72;
    const Vector2 half = ground.size ? Vector2(*ground.size / 2) : Vector2::Constant(reach);
    const auto edge = [&](std::uint32_t i) -> Vector2 {
        return half.cwiseProduct(square ? Vector2(on_circle(2 * i + 1, 8) * std::numbers::sqrt2) : on_circle(i, sides));
    };
    const std::uint32_t first = count();
    // Lifted a little, above any shape that it is the top of.
    constexpr double lift = 0.15;
    for (std::uint32_t i = 0; i < sides; ++i) add_on_ground(centre + edge(i), lift, colour);
    for (std::uint32_t i = 2; i < sides; ++i)
        mesh_.indices.insert(mesh_.indices.end(), {first, first + i - 1, first + i});
    if (ground.size) return;

    const Rgba clear = with_opacity(colour, 0);
    for (std::uint32_t i = 0; i < sides; ++i) {
        add_on_ground(centre + 1.7 * edge(i), lift, clear);
        const std::uint32_t inner = first + i;
        const std::uint32_t next = first + (i + 1) % sides;
        mesh_.indices.insert(mesh_.indices.end(), {inner, next, next + sides, inner, next + sides, inner + sides});
    }
}

void MeshBuilder::shadow(const Shape& shape) {
    if (!ground_ || !shape.casts_shadow) return;
    const auto unit = unit_mesh(shape);
    const Eigen::Matrix3d turn =
        (ground_->attitude.conjugate() * shape.attitude).toRotationMatrix() * shape.size.asDiagonal();
    const Vector3 centre = ground_->attitude.conjugate() * (shape.centre - ground_->origin);
    const Rgba colour = mixed(theme_.floor(), 0xff000000, theme_.paper == Theme::Paper::dark ? 0.33 : 0.18);
    const std::uint32_t first = count();
    for (const auto& corner : unit->corners) add_on_ground((centre + turn * corner.position).head<2>(), 0.4, colour);
    for (const std::uint32_t index : unit->indices) mesh_.indices.push_back(first + index);
}

void MeshBuilder::shape(const Shape& shape, double opacity) {
    const auto unit = unit_mesh(shape);
    const Eigen::Matrix3d turn = shape.attitude.toRotationMatrix();
    const Vector3& size = shape.size;
    const Vector3 normal_scale(size.y() * size.z(), size.x() * size.z(), size.x() * size.y());
    const std::uint32_t first = count();
    for (const auto& corner : unit->corners) {
        const Rgba colour = with_opacity(theme_.solid(corner.patch.value_or(shape.colour)), opacity);
        add(shape.centre + turn * corner.position.cwiseProduct(size),
            turn * corner.normal.cwiseProduct(normal_scale).stableNormalized(), colour);
    }
    // A translucent shape shows only its near side; with both, it would be blotched by their order.
    const Vector3 toward_eye = turn.transpose() * lens_.backward();
    for (std::size_t i = 0; i < unit->indices.size(); i += 3) {
        if (opacity < 1 && unit->corners[unit->indices[i]].normal.cwiseProduct(normal_scale).dot(toward_eye) < 0)
            continue;
        for (std::size_t k = 0; k < 3; ++k) mesh_.indices.push_back(first + unit->indices[i + k]);
    }
}

void MeshBuilder::dome(const Vector3& centre, double radius, Rgba colour, bool flat) {
    const auto rings = static_cast<std::uint32_t>(std::clamp(std::sqrt(radius / lens_.pixel_at(centre)), 1.0, 14.0));
    const std::uint32_t sides = 4 * rings + 2;
    const std::uint32_t first = count();
    for (std::uint32_t ring = 0; ring <= rings; ++ring) {
        // A little past the half, which perspective can show.
        const double angle = 1.8 * ring / rings;
        for (std::uint32_t i = 0; i < sides; ++i) {
            const Vector2 round = std::sin(angle) * on_circle(i, sides);
            const Vector3 normal =
                round.x() * lens_.right() + round.y() * lens_.up() + std::cos(angle) * lens_.backward();
            add(centre + radius * normal.cwiseProduct(Vector3(1, 1, flat ? 0.02 : 1)), normal, colour);
            const std::uint32_t here = first + ring * sides + i;
            const std::uint32_t next = first + ring * sides + (i + 1) % sides;
            if (ring > 0)
                mesh_.indices.insert(mesh_.indices.end(), {here, next, next - sides, here, next - sides, here - sides});
        }
    }
}

void MeshBuilder::surface(std::span<const Vector3> points, std::span<const Rgba> colours,
                          std::span<const std::array<std::uint32_t, 3>> triangles) {
    const std::uint32_t first = count();
    for (std::size_t i = 0; i < points.size(); ++i) {
        add(points[i], (0.8 * points[i].stableNormalized() + 1.5 * toward_light()).normalized(), colours[i]);
    }
    for (const auto& [a, b, c] : triangles)
        mesh_.indices.insert(mesh_.indices.end(), {first + a, first + b, first + c});
}

Vector3 MeshBuilder::toward_light() const {
    return (0.62 * lens_.up() + 0.68 * lens_.backward() - 0.38 * lens_.right()).normalized();
}

void MeshBuilder::add_hoop(const Vector3& centre, const Vector3& along, double radius, const Stroke& stroke,
                           bool joined) {
    // Carrying one side along from hoop to hoop keeps the tube from twisting.
    hoop_side_ -= along * along.dot(hoop_side_);
    hoop_side_ = hoop_side_.squaredNorm() > 1e-6 ? hoop_side_.normalized() : along.unitOrthogonal();
    const Vector3 other_side = along.cross(hoop_side_);
    static const auto circle = [] {
        std::array<Vector2, hoop_sides> points;
        for (std::uint32_t i = 0; i < hoop_sides; ++i) points[i] = on_circle(i, hoop_sides);
        return points;
    }();
    const std::uint32_t first = count();
    for (std::uint32_t i = 0; i < hoop_sides; ++i) {
        const Vector3 outward = circle[i].x() * hoop_side_ + circle[i].y() * other_side;
        // Lit as if it leaned toward the viewer, so that a thin line keeps its colour.
        add(centre + radius * outward, (0.6 * outward + lens_.backward() + 0.5 * lens_.up()).normalized(),
            stroke.colour, stroke.in_front);
        const std::uint32_t here = first + i;
        const std::uint32_t next = first + (i + 1) % hoop_sides;
        if (joined)
            mesh_.indices.insert(mesh_.indices.end(),
                                 {here, next, next - hoop_sides, here, next - hoop_sides, here - hoop_sides});
    }
}

void MeshBuilder::add_rung(const Vector3& centre, const Vector3& side, const Stroke& stroke, bool joined) {
    // Brought toward the viewer, so that half of it does not sink into the ground on which it lies.
    const Vector3 lifted = centre + 2 * side.norm() * lens_.backward();
    const Vector3 normal = (lens_.backward() + 0.5 * lens_.up()).normalized();
    const std::uint32_t left = add(lifted - side, normal, stroke.colour, stroke.in_front);
    const std::uint32_t right = add(lifted + side, normal, stroke.colour, stroke.in_front);
    if (joined) mesh_.indices.insert(mesh_.indices.end(), {left, right, right - 2, left, right - 2, left - 2});
}

void MeshBuilder::add_ribbon(std::span<const Vector3> points, const Stroke& stroke) {
    const auto side_of = [&](std::size_t piece) -> Vector3 {
        return (points[piece + 1] - points[piece]).cross(lens_.backward()).normalized();
    };
    for (std::size_t i = 0; i < points.size(); ++i) {
        const Vector3 before = side_of(i > 0 ? i - 1 : 0);
        const Vector3 after = i + 1 < points.size() ? side_of(i) : before;
        const double radius = stroke.width / 2 * lens_.pixel_at(points[i]);
        const bool corner = before.dot(after) < 0.8;
        if (corner) add_rung(points[i], radius * before, stroke, i > 0);
        add_rung(points[i], radius * (corner ? after : (before + after).normalized()), stroke, i > 0 && !corner);
    }
}

void MeshBuilder::dots(std::span<const Vector3> points, const Stroke& stroke) {
    std::set<std::pair<long, long>> covered;
    for (const Vector3& point : points) {
        const Point cell = lens_.project(point) / (0.6 * stroke.width);
        if (!covered.emplace(std::lround(cell.x()), std::lround(cell.y())).second) continue;
        const double radius = 0.4 * stroke.width * lens_.pixel_at(point);
        add_rung(point - radius * lens_.up(), radius * lens_.right(), stroke, false);
        add_rung(point + radius * lens_.up(), radius * lens_.right(), stroke, true);
    }
}

void MeshBuilder::line(std::span<const Vector3> points, const Stroke& stroke) {
    std::vector<Vector3> kept;
    for (const Vector3& point : points) {
        const double least = (&point == &points.back() ? 0.01 : 2) * lens_.pixel();
        if (kept.empty() || (point - kept.back()).norm() > least) kept.push_back(point);
    }
    if (kept.size() < 2) return;
    if (stroke.flat) return add_ribbon(kept, stroke);
    for (std::size_t i = 0; i < kept.size(); ++i) {
        const bool last = i + 1 == kept.size();
        const Vector3 before = (i > 0 ? kept[i] - kept[i - 1] : kept[1] - kept[0]).normalized();
        const Vector3 after = last ? before : (kept[i + 1] - kept[i]).normalized();
        const double radius = stroke.width / 2 * lens_.pixel_at(kept[i]);
        const bool corner = before.dot(after) < 0.8;
        if (i == 0) add_hoop(kept[i], after, 0, stroke, false);
        if (corner) add_hoop(kept[i], before, radius, stroke, true);
        add_hoop(kept[i], corner ? after : (before + after).normalized(), radius, stroke, true);
        if (last) add_hoop(kept[i], before, 0, stroke, true);
    }
}

void MeshBuilder::dashed_line(std::span<const Vector3> points, const Stroke& stroke) {
    if (points.empty()) return;
    const double period = std::max((6 + 2.4 * stroke.width) * lens_.pixel(), length_in_space(points) / 1500);
    std::vector<Vector3> dash{points.front()};
    bool drawing = true;
    double left = 0.62 * period;
    for (const Vector3& point : points) {
        while ((point - dash.back()).norm() > left) {
            const Vector3 turning_point = dash.back() + left * (point - dash.back()).normalized();
            dash.push_back(turning_point);
            if (drawing) line(dash, stroke);
            dash = {turning_point};
            drawing = !drawing;
            left = (drawing ? 0.62 : 0.38) * period;
        }
        left -= (point - dash.back()).norm();
        dash.push_back(point);
    }
    if (drawing) line(dash, stroke);
}

SolidView MeshBuilder::finish() {
    return {lens_.frame(), lens_.to_clip(), lens_.backward().cast<float>(), toward_light().cast<float>(),
            std::move(mesh_)};
}

}  // namespace spinlab::figure
