#include "app/figure/art/forms.hpp"

#include <map>
#include <numbers>

namespace spinlab::figure {
namespace {

using Patch = std::optional<Colour>;
constexpr double quarter_turn = std::numbers::pi / 2;

Patch patch_if(bool patched) { return patched ? Patch(Colour::ivory) : std::nullopt; }

/// A quarter of the surface that a profile sweeps about z. Each point of it is a radius and a height, with its normal.
void add_quarter(UnitMesh& mesh, int quarter, const std::vector<std::pair<Vector2, Vector2>>& profile, Patch patch) {
    constexpr std::uint32_t strips = 12;
    const auto first = static_cast<std::uint32_t>(mesh.corners.size());
    for (const auto& [point, normal] : profile) {
        for (std::uint32_t i = 0; i <= strips; ++i) {
            const double angle = quarter_turn * (quarter + static_cast<double>(i) / strips);
            const auto swept = [&](const Vector2& flat) {
                return Vector3(flat.x() * std::cos(angle), flat.x() * std::sin(angle), flat.y());
            };
            mesh.corners.push_back({swept(point), swept(normal), patch});
        }
    }
    for (std::uint32_t band = 0; band + 1 < profile.size(); ++band) {
        for (std::uint32_t i = 0; i < strips; ++i) {
            const std::uint32_t low = first + band * (strips + 1) + i;
            const std::uint32_t high = low + strips + 1;
            mesh.indices.insert(mesh.indices.end(), {low, low + 1, high + 1, low, high + 1, high});
        }
    }
}

UnitMesh sphere(bool patched) {
    constexpr int bands = 8;
    UnitMesh mesh;
    for (const int side : {1, -1}) {
        std::vector<std::pair<Vector2, Vector2>> profile;
        for (int i = 0; i <= bands; ++i) {
            const Vector2 normal(std::cos(quarter_turn * i / bands), side * std::sin(quarter_turn * i / bands));
            profile.emplace_back(normal / 2, normal);
        }
        for (int quarter = 0; quarter < 4; ++quarter)
            add_quarter(mesh, quarter, profile, patch_if(patched && (quarter % 2 == 0) == (side > 0)));
    }
    return mesh;
}

UnitMesh cylinder(double inner, bool patched) {
    UnitMesh mesh;
    for (int quarter = 0; quarter < 4; ++quarter) {
        const auto face = [&](const Vector2& from, const Vector2& to, const Vector2& normal, bool patchable) {
            add_quarter(mesh, quarter, {{from, normal}, {to, normal}},
                        patch_if(patched && patchable && quarter % 2 == 0));
        };
        face({0.5, -0.5}, {0.5, 0.5}, Vector2::UnitX(), false);
        if (inner > 0) face({inner, -0.5}, {inner, 0.5}, -Vector2::UnitX(), false);
        // A rim in the body's own colour keeps the pale quarters apart from the background.
        const double rim = inner > 0 ? 0.475 : 0.45;
        for (const double side : {1.0, -1.0}) {
            face({inner, side / 2}, {rim, side / 2}, {0, side}, true);
            face({rim, side / 2}, {0.5, side / 2}, {0, side}, false);
        }
    }
    return mesh;
}

/// The surface faces to the right of its profile. It is smooth but for the corners at which that bends sharply.
UnitMesh turned(const std::vector<Vector2>& corners, bool patched) {
    const auto normal_after = [&](std::size_t i) -> Vector2 {
        return left_of(corners[i] - corners[i + 1]).normalized();
    };
    std::vector<std::pair<Vector2, Vector2>> profile;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Vector2 before = normal_after(i > 0 ? i - 1 : 0);
        const Vector2 after = normal_after(std::min(i, corners.size() - 2));
        if (before.dot(after) > 0.8)
            profile.emplace_back(corners[i], (before + after).normalized());
        else
            profile.insert(profile.end(), {{corners[i], before}, {corners[i], after}});
    }
    UnitMesh mesh;
    for (int quarter = 0; quarter < 4; ++quarter)
        add_quarter(mesh, quarter, profile, patch_if(patched && quarter % 2 == 0));
    return mesh;
}

void add_polygon(UnitMesh& mesh, const std::vector<Vector3>& points, const Vector3& normal, Patch patch) {
    const auto first = static_cast<std::uint32_t>(mesh.corners.size());
    for (const Vector3& point : points) mesh.corners.push_back({point, normal, patch});
    for (std::uint32_t i = 2; i < points.size(); ++i)
        mesh.indices.insert(mesh.indices.end(), {first, first + i - 1, first + i});
}

/// A polygon in x and z, listed counter-clockwise, and drawn out along y.
UnitMesh extruded(std::span<const Vector2> outline, bool patched = false) {
    const auto patch = [&](const Vector3& normal) -> Patch {
        if (!patched || normal.z() != 0) return std::nullopt;
        return normal.x() != 0 ? Colour::ivory : Colour::orange;
    };
    const auto lifted = [](const Vector2& point, double y) -> Vector3 { return {point.x(), y / 2, point.y()}; };
    UnitMesh mesh;
    for (const double side : {1.0, -1.0}) {
        std::vector<Vector3> points;
        points.reserve(outline.size());
        for (const Vector2& point : outline) points.push_back(lifted(point, side));
        add_polygon(mesh, points, {0, side, 0}, patch({0, side, 0}));
    }
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Vector2& from = outline[i];
        const Vector2& to = outline[(i + 1) % outline.size()];
        const Vector3 normal = Vector3(to.y() - from.y(), 0, from.x() - to.x()).normalized();
        add_polygon(mesh, {lifted(from, -1), lifted(to, -1), lifted(to, 1), lifted(from, 1)}, normal, patch(normal));
    }
    return mesh;
}

}  // namespace

