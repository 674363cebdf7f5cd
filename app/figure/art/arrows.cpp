#include "app/figure/art/arrows.hpp"

#include <algorithm>

namespace spinlab::figure {
namespace {

std::size_t quantity_index(const Arrow& arrow) { return static_cast<std::size_t>(arrow.quantity); }

/// The sizes of one arrow in a run.
struct Sizes {
    std::vector<double> all;
    /// Weights and the forces of joints are seldom what a problem asks about.
    double importance = 1;
};

/// Of each arrow, the size that it has for a good part of the time in which it is there, with its importance. A jerk
/// does not count, and an arrow that is there only briefly counts little.
std::vector<std::pair<double, double>> usual_peaks(std::map<std::string, Sizes>& sizes_by_arrow, double zero,
                                                   double samples) {
    std::vector<std::pair<double, double>> peaks;
    for (auto& [symbol, sizes] : sizes_by_arrow) {
        std::erase_if(sizes.all, [&](double size) { return !(size > zero); });
        if (sizes.all.empty()) continue;
        std::ranges::sort(sizes.all);
        const double presence = std::min(1.0, 2.0 * static_cast<double>(sizes.all.size()) / samples);
        peaks.emplace_back(std::min(sizes.all.back(), 1.8 * sizes.all[sizes.all.size() * 2 / 3]),
                           presence * sizes.importance);
    }
    std::ranges::sort(peaks);
    return peaks;
}

/// The top of the range of this ratio that holds the most important peaks, and of several the highest.
double top_of_fullest_range(const std::vector<std::pair<double, double>>& peaks, double ratio) {
    double most = 0;
    double top = 0;
    double held = 0;
    auto lowest = peaks.begin();
    for (const auto& [size, importance] : peaks) {
        held += importance;
        for (; lowest->first < size / ratio; ++lowest) held -= lowest->second;
        if (held >= most - 1e-9) std::tie(most, top) = std::pair(held, size);
    }
    return top;
}

/// It starts above the axis and turns the way that the arrow says, so that opposed ones can share a circle.
Polyline arc_of(const Arrow& arrow, const Lens& lens, double radius, double length) {
    constexpr int pieces = 20;
    const Vector3 axis = arrow.value.normalized();
    const Vector3 level = Vector3::UnitZ() - axis * axis.z();
    Vector3 out =
        (level.norm() > 0.1 ? level.normalized() : axis.unitOrthogonal()) * radius * lens.pixel_at(arrow.from);
    const Quaternion step = turn_by(axis * length / radius / pieces);
    Polyline points;
    for (int i = 0; i <= pieces; ++i, out = step * out) points.push_back(lens.project(arrow.from + out));
    return points;
}

PlacedArrow placed_from(const Point& tail, const Arrow& arrow, const Lens& lens, const ArrowScale& scale) {
    const double radius = std::max(arrow.curl / lens.pixel_at(arrow.from), scale.least);
    const double most = arrow.curl > 0 ? std::min(scale.most, 5.4 * radius) : scale.most;
    const Vector2 way = arrow.curl > 0 ? Vector2::UnitX() : lens.on_page(arrow.value.normalized());
    const double length = scale.per_unit > 0 ? scale.per_unit * arrow.value.norm() : 2 * most;
    const double least = arrow.is_component ? 0 : scale.least;
    PlacedArrow placed{&arrow};
    double drawn = length * way.norm();
    if (length > most) std::tie(drawn, placed.style) = std::pair(most * way.norm(), ArrowStyle::broken);
    if (drawn < least) std::tie(drawn, placed.style) = std::pair(least, ArrowStyle::lengthened);
    if (way.norm() < 0.12 && least > 0) {
        placed.style = lens.backward().dot(arrow.value) > 0 ? ArrowStyle::toward : ArrowStyle::away;
        placed.spine = {tail, tail - Vector2(0, 0.4 * least)};
    } else {
        placed.spine =
            arrow.curl > 0 ? arc_of(arrow, lens, radius, drawn) : Polyline{tail, tail + drawn * way.normalized()};
    }
    return placed;
}

/// Outward for an arc, and to the left for a straight one.
void shift(Polyline& spine, double by) {
    const Polyline before = spine;
    const double turn = spine.size() > 2 ? -std::copysign(1.0, area_of(spine)) : 1;
    for (std::size_t i = 0; i < spine.size(); ++i) {
        const Vector2 way = before[std::min(i + 1, spine.size() - 1)] - before[std::max<std::size_t>(i, 1) - 1];
        spine[i] += by * turn * left_of(way.normalized());
    }
}

/// Whether the shorter one runs along the other for some way.
bool lie_on_each_other(const Polyline& one, const Polyline& other, double width) {
    if (one.size() != other.size()) return false;
    if (one.size() > 2) return (one[2] - other[2]).norm() < width;
    const bool is_shorter = (one[1] - one[0]).squaredNorm() < (other[1] - other[0]).squaredNorm();
    const Polyline& longer = is_shorter ? other : one;
    const Polyline& shorter = is_shorter ? one : other;
    const double length = (longer[1] - longer[0]).norm();
    const Vector2 way = (longer[1] - longer[0]) / length;
    const auto beside = [&](const Point& point) {
        return Point(way.dot(point - longer[0]), cross(way, point - longer[0]));
    };
    const auto shares = passage(beside(shorter[0]), beside(shorter[1]), {Point(0, -width), Point(length, width)});
    const double shared = shares ? shares->second - shares->first : 0;
    return shared * std::abs(way.dot(shorter[1] - shorter[0])) > std::min(4 * width, 0.55 * length_of(shorter));
}

/// One arrow in one sample.
struct Sighting {
    std::size_t sample;
    const Polyline* spine;
};

/// `settled` holds the other arrows of each sample. One that only swings past another stays where it is.
double clearest_shift(std::span<const Sighting> sightings, std::span<const std::vector<Polyline>> settled,
                      double step) {
    std::pair best(std::numeric_limits<double>::infinity(), 0.0);
    for (const double steps : {0, 1, -1, 2, -2}) {
        double cost = 0.3 * std::abs(steps) * static_cast<double>(sightings.size());
        if (cost >= best.first) break;
        for (const Sighting& sighting : sightings) {
            Polyline spine = *sighting.spine;
            shift(spine, steps * step);
            const auto is_covered = [&](const Polyline& other) { return lie_on_each_other(spine, other, 0.6 * step); };
            cost += std::ranges::any_of(settled[sighting.sample], is_covered) ? 1 : 0;
        }
        if (cost < best.first) best = {cost, steps * step};
    }
    return best.second;
}

void add_shaft(Item& item, const Polyline& shaft, bool is_broken, Rgba colour, double width) {
    if (!is_broken) return item.paths.push_back({shaft, colour, width});
    const double length = length_of(shaft);
    const double gap = width + 1;
    for (const auto& [from, to] : {std::pair(0.0, 0.68 * length - gap), {0.68 * length + gap, length}}) {
        const Polyline piece = piece_of(shaft, from, to);
        const Vector2 way = (piece.back() - piece[piece.size() - 2]).normalized();
        const Vector2 slash = width * (1.9 * left_of(way) + 0.8 * way);
        const Point end = from == 0 ? piece.back() : piece.front();
        item.paths.insert(item.paths.end(), {{piece, colour, width}, {{end - slash, end + slash}, colour, width / 2}});
    }
}

}  // namespace

std::string id_of(const Arrow& arrow) { return arrow.part.empty() ? arrow.symbol : arrow.part + "." + arrow.symbol; }

ArrowPlan plan_scales(const ArrowSamples& samples, double count, double length, const Theme& theme,
                      const ArrowPlan* held) {
    std::array<std::map<std::string, Sizes>, quantity_count> sizes;
    std::array<double, quantity_count> largest{};
    std::array<bool, quantity_count> is_sum{};
    for (const std::span<const Arrow> arrows : samples) {
        for (const Arrow& arrow : arrows) {
            const std::size_t i = quantity_index(arrow);
            if (arrow.is_component) continue;
            Sizes& own = sizes[i][arrow.symbol];
            own.all.push_back(arrow.value.norm());
            own.importance = arrow.colour == load_colour::weight || arrow.colour == load_colour::joint ? 0.625 : 1;
            largest[i] = std::max(largest[i], arrow.value.norm());
            is_sum[i] = is_sum[i] || arrow.continues;
        }
    }
    ArrowPlan plan;
    for (std::size_t i = 0; i < quantity_count; ++i) {
        ArrowScale& scale = plan.scales[i];
        // The arrows of a sum must meet, so all of them are true.
        scale = {0, is_sum[i] ? 0 : std::min(26 * theme.line, length / 3.5), (is_sum[i] ? 4 : 1.3) * length,
                 std::max(1e-9 * largest[i], 1e-200)};
        const auto peaks = usual_peaks(sizes[i], scale.zero, count);
        if (peaks.empty()) continue;
        scale.per_unit = length / (is_sum[i] ? largest[i] : top_of_fullest_range(peaks, length / scale.least));
        const double before = held ? held->scales[i].per_unit : 0;
        if (before > scale.per_unit / 2.5 && before < 1.29 * scale.per_unit) scale.per_unit = before;
    }
    return plan;
}

// Weights keep their lines, since they must be seen to start at the centre of mass.
void set_apart(ArrowPlan& plan, std::span<const std::vector<PlacedArrow>> placed, const Theme& theme) {
    std::map<std::pair<bool, std::string>, std::vector<Sighting>> arrows;
    for (std::size_t i = 0; i < placed.size(); ++i) {
        for (const auto& [arrow, spine, style] : placed[i]) {
            if (arrow->is_component || plan.scales[quantity_index(*arrow)].least == 0) continue;
            arrows[{arrow->colour != load_colour::weight, id_of(*arrow)}].push_back({i, &spine});
        }
    }
    std::vector<std::vector<Polyline>> settled(placed.size());
    for (const auto& [key, sightings] : arrows) {
        const double by = clearest_shift(sightings, settled, 9 * theme.line);
        if (by != 0) plan.shifts[key.second] = by;
        for (const auto& [sample, spine] : sightings) shift(settled[sample].emplace_back(*spine), by);
    }
}

std::vector<PlacedArrow> place_arrows(std::span<const Arrow> arrows, const Lens& lens, const ArrowPlan& plan) {
    std::vector<PlacedArrow> all;
    all.reserve(arrows.size());
    Point last_tip = Point::Zero();
    for (const Arrow& arrow : arrows) {
        const ArrowScale& scale = plan.scales[quantity_index(arrow)];
        const Point tail = arrow.continues ? last_tip : lens.project(arrow.from);
        last_tip = tail;
        if (!(arrow.value.norm() > scale.zero)) continue;
        PlacedArrow placed = placed_from(tail, arrow, lens, scale);
        last_tip = placed.spine.back();
        if (length_of(placed.spine) < (arrow.is_component ? scale.least / 2 : 1)) continue;
        const auto by = plan.shifts.empty() ? plan.shifts.end() : plan.shifts.find(id_of(arrow));
        if (by != plan.shifts.end()) shift(placed.spine, by->second);
        all.push_back(std::move(placed));
    }
    return all;
}

Item arrow_item(const Polyline& spine, ArrowStyle style, Rgba colour, double width, const Theme& theme) {
    Item item{Item::Role::arrow};
    const double length = length_of(spine);
    if (style >= ArrowStyle::toward) {
        const Point& centre = spine.front();
        item.paths = {{circle(centre, length), colour, width / 2, Path::Style::closed, theme.backdrop()}};
        if (style == ArrowStyle::toward)
            item.paths.push_back({circle(centre, length / 3), 0, 0, Path::Style::closed, colour});
        for (const Vector2& arm : {Vector2(0.7, 0.7), Vector2(0.7, -0.7)}) {
            if (style == ArrowStyle::away)
                item.paths.push_back({{centre - length * arm, centre + length * arm}, colour, width / 2});
        }
        return item;
    }
    const bool is_hollow = style == ArrowStyle::lengthened;
    const double head = std::min(7 * theme.line + 1.8 * width, 0.6 * length);
    const Polyline shaft = piece_of(spine, 0, length - head);
    add_shaft(item, shaft, style == ArrowStyle::broken, colour, is_hollow ? width / 2 : width);
    const Vector2 side = 0.42 * left_of(spine.back() - shaft.back());
    item.paths.push_back({{spine.back(), shaft.back() + side, shaft.back() - side},
                          is_hollow ? colour : 0,
                          0.45 * width,
                          Path::Style::closed,
                          is_hollow ? theme.backdrop() : colour});
    return item;
}

Item arrow_item(const PlacedArrow& placed, const Theme& theme) {
    const Arrow& arrow = *placed.arrow;
    const double width = (arrow.is_component ? 1.3 : arrow.lies_on_track ? 2 : 3.2) * theme.line;
    Item item = arrow_item(placed.spine, placed.style, theme.ink(arrow.colour), width, theme);
    if (arrow.is_component) item.paths.front().dash = 5 * theme.line;
    item.part = arrow.part;
    item.symbol = arrow.symbol;
    item.quantity = arrow.quantity;
    return item;
}

}  // namespace spinlab::figure
