#include "app/workbench/track_shape.hpp"

#include <numbers>

#include "scenes/language/typed_text.hpp"

namespace spinlab::workbench {
namespace {

/// A sharper valley is meant as a floor and a wall.
constexpr double sharpest_rounded = 80;

double tangent_of_half(double degrees) { return std::tan(std::abs(degrees) * std::numbers::pi / 360); }

/// The pieces from one corner to the next: lines, perhaps with loops between them, and then the bend.
struct Side {
    std::vector<std::size_t> lines;
    double length = 0;
    std::optional<std::size_t> bend;
    double turn = 0;
    /// Of an arc.
    double radius = 0;

    /// How much of each line beside the corner its arc takes.
    [[nodiscard]] double cut() const { return radius * tangent_of_half(turn); }
};

std::vector<Side> sides_of(const Draft& draft, const Field& track) {
    std::vector<Side> sides(1);
    for (std::size_t i = 0; const Field& piece : items_at(track, "path")) {
        Side& side = sides.back();
        const std::size_t index = i++;
        if (const auto length = draft.number(piece.find("line"))) {
            side.lines.push_back(index);
            side.length += *length;
        }
        const auto turn = draft.number(piece.find(piece.find("arc") ? "arc" : "turn"));
        if (!turn) continue;
        if (side.lines.empty() || std::abs(*turn) > 170) return {};
        std::tie(side.bend, side.turn, side.radius) =
            std::tuple(index, *turn, draft.number(piece.find("radius")).value_or(0));
        sides.emplace_back();
    }
    return sides.back().lines.empty() ? std::vector<Side>() : sides;
}

Polyline corners_along(const Draft& draft, const Field& track, const std::vector<Side>& sides) {
    const auto from = draft.point(track.find("from"));
    if (!from || sides.empty()) return {};
    Polyline corners{*from};
    double heading = draft.number(track.find("heading")).value_or(0);
    for (double cut = 0; const Side& side : sides) {
        corners.emplace_back(corners.back() + (cut + side.length + side.cut()) * direction_of(heading));
        heading += side.turn;
        cut = side.cut();
    }
    return corners;
}

/// Nothing changes if an arc would not fit. Of a side with several lines, the one at the `moved` corner changes.
void lay_through(Revision& revision, std::string_view name, std::vector<Side> sides, const Polyline& corners,
                 std::size_t moved) {
    const Field& old = *revision.before().part(name);
    const auto heading_of = [&](std::size_t side) { return degrees_of(corners[side + 1] - corners[side]); };
    for (std::size_t i = 0; i + 1 < sides.size(); ++i)
        sides[i].turn = std::remainder(heading_of(i + 1) - heading_of(i), 360);
    std::vector<std::pair<std::size_t, double>> lines;
    for (std::size_t i = 0; i < sides.size(); ++i) {
        const double length = (corners[i + 1] - corners[i]).norm() - sides[i].cut() - (i > 0 ? sides[i - 1].cut() : 0);
        const std::size_t line = i >= moved ? sides[i].lines.front() : sides[i].lines.back();
        lines.emplace_back(line, revision.before().number(items_at(old, "path")[line].find("line")).value_or(0) +
                                     length - sides[i].length);
        if (lines.back().second < -1e-11 || std::abs(sides[i].turn) > 170 || corners[i + 1] == corners[i]) return;
    }
    Field& track = revision.part(name);
    revision.set_point(*entry_of(track, "from"), corners.front());
    revision.set_measure(track, "heading", heading_of(0));
    const std::span<Field> path = items_at(track, "path");
    for (const auto& [line, length] : lines) revision.set_measure(path[line], "line", std::max(length, 0.0));
    for (const Side& side : std::span(sides).first(sides.size() - 1)) {
        Field& bend = path[side.bend.value_or(0)];
        revision.set_measure(bend, side.radius > 0 ? "arc" : "turn", side.turn);
        if (side.radius > 0) revision.set_measure(bend, "radius", side.radius);
    }
}

Field line_piece(double length) { return table_field({{"line", number_field(length)}}); }

/// With angles in whole degrees and lengths to a tenth of the grid, unless the end must be met exactly.
void add_pieces(Field& track, const Polyline& corners, bool is_exact, const Scale& scale) {
    const auto heading_of = [&](std::size_t i) {
        const double degrees = degrees_of(corners[i + 1] - corners[i]);
        return is_exact ? degrees : to_nearest(degrees, 1);
    };
    const auto length_of = [&](std::size_t i) { return (corners[i + 1] - corners[i]).norm(); };
    std::vector<Field> path;
    double cut = 0;
    for (std::size_t i = 0; i + 1 < corners.size(); ++i) {
        const bool is_last = i + 2 == corners.size();
        const double turn =
            is_last ? 0 : std::clamp(std::remainder(heading_of(i + 1) - heading_of(i), 360), -179.0, 179.0);
        const double room = turn > 0 && turn <= sharpest_rounded ? std::min(length_of(i), length_of(i + 1)) / 4 : 0;
        const double radius =
            room > 0 ? to_nearest(std::min(room / tangent_of_half(turn), 10 * scale.body), scale.grid) : 0;
        const double length = length_of(i) - cut - radius * tangent_of_half(turn);
        cut = radius * tangent_of_half(turn);
        path.push_back(line_piece(is_exact ? length : to_nearest(length, scale.grid / 10)));
        if (radius > 0) path.push_back(table_field({{"arc", number_field(turn)}, {"radius", number_field(radius)}}));
        if (radius == 0 && !is_last) path.push_back(table_field({{"turn", number_field(turn)}}));
    }
    put(track, "heading", number_field(heading_of(0)));
    put(track, "path", list_field(std::move(path)));
}

}  // namespace

Field track_through(Polyline corners, bool ends_exactly, const Vector2& inside, const Scale& scale) {
    const Vector2 span = corners.back() - corners.front();
    const bool is_upright = std::abs(span.x()) < 1e-9;
    if (is_upright ? cross(span, inside - corners.front()) < 0 : span.x() < 0) std::ranges::reverse(corners);
    Field track = table_field({{"from", point_field(corners.front())}});
    if (corners.size() == 2 && !scale.is_polar(corners.front(), corners.back()))
        put(track, "to", point_field(corners.back()));
    else
        add_pieces(track, corners, ends_exactly, scale);
    return track;
}

void write_as_path(Field& track, const Vector2& span) {
    replace(track, "to", "heading", number_field(degrees_of(span)));
    const auto heading = track.items.begin() + (entry_of(track, "heading") - track.items.data());
    assign(*track.items.insert(heading + 1, Field{"path"}), list_field({line_piece(span.norm())}));
}

Polyline corners_of_track(const Draft& draft, const Field& track) {
    if (track.find("path")) return corners_along(draft, track, sides_of(draft, track));
    Polyline corners;
    for (const Field& place : items_at(track, "through")) {
        const auto point = draft.point(&place);
        if (!point) return {};
        corners.push_back(*point);
    }
    const auto from = draft.point(track.find("from"));
    const auto to = draft.point(track.find("to"));
    return from && to ? Polyline{*from, *to} : corners;
}

void move_corner(Revision& revision, std::string_view name, std::size_t corner, const Vector2& place) {
    Field& track = revision.part(name);
    if (track.find("through")) return revision.set_point(items_at(track, "through")[corner], place);
    if (!track.find("path")) return revision.set_point(*entry_of(track, corner == 0 ? "from" : "to"), place);
    Polyline corners = corners_of_track(revision.before(), track);
    corners.at(corner) = place;
    lay_through(revision, name, sides_of(revision.before(), track), corners, corner);
}

std::vector<Bend> bends_of(const Draft& draft, const Field& track) {
    const Solid* solid = draft.solid(track.key);
    const bool has_corners = !sides_of(draft, track).empty();
    std::vector<Bend> bends;
    double along = 0;
    for (std::size_t i = 0; const Field& piece : solid ? items_at(track, "path") : std::span<const Field>()) {
        const auto value = [&](std::string_view key) { return draft.number(piece.find(key)).value_or(0); };
        const double bent = std::numbers::pi * (2 * value("loop") + std::abs(value("arc")) / 180 * value("radius"));
        if (bent > 0 && (has_corners || piece.find("loop")))
            bends.push_back({i, solid->outline.place_at(along + bent / 2).at});
        along += bent + value("line");
        ++i;
    }
    return bends;
}

// The middle of an arc of radius r, which turns by θ, lies r (1/cos(θ/2) − 1) from its corner.
double size_bend(Revision& revision, std::string_view name, std::size_t piece, const Vector2& pointer,
                 const Scale& scale) {
    const Draft& draft = revision.before();
    const Field& old = *draft.part(name);
    const std::vector<Bend> bends = bends_of(draft, old);
    const Vector2 handle = std::ranges::find(bends, piece, &Bend::piece)->handle;
    if (const auto radius = draft.number(items_at(old, "path")[piece].find("loop"))) {
        const auto is_own = [&](const Feature& each) {
            return std::abs((each.centre - handle).norm() - *radius) < 1e-9 && each.kind == Feature::Kind::loop;
        };
        const Vector2 up =
            (handle - std::ranges::find_if(draft.solid(name)->outline.features, is_own)->centre) / *radius;
        const double next = scale.round_length(*radius + (pointer - handle).dot(up) / 2, 0.5);
        revision.set_measure(items_at(revision.part(name), "path")[piece], "loop", next);
        return next;
    }
    std::vector<Side> sides = sides_of(draft, old);
    const Polyline corners = corners_along(draft, old, sides);
    const auto side = std::ranges::find(sides, piece, &Side::bend);
    const std::size_t corner = side - sides.begin() + 1;
    const Vector2 inward = handle - corners[corner];
    side->radius = scale.round_length(
        side->radius * (pointer - corners[corner]).dot(inward) / std::max(inward.squaredNorm(), 1e-18), 0.5);
    lay_through(revision, name, sides, corners, corner);
    return side->radius;
}

bool insert_loop(Revision& revision, std::string_view name, double along, double radius) {
    const Draft& draft = revision.before();
    Field& track = revision.part(name);
    const Polyline corners = corners_of_track(draft, track);
    if (track.find("to") && corners.size() == 2) write_as_path(track, corners[1] - corners[0]);
    std::vector<Field> path(items_at(track, "path").begin(), items_at(track, "path").end());
    double start = 0;
    for (auto piece = path.begin(); piece != path.end(); ++piece) {
        const auto value = [&](std::string_view key) { return draft.number(piece->find(key)).value_or(0); };
        const double line = value("line");
        if (line == 0 || along < start || along > start + line) {
            start += line + std::numbers::pi * (2 * value("loop") + std::abs(value("arc")) / 180 * value("radius"));
            continue;
        }
        const double first = std::min(to_nearest(along - start, radius / 10), line);
        revision.set_number(*entry_of(*piece, "line"), line - first);
        path.insert(piece, {line_piece(first), table_field({{"loop", number_field(radius)}})});
        put(track, "path", list_field(std::move(path)));
        for (const Field& part : draft.parts()) {
            const double place = draft.number(part.find("along")).value_or(0);
            if (same_name(text_at(part, "on"), name) && place > start + first)
                revision.set_number(*entry_of(revision.part(part.key), "along"), place + 2 * std::numbers::pi * radius);
        }
        return true;
    }
    return false;
}

void turn_over(Revision& revision, std::string_view name) {
    const Solid* solid = revision.before().solid(name);
    Field& track = revision.part(name);
    if (!solid || track.find("through")) return;
    if (!track.find("path")) {
        Field from = *track.find("from");
        put(track, "from", *track.find("to"));
        return put(track, "to", std::move(from));
    }
    const TrackPlace end = solid->outline.place_at(solid->outline.length());
    revision.set_point(*entry_of(track, "from"), end.at);
    revision.set_measure(track, "heading", degrees_of(-end.tangent));
    const std::span<Field> path = items_at(track, "path");
    std::ranges::reverse(path);
    for (Field& piece : path) {
        Field* turn = entry_of(piece, piece.find("arc") ? "arc" : "turn");
        if (turn)
            assign(*turn,
                   turn->type == Field::Type::text ? text_field("-(" + turn->text + ")") : number_field(-turn->number));
    }
}

}  // namespace spinlab::workbench
