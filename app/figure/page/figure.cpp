#include "app/figure/page/figure.hpp"

#include <algorithm>
#include <utility>
#include "app/figure/text/font.hpp"

namespace spinlab::figure {
namespace {

/// Replaces a path's stroke by some pieces of it. Its fill stays whole.
void add_pieces(Path path, const Box& box, bool inside, std::vector<Path>& paths) {
    if (path.style == Path::Style::dots) {
        std::erase_if(path.points, [&](const Point& point) { return box.contains(point) != inside; });
        return paths.push_back(std::move(path));
    }
    if (path.fill != 0)
        paths.push_back(
            {inside ? polygon_inside(path.points, box) : path.points, 0, 0, Path::Style::closed, path.fill});
    if (path.stroke == 0) return;
    if (path.style == Path::Style::closed) path.points.push_back(path.points.front());
    for (Polyline& piece : inside ? pieces_inside(path.points, box) : pieces_outside(path.points, box))
        paths.push_back({std::move(piece), path.stroke, path.width, Path::Style::open, 0, path.dash});
}

bool strikes(const Path& path, const Box& box) {
    const std::size_t count = path.points.size();
    const std::size_t step = path.style == Path::Style::dots ? 0 : 1;
    for (std::size_t i = 0; path.stroke != 0 && i + (path.style == Path::Style::open ? 1 : 0) < count; ++i) {
        if (passage(path.points[i], path.points[i + step < count ? i + step : 0], box)) return true;
    }
    return false;
}

}  // namespace

std::string Figure::part_at(const Point& point) const {
    std::string found;
    double least = std::numeric_limits<double>::infinity();
    for (const Item& item : items) {
        if (item.role != Item::Role::ink || item.part.empty()) continue;
        for (const Path& path : item.paths) {
            const double area = std::abs(area_of(path.points));
            if (path.style == Path::Style::closed && area < least && is_near(path.points, point, 5))
                std::tie(found, least) = std::pair(item.part, area);
        }
    }
    return found;
}

Item note_at(const Point& top_left, std::string markup, double size, Rgba colour) {
    const Box box = box_at(top_left, {width_of(markup, size), text_height * size});
    return {.role = Item::Role::note, .text = Text{std::move(markup), box, size, colour}};
}

Item note_about(const Point& centre, std::string markup, double size, Rgba colour) {
    const Vector2 half = Vector2(width_of(markup, size), text_height * size) / 2;
    return note_at(centre - half, std::move(markup), size, colour);
}

Item note_box(const Box& box, Rgba fill, Rgba stroke, double width) {
    return {Item::Role::note, {{corners_of(box), stroke, width, Path::Style::closed, fill}}};
}

void crop(Item& item, const Box& box) {
    const auto is_whole = [&](const Path& path) { return path.points.empty() || box.contains(box_round(path.points)); };
    if (std::ranges::all_of(item.paths, is_whole)) return;
    for (Path& path : std::exchange(item.paths, {}))
        is_whole(path) ? item.paths.push_back(std::move(path)) : add_pieces(std::move(path), box, true, item.paths);
    std::erase_if(item.paths, [](const Path& path) { return path.points.empty(); });
}

bool leave_gap(Item& item, const Box& box) {
    const auto is_hit = [&](const Path& path) { return strikes(path, grown(box, path.width / 2)); };
    if (std::ranges::none_of(item.paths, is_hit)) return false;
    for (Path& path : std::exchange(item.paths, {})) {
        const Box gap = grown(box, path.width / 2 + 1);
        is_hit(path) ? add_pieces(std::move(path), gap, false, item.paths) : item.paths.push_back(std::move(path));
    }
    return true;
}

}  // namespace spinlab::figure