std::span<const Vector2> profile_of(const Shape& shape) {
    static const std::array<Vector2, 4> square{{{-0.5, -0.5}, {0.5, -0.5}, {0.5, 0.5}, {-0.5, 0.5}}};
    static const std::array<Vector2, 3> wedge{square[0], square[1], square[3]};
    static const std::array<Vector2, 3> gable{square[0], square[1], {0, 0.5}};
    if (shape.form == Form::plate) return shape.corners;
    if (shape.form == Form::wedge) return wedge;
    if (shape.form == Form::prism) return gable;
    return shape.form == Form::box || shape.form == Form::die ? square : std::span<const Vector2>();
}

std::shared_ptr<const UnitMesh> unit_mesh(const Shape& shape) {
    if (shape.form == Form::turned) return std::make_shared<const UnitMesh>(turned(shape.corners, shape.has_patches));
    if (shape.form == Form::plate) return std::make_shared<const UnitMesh>(extruded(shape.corners));
    static const auto meshes = std::make_shared<const std::map<Form, UnitMesh>>(std::map<Form, UnitMesh>{
        {Form::ball, sphere(true)},
        {Form::sphere, sphere(false)},
        {Form::wheel, cylinder(0, true)},
        {Form::ring, cylinder(0.36, true)},
        {Form::cylinder, cylinder(0, false)},
        {Form::box, extruded(profile_of({Form::box}))},
        {Form::die, extruded(profile_of({Form::die}), true)},
        {Form::wedge, extruded(profile_of({Form::wedge}))},
        {Form::prism, extruded(profile_of({Form::prism}))},
    });
    return {meshes, &meshes->at(shape.form)};
}

void add_outline(const Shape& shape, std::vector<Vector3>& points) {
    const Eigen::Matrix3d turn = shape.attitude.toRotationMatrix() * shape.size.asDiagonal();
    const auto add = [&](const Vector3& own) { points.emplace_back(shape.centre + turn * own); };
    const auto add_ring = [&](double radius, double height) {
        constexpr double slant = std::numbers::sqrt2 / 2;
        for (const auto& [x, y] : {std::pair(1.0, 0.0), {slant, slant}, {0.0, 1.0}, {-slant, slant}}) {
            for (const double side : {radius, -radius}) add({side * x, side * y, height});
        }
    };
    for (const Vector2& corner : profile_of(shape)) {
        for (const double y : {-0.5, 0.5}) add({corner.x(), y, corner.y()});
    }
    if (shape.form == Form::turned) {
        for (const Vector2& corner : shape.corners) add_ring(corner.x(), corner.y());
    } else if (shape.form <= Form::sphere) {
        add_ring(0.5, 0);
        for (const double side : {-1, 1}) add_ring(0.28, 0.45 * side);
    } else if (shape.form <= Form::cylinder) {
        for (const double height : {-0.5, 0.5}) add_ring(0.5, height);
    }
}

}  // namespace spinlab::figure
