#include "app/presenter/instruments.hpp"

#include "app/figure/text/numbers.hpp"
#include "scenes/language/text.hpp"

namespace spinlab::presenter {
namespace {

constexpr Colour instrument_colour = Colour::magenta;

double angle_between(const Vector3& one, const Vector3& other) {
    return std::atan2(one.cross(other).norm(), one.dot(other));
}

/// Lanes lie behind each other only in the picture.
Vector3 true_place(const Pinpoint& point, const Picture& start, const Picture& now) {
    const std::optional<std::size_t> body = body_named(now, point.body);
    Vector3 place = body ? Stance(start, now, *body).true_place(point.at) : point.at;
    if (!now.bodies.empty() && now.bodies.front().along) place.y() = 0;
    return place;
}

}  // namespace

Vector3 drawn_place(const Pinpoint& point, const Picture& start, const Picture& now) {
    const std::optional<std::size_t> body = body_named(now, point.body);
    return body ? Stance(start, now, *body).drawn_place(point.at) : point.at;
}

std::vector<figure::Readout> instrument_readouts(const Inspection& inspection, const Picture& start,
                                                 const Picture& now) {
    const auto way = [&](const Pinpoint& from, const Pinpoint& to) -> Vector3 {
        return true_place(to, start, now) - true_place(from, start, now);
    };
    std::vector<figure::Readout> readouts;
    if (const auto& ends = inspection.ruler; !ends.empty())
        readouts.push_back({i18n("ruler %1", {"d"}), figure::shown_number(way(ends[0], ends[1]).norm(), "m", 4)});
    if (const auto& points = inspection.protractor; !points.empty())
        readouts.push_back(
            {i18n("protractor %1", {"γ"}),
             figure::shown_number(angle_between(way(points[1], points[0]), way(points[1], points[2])), "rad", 4)});
    return readouts;
}

void add_instruments(const Inspection& inspection, const Picture& start, Picture& now) {
    const std::vector<figure::Readout> readouts = instrument_readouts(inspection, start, now);
    const auto lay_out = [&](const std::vector<Pinpoint>& points) {
        Line line{.colour = instrument_colour, .width = 0.35};
        for (const Pinpoint& point : points)
            now.pivots.push_back({line.points.emplace_back(drawn_place(point, start, now))});
        return now.lines.emplace_back(std::move(line)).points;
    };
    if (!inspection.ruler.empty()) {
        const std::vector<Vector3> ends = lay_out(inspection.ruler);
        now.labels.push_back(
            {(ends[0] + ends[1]) / 2, "d = " + readouts.front().value, instrument_colour, Vector3::UnitZ()});
    }
    if (inspection.protractor.empty()) return;
    const std::vector<Vector3> points = lay_out(inspection.protractor);
    const Vector3 one = points[0] - points[1];
    const Vector3 other = points[2] - points[1];
    const Vector3 axis =
        one.cross(other).norm() > 1e-9 * one.norm() * other.norm() ? one.cross(other).normalized() : Vector3::UnitY();
    const Vector3 arm = 0.4 * std::min(one.norm(), other.norm()) * one.normalized();
    constexpr int pieces = 24;
    Line& arc = now.lines.emplace_back(Line{.colour = instrument_colour, .width = 0.35});
    for (int i = 0; i <= pieces; ++i)
        arc.points.emplace_back(points[1] + turn_by(axis * angle_between(one, other) * i / pieces) * arm);
    const Vector3 middle = arc.points[pieces / 2];
    now.labels.push_back({middle, "γ = " + readouts.back().value, instrument_colour, middle - points[1]});
}

}  // namespace spinlab::presenter
