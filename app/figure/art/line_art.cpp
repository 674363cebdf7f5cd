#include "app/figure/art/line_art.hpp"

#include <algorithm>
#include <numbers>
#include <utility>
#include "app/figure/art/forms.hpp"
#include "app/figure/art/tracks.hpp"

namespace spinlab::figure {
namespace {

using Style = Path::Style;

Vector3 point_of(const Shape& shape, const Vector3& own) {
    return shape.centre + shape.attitude * own.cwiseProduct(shape.size);
}

double radius_on_page(const Lens& lens, const Shape& shape) { return shape.size.x() / 2 / lens.pixel_at(shape.centre); }

/// A circle about the shape's own z. Its radius is a share of the shape's size.
Polyline rim_of(const Lens& lens, const Shape& shape, double radius, double height) {
    const double pixels = std::max(1e-3, 2 * radius * radius_on_page(lens, shape));
    const Eigen::Matrix3d turn = shape.attitude.toRotationMatrix() * shape.size.asDiagonal();
    Polyline rim = circle(Point::Zero(), pixels);
    for (Point& point : rim) {
        const Vector2 own = point * (radius / pixels);
        point = lens.project(shape.centre + turn * Vector3(own.x(), own.y(), height));
    }
    return rim;
}

/// The near halves of the three great circles that part a ball's patches.
std::vector<Polyline> seams_of(const Lens& lens, const Shape& ball) {
    constexpr int pieces = 12;
    std::vector<Polyline> seams(3);
    for (int axis = 0; axis < 3; ++axis) {
        const Vector3 pole = ball.attitude * Vector3::Unit(axis);
        const Vector3 edge = pole.cross(lens.backward()).normalized();
        for (int i = 0; i <= pieces; ++i) {
            const Vector2 way = direction_at(std::numbers::pi * i / pieces);
            seams[axis].push_back(
                lens.project(ball.centre + ball.size.x() / 2 * (way.x() * edge + way.y() * edge.cross(pole))));
        }
    }
    return seams;
}

/// Closed outlines from back to front, and the marks on them by which turning shows.
struct Contours {
    std::vector<Polyline> faces;
    std::vector<Polyline> marks;
    Polyline hole;
};

Contours contours_of_round(const Lens& lens, const Shape& shape, double least_radius) {
    const double facing = lens.backward().dot(shape.attitude * Vector3::UnitZ());
    const double near_end = std::copysign(0.5, facing);
    const double radius = radius_on_page(lens, shape);
    const bool is_end_on = std::abs(facing) > 0.9999;
    Contours contours;
    if (shape.form <= Form::sphere || is_end_on) {
        contours.faces = {circle(lens.project(shape.centre), std::max(radius, least_radius))};
    } else {
        const Polyline rim = rim_of(lens, shape, 0.5, near_end);
        Polyline both = rim_of(lens, shape, 0.5, -near_end);
        both.insert(both.end(), rim.begin(), rim.end());
        contours.faces = {hull_of(std::move(both))};
        if (std::abs(facing) > 0.01) contours.faces.push_back(rim);
    }
    if (shape.form == Form::sphere || shape.form == Form::cylinder || radius < least_radius) return contours;
    if (shape.form == Form::ball && !lens.is_flat()) return {contours.faces, seams_of(lens, shape)};
    const double inner = shape.form == Form::ring ? 0.38 : 0;
    if (inner > 0) contours.hole = rim_of(lens, shape, inner, near_end);
    const double height = shape.form == Form::ball ? 0 : near_end;
    const Vector3 spoke = Vector3(-1, -1, 0).normalized();
    contours.marks = {{lens.project(point_of(shape, inner * spoke + height * Vector3::UnitZ())),
                       lens.project(point_of(shape, spoke / 2 + height * Vector3::UnitZ()))}};
    return contours;
}

// Seen from outside, each face goes counter-clockwise.
Contours contours_of_prism(const Lens& lens, const Shape& shape) {
    Polyline front;
    Polyline back;
    for (const Vector2& corner : profile_of(shape)) {
        front.push_back(lens.project(point_of(shape, {corner.x(), -0.5, corner.y()})));
        back.push_back(lens.project(point_of(shape, {corner.x(), 0.5, corner.y()})));
    }
    if (lens.is_flat()) return {{front}};
    Contours contours;
    for (std::size_t i = 0; i < front.size(); ++i) {
        const std::size_t next = (i + 1) % front.size();
        Polyline side{front[i], back[i], back[next], front[next]};
        if (area_of(side) < 0) contours.faces.push_back(std::move(side));
    }
    contours.faces.push_back(area_of(front) < 0 ? front : back);
    return contours;
}

Contours contours_of(const Lens& lens, const Theme& theme, const Shape& shape) {
    // A ball on a long slope would be too small to find.
    if (shape.form <= Form::cylinder) return contours_of_round(lens, shape, 3.2 * theme.line);
    if (shape.form != Form::turned) return contours_of_prism(lens, shape);
    Polyline points;
    for (const Vector2& corner : shape.corners)
        std::ranges::copy(rim_of(lens, shape, corner.x(), corner.y()), std::back_inserter(points));
    return {{hull_of(std::move(points))}};
}

Item shape_item(const Lens& lens, const Theme& theme, const Shape& shape, Rgba stroke, Rgba fill) {
    auto [faces, marks, hole] = contours_of(lens, theme, shape);
    const double width = (shape.body ? 1.7 : 1.2) * theme.line;
    Item item;
    for (Polyline& face : faces) item.paths.push_back({std::move(face), stroke, width, Style::closed, fill});
    if (!hole.empty())
        item.paths.push_back({std::move(hole), stroke, theme.line, Style::closed, fill == 0 ? 0 : theme.backdrop()});
    for (Polyline& mark : marks) item.paths.push_back({std::move(mark), stroke, theme.line});
    return item;
}

/// A surface of the room has a pale band behind it.
void add_surface(const Theme& theme, Polyline line, std::vector<Item>& items) {
    const double depth = 9 * theme.line;
    Polyline band(line.size());
    for (std::size_t i = 0; i < line.size(); ++i) {
        const Vector2 before = (line[std::max<std::size_t>(i, 1)] - line[std::max<std::size_t>(i, 1) - 1]).normalized();
        const Vector2 after = i + 1 < line.size() ? Vector2((line[i + 1] - line[i]).normalized()) : before;
        band[i] = line[i] + depth / 2 * left_of(before + after) / std::max(0.5, 1 + before.dot(after));
    }
    items.push_back({Item::Role::backdrop, {{std::move(band), mixed(theme.floor(), theme.ink(), 0.05), depth}}});
    items.push_back({Item::Role::ink, {{std::move(line), theme.ink(), 1.9 * theme.line}}});
}

void add_line(const Lens& lens, const Theme& theme, const Line& line, std::vector<Item>& items) {
    if (line.points.size() < 2) return;
    Polyline points = simplified(lens.project(line.points));
    if (line.is_ground && lens.is_flat()) return add_surface(theme, std::move(points), items);
    const double width = 0.85 * line.width * theme.track_width();
    items.push_back({line.tells_outcome && !line.dashed ? Item::Role::trail : Item::Role::ink,
                     {{std::move(points), theme.ink(line.colour), width, Style::open, 0,
                       line.dashed ? 4 * theme.line + 2 * width : 0}}});
}

/// What has the lower one is drawn first. In space a large thing, such as a table, lies behind what stands on it, so
/// there the farthest point counts.
double nearness_of(const Lens& lens, std::span<const Vector3> points) {
    const double sign = lens.is_flat() ? 1 : -1;
    double most = -std::numeric_limits<double>::infinity();
    for (const Vector3& point : points) most = std::max(most, sign * lens.backward().dot(point));
    return sign * most;
}

struct Layer {
    double nearness = 0;
    const Shape* shape = nullptr;
    const Line* line = nullptr;
};

std::vector<Layer> layers_of(const Lens& lens, const Stage& stage, const Picture& picture) {
    std::vector<Layer> layers;
    std::vector<Vector3> outline;
    for (const auto* shapes : {&stage.shapes, &picture.shapes}) {
        for (const Shape& shape : *shapes) {
            outline.clear();
            add_outline(shape, outline);
            layers.push_back({nearness_of(lens, outline), &shape});
        }
    }
    for (const Line& line : picture.lines)
        layers.push_back(
            {lens.is_flat() ? nearness_of(lens, line.points) : std::numeric_limits<double>::max(), nullptr, &line});
    std::ranges::stable_sort(layers, {}, &Layer::nearness);
    return layers;
}

}  // namespace

std::vector<Item> line_art(const Lens& lens, const Theme& theme, const Stage& stage, const Picture& picture,
                           std::vector<Item> trails, std::optional<std::size_t> chosen) {
    std::vector<Item> items;
    if (lens.is_flat() && stage.ground && !stage.ground->size) {
        const double height = lens.project(stage.ground->origin).y();
        add_surface(theme, {{lens.frame().min().x(), height}, {lens.frame().max().x(), height}}, items);
    }
    bool is_underlaid = false;
    const auto underlay = [&] {
        if (std::exchange(is_underlaid, true)) return;
        for (const Line& line : stage.lines) add_line(lens, theme, line, items);
        // No band may cover another's line.
        std::stable_partition(items.begin(), items.end(),
                              [](const Item& item) { return item.role == Item::Role::backdrop; });
        std::ranges::move(trails, std::back_inserter(items));
    };
    if (lens.is_flat() && stage.shapes.empty()) underlay();
    for (const auto& [nearness, shape, line] : layers_of(lens, stage, picture)) {
        if (line || shape->body) underlay();
        if (line) {
            add_line(lens, theme, *line, items);
            continue;
        }
        const double fading = chosen && shape->body && shape->body != chosen ? 0.62 : 0;
        const Rgba fill = shape->translucent ? 0 : mixed(theme.tint(shape->colour), theme.backdrop(), fading);
        Item& item =
            items.emplace_back(shape_item(lens, theme, *shape, mixed(theme.ink(), theme.backdrop(), fading), fill));
        if (shape->body && *shape->body < picture.bodies.size()) item.part = picture.bodies[*shape->body].name;
    }
    underlay();
    return items;
}

std::vector<Item> trails_of(const Lens& lens, const Theme& theme, const Subject& subject,
                            std::span<const Picture> ghosts) {
    std::vector<Item> items;
    const auto add_afterimage = [&](Shape shape, Colour colour) {
        shape.body.reset();
        items.push_back(shape_item(lens, theme, shape, with_opacity(theme.ink(colour), 0.6),
                                   with_opacity(theme.tint(shape.colour), 0.45)));
    };
    for (const Shape& flash : subject.flashes) add_afterimage(flash, Colour::grey);
    for (std::size_t i = 0; i < subject.ghosts.size(); ++i) {
        const Colour colour = subject.ghosts[i].colour;
        items.push_back(tracks_item(lens, theme, *subject.ghosts[i].stage, colour));
        if (i >= ghosts.size()) continue;
        for (const Line& line : ghosts[i].lines) {
            if (line.colour == Colour::rope) add_line(lens, theme, {line.points, colour, false, line.width / 2}, items);
        }
        for (Shape shape : ghosts[i].shapes) {
            shape.colour = colour;
            add_afterimage(shape, colour);
        }
    }
    items.push_back(tracks_item(lens, theme, subject.stage, std::nullopt));
    for (Item& item : items) item.role = Item::Role::trail;
    return items;
}

Item floor_grid(const Lens& lens, const Theme& theme, const Ground& ground, double spacing) {
    const double reach = 0.7 * lens.pixel() * lens.frame().sizes().maxCoeff();
    const Vector2 middle = (ground.attitude.conjugate() * (lens.camera().target - ground.origin)).head<2>();
    const Box plot = box_about(middle, Vector2::Constant(reach));
    Item item{Item::Role::backdrop};
    for (const int axis : {0, 1}) {
        const double first = std::ceil(plot.min()[axis] / spacing) * spacing;
        for (int i = 0; i < 200 && !plot.isEmpty() && first + i * spacing <= plot.max()[axis]; ++i) {
            Path& line = item.paths.emplace_back(Path{{}, mixed(theme.floor(), theme.ink(), 0.08), theme.line});
            for (Vector2 end : {plot.min(), plot.max()}) {
                end[axis] = first + i * spacing;
                line.points.push_back(lens.project(ground.origin + ground.attitude * Vector3(end.x(), end.y(), 0)));
            }
        }
    }
    return item;
}

Item lever_arm_item(const Lens& lens, const Theme& theme, const LeverArm& arm) {
    const Point pivot = lens.project(arm.pivot);
    const Point foot = lens.project(arm.foot);
    const Point force_at = lens.project(arm.force_at);
    const Rgba colour = theme.ink(arm.colour);
    const double mark = 6 * theme.line;
    const Vector2 inward = mark * (pivot - foot).normalized();
    const Vector2 side = std::copysign(1.0, cross(inward, force_at - foot)) * left_of(inward);
    Item item{Item::Role::ink,
              {{{pivot, foot}, colour, 1.5 * theme.line},
               {{pivot - 0.6 * side, pivot + 0.6 * side}, colour, 1.5 * theme.line},
               {{foot, force_at}, colour, 1.2 * theme.line, Style::open, 0, mark}}};
    if ((pivot - foot).norm() > 3 * mark)
        item.paths.push_back({{foot + side, foot + side + inward, foot + inward}, colour, theme.line});
    return item;
}

}  // namespace spinlab::figure
